package dev.loopless.verify.numeric;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Semantics;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Measures how far a kernel's f32 results are from its f64 ones. No distance is a failure. */
public final class SinglePrecision {
  /** One result's largest error, over its largest entry. */
  private record Distance(double relative, String result, Sample sample) {}

  private SinglePrecision() {}

  /** The two routines differ only in their float type. Both get arguments rounded to f32. */
  public static String summary(Routine narrow, Routine wide, List<Sample> samples) {
    List<Distance> distances = new ArrayList<>();
    for (Sample sample :
        samples.stream().map(each -> each.in(DType.F32)).filter(Sample::isOrdinary).toList()) {
      List<double[]> found = narrow.outputs(sample, Semantics.STANDARD);
      List<double[]> wanted = wide.outputs(sample, Semantics.STANDARD);
      for (int output = 0; output < wanted.size(); output++) {
        int slot = wide.inputs().size() + output;
        double[] right = wanted.get(output);
        double magnitude = Noise.magnitude(right);
        if (wide.type(slot).dtype().isFloat()
            && magnitude > 0
            && Arrays.stream(right).allMatch(Double::isFinite)) {
          double error = 0;
          for (int cell = 0; cell < right.length; cell++) {
            error = Math.max(error, Noise.distance(found.get(output)[cell], right[cell]));
          }
          distances.add(new Distance(error / magnitude, wide.parameterName(slot), sample));
        }
      }
    }
    if (distances.isEmpty()) {
      return "no finite nonzero result to compare with f64";
    }
    distances.sort(Comparator.comparingDouble(Distance::relative));
    Distance worst = distances.get(distances.size() - 1);
    return worst.relative() == 0
        ? "the same results as f64"
        : "relative distance from f64: median %s, worst %s (%s, on %s)"
            .formatted(
                text(distances.get(distances.size() / 2).relative()),
                text(worst.relative()),
                worst.result(),
                worst.sample().origin());
  }

  private static String text(double relative) {
    if (relative == 0) {
      return "0";
    }
    return Double.isFinite(relative) ? String.format(Locale.ROOT, "%.0e", relative) : "infinite";
  }
}
