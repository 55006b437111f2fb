package dev.loopless.compiler;

import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Debugging;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.front.api.Outcome;
import dev.loopless.front.api.RunOutput;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands on a file of a language that elaborates into the matrix IR. */
record MatrixDriver(MatrixLanguage language, SourceFile file, Compiler compiler)
    implements CommandDriver {
  @Override
  public Outcome check(Console console) {
    Elaboration pass = compiler.start(file);
    Optional<Diagnostic> failure = pass.run(result -> {});
    List<Compilation.Function> functions = compiler.functions(pass.kernels(), pass.log());
    if (!functions.isEmpty()) {
      new Wrapping(compiler.options())
          .files(functions, "checked")
          .warnings()
          .forEach(pass.log()::warn);
    }
    console.report(pass.log().warnings());
    return outcome(failure, console);
  }

  @Override
  public Outcome run(RunOutput output, Console console) {
    if (output.trace() || output.values()) {
      throw new DiagnosticException(
          Diagnostic.error(null, "--trace and --values are not for " + language.title())
              .withHelp("'loopless explain FILE --stage uir' prints a kernel as UIR"));
    }
    Elaboration pass = compiler.start(file);
    // Each line of JSON stays a result.
    PrintWriter shown = output.json() ? console.err() : console.out();
    pass.debug(
        new Debugging(
            line -> shown.append(line).append('\n').flush(),
            warning -> console.report(List.of(warning)),
            output.traceNaN()));
    Optional<Diagnostic> failure = pass.run(result -> console.println(result.text(output.json())));
    if (failure.isEmpty()) {
      pass.checkUncalledKernels();
    }
    pass.log().requireNoErrors();
    console.report(pass.log().warnings());
    return outcome(failure, console);
  }

  private static Outcome outcome(Optional<Diagnostic> failure, Console console) {
    console.report(failure.stream().toList());
    return failure.isPresent() ? Outcome.FAILED : Outcome.SUCCESS;
  }

  @Override
  public Outcome simplify(Console console) {
    console.out().print(compiler.load(file).simplifiedText(new Stages(compiler.options())));
    return Outcome.SUCCESS;
  }

  @Override
  public Outcome render(Console console) {
    Compilation compilation = compiler.compile(file);
    console.report(compilation.warnings());
    console.out().print(compilation.selfContained());
    return Outcome.SUCCESS;
  }

  @Override
  public Outcome explain(@Nullable String stage, boolean dot, Console console) {
    console.out().print(new MatrixExplanation(language, file, compiler).of(stage, dot));
    return Outcome.SUCCESS;
  }
}
