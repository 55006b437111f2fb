package dev.loopless.verify.numeric;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.Diagnostic;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.List;

/**
 * Holds vector code to the scalar code for the same kernel. The interpreter runs whatever was
 * lowered, so comparing it with C cannot show a number packed into the wrong lane.
 */
public final class TargetCheck {

  private TargetCheck() {}

  /** The two routines differ only in their target. */
  public static Verdict verdict(Routine vector, Routine scalar, List<Sample> samples) {
    int agreed = 0;
    int undecided = 0;
    for (Sample sample : samples.stream().filter(Sample::isOrdinary).toList()) {
      List<double[]> found = vector.outputs(sample, Semantics.STANDARD);
      List<double[]> wanted = scalar.outputs(sample, Semantics.STANDARD);
      List<double[]> vectorNoise = List.of();
      List<double[]> scalarNoise = List.of();
      for (int output = 0; output < wanted.size(); output++) {
        int slot = vector.inputs().size() + output;
        DType dtype = vector.type(slot).dtype();
        double tolerance = tolerance(dtype, Noise.magnitude(wanted.get(output)));
        for (int cell = 0; cell < wanted.get(output).length; cell++) {
          double got = found.get(output)[cell];
          double right = wanted.get(output)[cell];
          double distance = Noise.distance(got, right);
          if (distance <= tolerance) {
            agreed++;
            continue;
          }
          if (vectorNoise.isEmpty()) {
            vectorNoise = Noise.of(vector, sample);
            scalarNoise = Noise.of(scalar, sample);
          }
          double noise = vectorNoise.get(output)[cell] + scalarNoise.get(output)[cell];
          if (Double.isFinite(right)
              && !Noise.explains(noise, Double.isFinite(got) ? distance : tolerance)) {
            return Verdict.failed(mismatch(vector, slot, cell, got, right), vector, sample);
          }
          undecided++;
        }
      }
    }
    return Verdict.passed(
        agreed
            + " numbers agree with portable code"
            + (undecided == 0 ? "" : "; " + undecided + " undecided"));
  }

  /** Half of the digits, counted from the largest entry of the result. */
  private static double tolerance(DType dtype, double magnitude) {
    return dtype == DType.F32
        ? 0x1p-12 * magnitude + Float.MIN_NORMAL
        : 0x1p-26 * magnitude + Double.MIN_NORMAL;
  }

  private static Diagnostic mismatch(Routine vector, int slot, int cell, double got, double right) {
    DType dtype = vector.type(slot).dtype();
    return Diagnostic.error(
            vector.span(),
            "the vector code of " + vector.name() + " differs from its portable code")
        .withNote(
            null,
            vector.parameterName(slot)
                + "["
                + cell
                + "] is "
                + dtype.text(dtype.encode(got))
                + ", but should be "
                + dtype.text(dtype.encode(right)));
  }
}
