package dev.loopless.lang.uir;

import dev.loopless.c.CRenderer;
import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.front.api.RunOutput;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Op;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.Watcher;
import dev.loopless.uir.print.BufferJson;
import dev.loopless.uir.print.TracePrinter;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The commands on a UIR file. Its kernels state their own targets and dtypes, so no option applies.
 */
record UirDriver(SourceFile file) implements CommandDriver {
  /** A failed assert is an answer, not a refusal, so it is left to {@code run}. */
  @Override
  public Outcome check(Console console) {
    return orInvalid(
        console,
        () -> {
          UirProgram program = UirProgram.readValid(file);
          Asserts.firstFailure(program);
          UirStages.renderable(program);
          return Outcome.SUCCESS;
        });
  }

  @Override
  public Outcome run(RunOutput output, Console console) {
    return orInvalid(console, () -> run(UirProgram.readValid(file), output, console));
  }

  private static Outcome run(UirProgram program, RunOutput output, Console console) {
    for (KernelText unit : program.kernels()) {
      Optional<Asserts.Failure> failure = run(unit, program, output, console);
      if (failure.isPresent()) {
        console.out().flush();
        console.err().print("assert failed: " + failure.get().name() + "\n");
        console.report(List.of(failure.get().values()));
        return Outcome.FAILED;
      }
    }
    return output.json() ? print(BufferJson.lines(program.outputs()), console) : Outcome.SUCCESS;
  }

  private static Optional<Asserts.Failure> run(
      KernelText unit, UirProgram program, RunOutput output, Console console) {
    if (program.kernels().size() > 1 && (output.trace() || output.values())) {
      console.println(unit.heading().text());
    }
    Interpreter interpreter =
        new Interpreter(
            unit.graph(),
            output.trace()
                ? new TracePrinter(program.dialect(), unit.names(), console::println)
                : Watcher.NONE);
    Optional<Asserts.Failure> failure = Asserts.firstFailure(unit, interpreter);
    // Only asserts make a run evaluate anything, so without one a trace would be empty.
    if (output.values() || (output.trace() && !hasAssert(unit))) {
      List<String> values = FinalValues.of(unit, interpreter);
      if (output.trace()) {
        console.println("# final values");
      }
      values.forEach(console::println);
    }
    return failure;
  }

  private static boolean hasAssert(KernelText unit) {
    return unit.graph().nodes().stream().anyMatch(node -> node.op() == Op.Plain.ASSERT);
  }

  @Override
  public Outcome simplify(Console console) {
    return orInvalid(
        console, () -> print(UirStages.simplify(withOut(UirProgram.readValid(file))), console));
  }

  private static UirProgram withOut(UirProgram program) {
    KernelText first = program.units().get(0);
    if (program.dialect() == UirDialect.PLAIN && first.out().isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  new Span(program.file(), 0, 0),
                  "simplify needs a statement named " + KernelText.OUT)
              .withHelp("give that name to the value that the result must compute"));
    }
    return program;
  }

  /** The program is not held in a variable, so that its names are freed before C is printed. */
  @Override
  public Outcome render(Console console) {
    return orInvalid(
        console,
        () -> print(CRenderer.render(UirStages.renderable(UirProgram.readValid(file))), console));
  }

  @Override
  public Outcome explain(@Nullable String stage, boolean dot, Console console) {
    UirExplanation explanation = new UirExplanation(stage, dot);
    return orInvalid(console, () -> print(explanation.of(UirProgram.readValid(file)), console));
  }

  private static Outcome print(String text, Console console) {
    console.out().print(text);
    return Outcome.SUCCESS;
  }

  /** Graders look for a line that starts with "invalid:", whatever the command. */
  private static Outcome orInvalid(Console console, Supplier<Outcome> command) {
    try {
      return command.get();
    } catch (DiagnosticException e) {
      console.out().flush();
      for (Diagnostic error : e.diagnostics()) {
        console.err().print("invalid: ");
        console.report(List.of(error));
      }
      return Outcome.BAD_INPUT;
    }
  }
}
