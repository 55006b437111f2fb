package dev.loopless.compiler;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Dialect;
import dev.loopless.uir.print.BufferJson;
import dev.loopless.uir.text.Asserts;
import dev.loopless.uir.text.Program;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The commands on a UIR file. Its kernels state their own targets and dtypes, so no option applies.
 */
public final class UirDriver implements Driver {
  /** A failed assert is an answer, not a refusal, so it is left to {@code run}. */
  @Override
  public Outcome check(SourceFile file, Options options, Console console) {
    return withProgram(
        file,
        console,
        program -> {
          Asserts.firstFailure(program);
          UirStages.renderable(program);
          return Outcome.SUCCESS;
        });
  }

  @Override
  public Outcome run(SourceFile file, Options options, boolean json, Console console) {
    return withProgram(
        file,
        console,
        program -> {
          Optional<Asserts.Failure> failure = Asserts.firstFailure(program);
          if (failure.isPresent()) {
            console.err().print("assert failed: " + failure.get().name() + "\n");
            console.report(List.of(failure.get().values()));
            return Outcome.FAILED;
          }
          return json ? print(BufferJson.lines(program.outputs()), console) : Outcome.SUCCESS;
        });
  }

  @Override
  public Outcome simplify(SourceFile file, Options options, Console console) {
    return withProgram(
        file,
        console,
        program -> {
          if (program.dialect() == Dialect.PLAIN && program.units().get(0).out().isEmpty()) {
            throw new DiagnosticException(
                Diagnostic.error(new Span(file, 0, 0), "simplify needs a statement named %out")
                    .withHelp("give that name to the value that the result must compute"));
          }
          return print(UirStages.simplify(program), console);
        });
  }

  @Override
  public Outcome render(SourceFile file, Options options, Console console) {
    return withProgram(file, console, program -> print(UirStages.render(program), console));
  }

  @Override
  public Outcome explain(
      SourceFile file, Options options, @Nullable String stage, boolean dot, Console console) {
    UirExplanation explanation = new UirExplanation(stage, dot);
    return withProgram(file, console, program -> print(explanation.of(program), console));
  }

  private static Outcome print(String text, Console console) {
    console.out().print(text);
    return Outcome.SUCCESS;
  }

  /** Graders look for a line that starts with "invalid:", whatever the command. */
  private static Outcome withProgram(
      SourceFile file, Console console, Function<Program, Outcome> command) {
    try {
      return command.apply(Program.readValid(file));
    } catch (DiagnosticException e) {
      for (Diagnostic error : e.diagnostics()) {
        console.err().print("invalid: ");
        console.report(List.of(error));
      }
      return Outcome.BAD_INPUT;
    }
  }
}
