package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.Backend;
import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.editor.Completions;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Heading;
import dev.loopless.front.api.editor.Link;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.elaborate.TopLevel;
import dev.loopless.matexpr.Sources;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.SignatureHelp;
import org.jspecify.annotations.Nullable;

/** A Matexpr file with all that it includes and imports, parsed and resolved. */
public final class MatexprAnalysis implements EditorAnalysis {
  private final EditorContext context;
  private final MatexprProgram program;
  private final List<Backend> backends;
  private @Nullable SymbolTable table;

  public MatexprAnalysis(SourceFile file, EditorContext context) {
    this.context = context;
    program = MatexprProgram.load(file, context.sources());
    backends = context.backends();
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
    return program.newLog().errors();
  }

  @Override
  public List<Link> links() {
    return program.links();
  }

  /** The diagnostics are those of all the file's entry points, and the values the first one's. */
  @Override
  public EditorFindings check() {
    List<Diagnostic> ofOthers =
        backends.stream()
            .skip(1)
            .flatMap(other -> check(other, List.of()).diagnostics().stream())
            .toList();
    return check(backends.get(0), ofOthers);
  }

  /** Runs the file and compiles its kernels, as {@code loopless check} does. */
  private EditorFindings check(Backend backend, List<Diagnostic> known) {
    SeenValues samples = new SeenValues();
    TopLevel pass = new TopLevel(program, backend.floatType(), backend, samples);
    List<Diagnostic> diagnostics = new ArrayList<>(known);
    pass.run(result -> {}).ifPresent(diagnostics::add);
    pass.define();
    samples.startDeclaredKernels();
    List<Kernel> kernels = pass.kernels();
    try {
      backend.check(kernels, pass.log());
    } catch (DiagnosticException e) {
      diagnostics.addAll(e.diagnostics());
    }
    diagnostics.addAll(pass.log().warnings());
    return new MatexprFindings(
        pass.log().sorted(diagnostics), this::table, samples, kernels, new Descriptions(backend));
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
  private VisibleNames namesAt(Surroundings around) {
    Cursor cursor = around.cursor();
    if (program.errors().isEmpty()) {
      return VisibleNames.at(program, cursor);
    }
    SourceFile finished = around.finished();
    SourceFile main = files().get(0);
    Sources sources = context.sourcesWith(finished);
    return VisibleNames.at(
        MatexprProgram.load(main.equals(cursor.file()) ? finished : main, sources),
        new Cursor(finished, cursor.offset()));
  }
}
