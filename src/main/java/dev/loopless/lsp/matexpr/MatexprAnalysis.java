package dev.loopless.lsp.matexpr;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lsp.analysis.Analysis;
import dev.loopless.lsp.analysis.Completions;
import dev.loopless.lsp.analysis.Cursor;
import dev.loopless.lsp.analysis.Findings;
import dev.loopless.lsp.analysis.Heading;
import dev.loopless.lsp.analysis.Symbol;
import dev.loopless.matexpr.Link;
import dev.loopless.matexpr.Program;
import dev.loopless.matexpr.Sources;
import dev.loopless.matexpr.elaborate.AssertionFailure;
import dev.loopless.matexpr.elaborate.Session;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.SignatureHelp;
import org.jspecify.annotations.Nullable;

/** A Matexpr file with all that it includes, parsed and resolved. */
public final class MatexprAnalysis implements Analysis {
  private final Program program;
  private final Compiler compiler;
  private @Nullable SymbolTable table;

  public MatexprAnalysis(SourceFile file, Sources sources) {
    compiler = new Compiler(Options.DEFAULTS, sources);
    program = Program.load(file, sources);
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

  /** Runs the file and compiles its kernels, as {@code loopless check} does. */
  @Override
  public Findings check() {
    Samples samples = new Samples();
    Stages stages = new Stages(compiler.options());
    Session session = new Session(program, compiler.options().floatType(), stages, samples);
    List<Diagnostic> diagnostics = new ArrayList<>();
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
    return new Completer(program, new Surroundings(cursor)).completions();
  }

  @Override
  public Optional<SignatureHelp> signatureHelp(Cursor cursor) {
    return CallHelp.at(program, new Surroundings(cursor));
  }
}
