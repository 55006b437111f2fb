package dev.loopless.lang.uir;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.Diagnostic.Severity;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.print.LiteralText;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Evaluates the asserts of a valid program in file order, and only what they need. */
public final class Asserts {
  private Asserts() {}

  /**
   * An assert that does not hold.
   *
   * @param values a note at the assert that shows both sides
   */
  public record Failure(String name, Diagnostic values) {}

  /**
   * The first assert that does not hold, if any.
   *
   * @throws DiagnosticException if an assert before it needs a value that has a run-time error
   */
  public static Optional<Failure> firstFailure(UirProgram program) {
    for (KernelText unit : program.kernels()) {
      Optional<Failure> failure = firstFailure(unit, new Interpreter(unit.graph()));
      if (failure.isPresent()) {
        return failure;
      }
    }
    return Optional.empty();
  }

  /** The same for one kernel, by an interpreter of its graph. */
  public static Optional<Failure> firstFailure(KernelText unit, Interpreter interpreter) {
    for (Node node : unit.graph().nodes()) {
      OptionalInt lane =
          node.op() == Plain.ASSERT ? check(node, interpreter, unit) : OptionalInt.empty();
      if (lane.isPresent()) {
        return Optional.of(failure(node, lane.getAsInt(), interpreter, unit));
      }
    }
    return Optional.empty();
  }

  private static OptionalInt check(Node assertion, Interpreter interpreter, KernelText unit) {
    try {
      return interpreter.firstDifference(assertion);
    } catch (NodeException e) {
      throw new DiagnosticException(
          unit.locate(e)
              .withNote(
                  unit.span(assertion),
                  "the assert " + unit.name(assertion) + " needs this value"));
    }
  }

  private static Failure failure(
      Node assertion, int lane, Interpreter interpreter, KernelText unit) {
    String values =
        "the left is "
            + show(assertion.operand(0), lane, interpreter)
            + " and the right is "
            + show(assertion.operand(1), lane, interpreter)
            + (assertion.operand(0).type().isVector()
                ? "; they first differ at index " + lane
                : "");
    return new Failure(
        unit.name(assertion),
        new Diagnostic(Severity.NOTE, unit.span(assertion), values, List.of()));
  }

  private static String show(Node value, int around, Interpreter interpreter) {
    return LiteralText.excerpt(value.type(), lane -> interpreter.lane(value, lane), around);
  }
}
