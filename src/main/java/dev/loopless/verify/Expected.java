package dev.loopless.verify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Semantics;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.List;
import java.util.Optional;

/** What a call must leave in its arrays: the interpreter's bits, with any NaN for any other. */
record Expected(Routine routine, List<long[]> buffers) {
  /** How far from the interpreter's an output's cell may be. */
  interface Slack {
    Slack NONE = (output, cell, distance) -> false;

    boolean allows(int output, int cell, double distance);

    default Slack or(Slack other) {
      return (output, cell, distance) ->
          allows(output, cell, distance) || other.allows(output, cell, distance);
    }
  }

  /** Empty after a run-time error, or if the sign of a NaN was read, which IEEE 754 leaves open. */
  static Optional<Expected> of(Routine routine, Sample sample, Semantics libm) {
    Semantics defined =
        (op, dtype, a, b, c) -> {
          if (op == ScalarOp.COPYSIGN
              && Double.isNaN(dtype.decode(b))
              && !Double.isNaN(dtype.decode(a))) {
            throw new ArithmeticException("a NaN has no defined sign");
          }
          return libm.apply(op, dtype, a, b, c);
        };
    try {
      return Optional.of(
          new Expected(
              routine, Interpreter.run(routine.kernel(), routine.buffers(sample), defined)));
    } catch (NodeException undefined) {
      return Optional.empty();
    }
  }

  /** The first cell that a call left otherwise, in words. */
  Optional<String> difference(Call call, List<long[]> found, Slack slack) {
    for (int slot = 0; slot < found.size(); slot++) {
      if (call.inPlace().containsValue(slot)) {
        continue;
      }
      Role role = routine.kernel().parameters().get(slot).role();
      boolean readOnly = role == Role.INPUT || role == Role.VALUE;
      long[] wanted = (readOnly ? call.buffers() : buffers).get(slot);
      DType dtype = routine.type(slot).dtype();
      int output = slot - routine.inputs().size();
      for (int cell = 0; cell < wanted.length; cell++) {
        long got = found.get(slot)[cell];
        double distance = Math.abs(dtype.decode(got) - dtype.decode(wanted[cell]));
        if (!dtype.sameBits(got, wanted[cell])
            && !(output >= 0 && slack.allows(output, cell, distance))) {
          String place =
              (readOnly ? "the input " : "") + routine.parameterName(slot) + "[" + cell + "]";
          String is = dtype.decode(got) == Trials.UNWRITTEN ? "not written" : dtype.text(got);
          return Optional.of(place + " is " + is + ", but should be " + dtype.text(wanted[cell]));
        }
      }
    }
    return Optional.empty();
  }
}
