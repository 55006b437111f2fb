package dev.loopless.lang.uir;

import dev.loopless.grammar.UirLexer;
import dev.loopless.grammar.UirParser.KernelContext;
import dev.loopless.grammar.UirParser.LineContext;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.check.UirChecker;
import dev.loopless.uir.check.UirErrors;
import dev.loopless.uir.print.UirPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** Reads a file from top to bottom, going on past lines that have errors. */
final class ProgramReader {
  private static final String DEFAULT_KERNEL = "kernel";

  private final SourceFile file;
  private final LineParser lines;
  private final UirErrors findings = new UirErrors();
  private final List<KernelText> units = new ArrayList<>();
  private final Set<String> kernelNames = new HashSet<>();
  private final Map<String, UirFunction> routines = new HashMap<>();
  private Context context;
  private KernelText unit;
  private Statements statements;
  private boolean atFirstStatement = true;

  ProgramReader(SourceFile file) {
    this.file = file;
    lines = new LineParser(file);
    context = new Context(file, UirDialect.PLAIN);
    unit = new KernelText(file, lines, DEFAULT_KERNEL, Target.PORTABLE, 1, /* isRoutine= */ false);
    statements = new Statements(context, unit, routines);
  }

  UirProgram read() {
    for (int line = 1; line <= file.lineCount() && !findings.isFull(); line++) {
      List<Token> tokens = lines.tokens(line);
      if (!tokens.isEmpty()) {
        try {
          read(line, tokens);
        } catch (DiagnosticException e) {
          e.diagnostics().forEach(findings::add);
        }
        atFirstStatement = false;
      }
    }
    units.add(unit);
    for (KernelText each : units) {
      UirChecker.checkTyped(each.kernel(), each, findings);
    }
    return new UirProgram(file, context.dialect(), List.copyOf(units), findings.inOrder());
  }

  private void read(int line, List<Token> tokens) {
    if (tokens.get(0).getType() == UirLexer.NAME) {
      define(line, tokens);
      return;
    }
    LineContext parsed = lines.parse(tokens);
    if (parsed.kernel() != null) {
      startKernel(line, parsed.kernel());
    } else if (atFirstStatement) {
      context = new Context(file, UirDialect.EXTENDED);
      statements = new Statements(context, unit, routines);
    } else {
      throw context.refuse(parsed, "'dialect extended' must be the first statement");
    }
  }

  /** A broken statement still defines its name, so that its uses are not errors too. */
  private void define(int line, List<Token> tokens) {
    String name = tokens.get(0).getText();
    Optional<Definition> earlier = unit.find(name);
    if (earlier.isPresent()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  Span.of(file, tokens.get(0)), SyntaxErrors.brief(name) + " is defined twice")
              .withNote(unit.nameSpan(earlier.get()), "it is first defined here")
              .withHelp("a name has one value for good; give the new value a new name"));
    }
    Node node = null;
    try {
      node = statements.build(lines.parse(tokens).statement());
    } finally {
      unit.define(new Definition(name, line, node));
    }
  }

  private void startKernel(int line, KernelContext kernel) {
    context.requireExtended(kernel, "a kernel statement");
    Attributes attributes =
        new Attributes(context, kernel, kernel.attribute(), List.of(), List.of("target"));
    String name = attributes.unquote(kernel.STRING().getSymbol(), kernel);
    Target target = attributes.has("target") ? attributes.target() : Target.PORTABLE;
    if (unit.isRoutine()) {
      units.add(unit);
      UirFunction routine = unit.kernel();
      routines.put(
          routine.name(),
          new UirFunction(
              UirPrinter.withoutSerial(routine.name()),
              routine.target(),
              routine.graph(),
              routine.parameters()));
    } else if (!kernelNames.isEmpty() || !unit.definitions().isEmpty()) {
      units.add(unit);
      kernelNames.add(unit.kernel().name());
    }
    unit = new KernelText(file, lines, name, target, line, kernel.kind.getText().equals("routine"));
    statements = new Statements(context, unit, routines);
    if (!unit.isRoutine() && !kernelNames.add(name)) {
      throw context.refuse(kernel, "two kernels are named " + SyntaxErrors.brief(name));
    }
  }
}
