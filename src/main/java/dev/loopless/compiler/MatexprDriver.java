package dev.loopless.compiler;

import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.Program;
import dev.loopless.lang.matexpr.Sources;
import dev.loopless.lang.matexpr.elaborate.AssertionFailure;
import dev.loopless.lang.matexpr.elaborate.Session;
import dev.loopless.lang.matexpr.print.Json;
import dev.loopless.lang.matexpr.print.Prompt;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The commands on Matexpr files. */
record MatexprDriver(Sources sources) implements Driver {
  @Override
  public Outcome check(SourceFile file, Options options, Console console) {
    Compiler compiler = new Compiler(options, sources);
    Program program = Program.load(file, sources);
    Session session = compiler.session(program);
    Optional<Diagnostic> failure = runStatements(session, value -> {});
    if (failure.isPresent()) {
      // The kernels after the assertion have not been seen yet.
      session.define();
    }
    console.report(compiler.finish(program, session).warnings());
    return outcome(failure, console);
  }

  @Override
  public Outcome run(SourceFile file, Options options, RunOutput output, Console console) {
    if (output.trace() || output.values()) {
      throw new DiagnosticException(
          Diagnostic.error(null, "--trace is for UIR and Let programs, and --values for UIR")
              .withHelp("'loopless explain FILE --stage uir' prints a kernel as UIR"));
    }
    Compiler compiler = new Compiler(options, sources);
    Session session = compiler.session(Program.load(file, sources));
    Optional<Diagnostic> failure =
        runStatements(
            session, value -> console.println(output.json() ? Json.of(value) : Prompt.of(value)));
    if (failure.isEmpty()) {
      session.checkUncalledKernels();
    }
    session.requireNoErrors();
    console.report(session.warnings());
    return outcome(failure, console);
  }

  /** Returns the assertion that stopped the program, if one did. */
  private static Optional<Diagnostic> runStatements(Session session, Consumer<Value> results) {
    try {
      session.run(results);
      return Optional.empty();
    } catch (AssertionFailure failure) {
      return Optional.of(failure.diagnostic());
    }
  }

  private static Outcome outcome(Optional<Diagnostic> failure, Console console) {
    console.report(failure.stream().toList());
    return failure.isPresent() ? Outcome.FAILED : Outcome.SUCCESS;
  }

  @Override
  public Outcome simplify(SourceFile file, Options options, Console console) {
    console.out().print(SimplifiedProgram.of(file, new Compiler(options, sources)));
    return Outcome.SUCCESS;
  }

  @Override
  public Outcome render(SourceFile file, Options options, Console console) {
    Compilation compilation = new Compiler(options, sources).compile(file);
    console.report(compilation.warnings());
    console.out().print(compilation.selfContained());
    return Outcome.SUCCESS;
  }

  @Override
  public Outcome explain(
      SourceFile file, Options options, @Nullable String stage, boolean dot, Console console) {
    console
        .out()
        .print(new MatexprExplanation(file, new Compiler(options, sources)).of(stage, dot));
    return Outcome.SUCCESS;
  }
}
