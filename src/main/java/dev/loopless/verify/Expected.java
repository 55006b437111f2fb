package dev.loopless.verify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Semantics;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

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

  /**
   * Empty after a run-time error, or if the results depend on the sign of a NaN, which IEEE 754
   * leaves open.
   */
  static Optional<Expected> of(Routine routine, Sample sample, Semantics libm) {
    NanSigns positive = new NanSigns(libm, read -> false);
    try {
      Optional<List<long[]>> buffers = routine.run(sample, positive);
      for (LongPredicate negatives : otherSigns(positive.reads)) {
        buffers =
            buffers.filter(
                own ->
                    routine
                        .run(sample, new NanSigns(libm, negatives))
                        .filter(others -> areAlike(routine, own, others))
                        .isPresent());
      }
      return buffers.map(own -> new Expected(routine, own));
    } catch (NodeException undefined) {
      return Optional.empty();
    }
  }

  /** Ways to sign so many NaNs, by which each is negative once and any two differ once. */
  private static List<LongPredicate> otherSigns(long reads) {
    return IntStream.range(0, Long.SIZE - Long.numberOfLeadingZeros(reads))
        .<LongPredicate>mapToObj(bit -> read -> (read >> bit & 1) == 1)
        .toList();
  }

  private static boolean areAlike(Routine routine, List<long[]> some, List<long[]> others) {
    for (int slot = 0; slot < some.size(); slot++) {
      DType dtype = routine.kernel().parameters().get(slot).buffer().dtype();
      if (!Arrays.equals(numbers(dtype, some.get(slot)), numbers(dtype, others.get(slot)))) {
        return false;
      }
    }
    return true;
  }

  private static double[] numbers(DType dtype, long[] cells) {
    return Arrays.stream(cells).mapToDouble(dtype::decode).toArray();
  }

  /** Chooses the signs of NaNs. A shortcut reads those of NaNs whose results it then discards. */
  private static final class NanSigns implements Semantics {
    private final Semantics libm;

    /** Which reads of a NaN's sign, counted from 1, find it negative. */
    private final LongPredicate negatives;

    long reads;

    NanSigns(Semantics libm, LongPredicate negatives) {
      this.libm = libm;
      this.negatives = negatives;
    }

    @Override
    public long apply(ScalarOp op, DType dtype, long a, long b, long c) {
      if (op == ScalarOp.COPYSIGN
          && Double.isNaN(dtype.decode(b))
          && !Double.isNaN(dtype.decode(a))) {
        return libm.apply(op, dtype, a, dtype.encode(negatives.test(++reads) ? -1 : 1), c);
      }
      return libm.apply(op, dtype, a, b, c);
    }
  }

  /** Whether the arrays after a call hold a status other than 0. */
  boolean fails(List<long[]> arrays) {
    return routine.kernel().statusSlot().stream().anyMatch(slot -> arrays.get(slot)[0] != 0);
  }

  /** The first cell that a call left otherwise, in words. */
  Optional<String> difference(Call call, List<long[]> found, Slack slack) {
    // A wrong status is named first. If rounding excuses it, there are no results to compare.
    for (int slot :
        IntStream.concat(routine.kernel().statusSlot().stream(), IntStream.range(0, found.size()))
            .toArray()) {
      if (call.inPlace().containsValue(slot)) {
        continue;
      }
      Role role = routine.kernel().parameters().get(slot).role();
      boolean readOnly = role == Role.INPUT || role == Role.VALUE;
      boolean untouched = readOnly || (role == Role.OUTPUT && fails(found));
      long[] wanted =
          untouched
              ? call.buffers().get(call.inPlace().getOrDefault(slot, slot))
              : buffers.get(slot);
      if (role == Role.OUTPUT && !untouched && fails(buffers)) {
        continue;
      }
      DType dtype = routine.type(slot).dtype();
      int output = slot - routine.inputs().size();
      for (int cell = 0; cell < wanted.length; cell++) {
        long got = found.get(slot)[cell];
        double distance = Math.abs(dtype.decode(got) - dtype.decode(wanted[cell]));
        if (!dtype.sameBits(got, wanted[cell])
            && !(output >= 0 && !untouched && slack.allows(output, cell, distance))) {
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
