package dev.loopless.lsp.matexpr;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lang.matexpr.Link;
import dev.loopless.lang.matexpr.Program;
import dev.loopless.lang.matexpr.Sources;
import dev.loopless.lang.matexpr.elaborate.AssertionFailure;
import dev.loopless.lang.matexpr.elaborate.Session;
import dev.loopless.lsp.analysis.Analysis;
import dev.loopless.lsp.analysis.Completions;
import dev.loopless.lsp.analysis.Cursor;
import dev.loopless.lsp.analysis.Findings;
import dev.loopless.lsp.analysis.Heading;
import dev.loopless.lsp.analysis.Symbol;
import dev.loopless.lsp.analysis.Texts;
import dev.loopless.matrix.Kernel;
import dev.loopless.project.ProjectSources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.SignatureHelp;
import org.jspecify.annotations.Nullable;

/** A Matexpr file with all that it includes and imports, parsed and resolved. */
public final class MatexprAnalysis implements Analysis {
  private final Texts texts;
  private final Program program;
  private final List<Options> options;
  private @Nullable SymbolTable table;

  public MatexprAnalysis(SourceFile file, Texts texts) {
    this.texts = texts;
    ProjectSources sources = new ProjectSources(texts);
    program = Program.load(file, sources);
    options = optionsOf(file, sources);
  }

  private static List<Options> optionsOf(SourceFile file, ProjectSources sources) {
    try {
      List<Options> stated = sources.entryOptions(Path.of(file.name()));
      return stated.isEmpty() ? List.of(Options.DEFAULTS) : stated;
    } catch (DiagnosticException amongTheProgramsErrors) {
      return List.of(Options.DEFAULTS);
    }
  }

  /** Built on demand: most versions of a file are only checked. */
  private synchronized SymbolTable table() {
    if (table == null) {
      table = new SymbolTable(program);
    }
    return table;
  }

  @Override
  public List<SourceFile> files() {
    return program.files();
  }

  @Override
  public List<Diagnostic> errors() {
    return program.sorted(program.errors());
  }

  @Override
  public List<Link> links() {
    return program.links();
  }

  /** The diagnostics are those of all the file's entry points, and the values the first one's. */
  @Override
  public Findings check() {
    List<Diagnostic> ofOthers =
        options.stream()
            .skip(1)
            .flatMap(other -> check(other, List.of()).diagnostics().stream())
            .toList();
    return check(options.get(0), ofOthers);
  }

  /** Runs the file and compiles its kernels, as {@code loopless check} does. */
  private Findings check(Options chosen, List<Diagnostic> known) {
    Compiler compiler = new Compiler(chosen);
    Samples samples = new Samples();
    Stages stages = new Stages(compiler.options());
    Session session = new Session(program, compiler.options().floatType(), stages, samples);
    List<Diagnostic> diagnostics = new ArrayList<>(known);
    try {
      session.run(value -> {});
    } catch (AssertionFailure failure) {
      diagnostics.add(failure.diagnostic());
      session.define();
    }
    samples.startDeclaredKernels();
    List<Kernel> kernels = session.kernels();
    try {
      compiler.finish(program, session, kernels);
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    }
    diagnostics.addAll(session.warnings());
    return new MatexprFindings(
        program.sorted(diagnostics), this::table, samples, kernels, new Descriptions(stages));
  }

  @Override
  public List<Symbol> symbols() {
    return table().symbols();
  }

  @Override
  public List<Heading> headings(SourceFile file) {
    return new Headings(program).of(file);
  }

  @Override
  public Completions completions(Cursor cursor) {
    Surroundings around = new Surroundings(cursor);
    return new Completer(namesAt(around), around).completions();
  }

  @Override
  public Optional<SignatureHelp> signatureHelp(Cursor cursor) {
    Surroundings around = new Surroundings(cursor);
    return CallHelp.at(namesAt(around), around);
  }

  /**
   * In {@code f(a) = sin(} the whole function is a syntax error and has no scope. So where there
   * are errors, names are looked up in a copy of the file in which the line is finished.
   */
  private Names namesAt(Surroundings around) {
    Cursor cursor = around.cursor();
    if (program.errors().isEmpty()) {
      return Names.at(program, cursor);
    }
    SourceFile finished = around.finished();
    SourceFile main = files().get(0);
    Sources sources = new ProjectSources(texts.with(List.of(finished)));
    return Names.at(
        Program.load(main.equals(cursor.file()) ? finished : main, sources),
        new Cursor(finished, cursor.offset()));
  }
}
