package dev.loopless.lang.uir.editor;

import dev.loopless.front.api.editor.Completions;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Heading;
import dev.loopless.front.api.editor.Role;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.lang.uir.Asserts;
import dev.loopless.lang.uir.KernelText;
import dev.loopless.lang.uir.UirOutline;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.lang.uir.UirStages;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.UirDialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.lsp4j.SignatureHelp;

/** A UIR file. Its names, types and intervals are all known once it is read. */
public final class UirAnalysis implements EditorAnalysis {
  private final UirProgram program;
  private final UirOutline outline;

  public UirAnalysis(SourceFile file) {
    program = UirProgram.read(file);
    outline = UirOutline.of(program);
  }

  @Override
  public List<SourceFile> files() {
    return List.of(program.file());
  }

  @Override
  public List<Diagnostic> errors() {
    return program.diagnostics();
  }

  @Override
  public EditorFindings check() {
    return new UirFindings(outline, errors().isEmpty() ? run() : errors());
  }

  /** What running and rendering a valid program report. */
  private List<Diagnostic> run() {
    List<Diagnostic> found = new ArrayList<>();
    try {
      Asserts.firstFailure(program).map(UirAnalysis::diagnostic).ifPresent(found::add);
      UirStages.renderable(program);
    } catch (DiagnosticException e) {
      found.addAll(e.diagnostics());
    }
    return found;
  }

  private static Diagnostic diagnostic(Asserts.Failure failure) {
    return Diagnostic.error(
        failure.values().span(), "assert failed: " + failure.values().message());
  }

  @Override
  public List<Symbol> symbols() {
    return outline.symbols().stream().map(UirAnalysis::symbol).toList();
  }

  private static Symbol symbol(UirOutline.Symbol name) {
    List<Symbol.Mention> mentions = new ArrayList<>();
    mentions.add(new Symbol.Mention(name.definition(), true));
    name.uses().forEach(use -> mentions.add(new Symbol.Mention(use, false)));
    return new Symbol(
        name.name(), Role.VARIABLE, List.of(name.definition()), mentions, false, null);
  }

  /** The names of a plain file stand alone, and those of an extended one under their kernels. */
  @Override
  public List<Heading> headings(SourceFile file) {
    Map<KernelText, List<Heading>> names = new LinkedHashMap<>();
    program.units().forEach(unit -> names.put(unit, new ArrayList<>()));
    for (UirOutline.Symbol name : outline.symbols()) {
      Span head = name.definition();
      String type = Objects.toString(name.type(), "");
      Objects.requireNonNull(names.get(name.unit()))
          .add(
              new Heading(
                  name.name(), type, Role.VARIABLE, file.lineSpan(head.line()), head, List.of()));
    }
    List<Heading> headings = new ArrayList<>();
    names.forEach(
        (unit, children) -> {
          if (program.dialect() == UirDialect.PLAIN) {
            headings.addAll(children);
          } else {
            headings.add(kernel(unit, children));
          }
        });
    return headings;
  }

  private static Heading kernel(KernelText unit, List<Heading> names) {
    Span head = unit.heading();
    Span whole = names.stream().map(Heading::whole).reduce(head, Span::through);
    String name = unit.kernel().name();
    // Editors refuse an outline with a blank name.
    return new Heading(
        name.isBlank() ? head.text() : name,
        unit.kernel().target().name().toLowerCase(Locale.ROOT),
        Role.FUNCTION,
        whole,
        head,
        names);
  }

  @Override
  public Completions completions(Cursor cursor) {
    return new UnfinishedLine(cursor).completions(program, outline);
  }

  @Override
  public Optional<SignatureHelp> signatureHelp(Cursor cursor) {
    return new UnfinishedLine(cursor).signatureHelp();
  }
}
