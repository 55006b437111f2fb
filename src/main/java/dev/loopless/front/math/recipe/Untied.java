package dev.loopless.front.math.recipe;

import dev.loopless.matrix.Problem;
import java.util.List;

/**
 * Of sorted values and their changes: those changes, or NaN for a repeated value, which has a kink.
 * A function that treats repeated values alike has no kink. Going backward that shows, as equal
 * adjoints, so the gradient of an isotropic energy is right at rest.
 */
final class Untied extends MatRecipe.Operator {
  static final Untied EIGENVALUES = new Untied(false);
  static final Untied SINGULAR_VALUES = new Untied(true);

  /** Whether the last value has a kink at 0, as a magnitude has. */
  private final boolean magnitudes;

  private Untied(boolean magnitudes) {
    super(Problem.SLOPE);
    this.magnitudes = magnitudes;
  }

  @Override
  public boolean follows(int operand) {
    return operand == 1;
  }

  @Override
  Mat valueOf(List<Mat> x) {
    return checked(x.get(0), x.get(1), false);
  }

  @Override
  Mat transposedOf(List<Mat> x) {
    return checked(x.get(0), x.get(1), true);
  }

  @Override
  Mat changeOf(Mat y, List<Mat> x, List<Mat> dx) {
    return x.get(0).through(this, dx.get(1));
  }

  private Mat checked(Mat values, Mat changes, boolean backward) {
    int n = values.rows();
    Mat resolution = Spectrum.resolution(values);
    Mat zero = values.zeros(1, 1);
    Mat result = changes;
    for (int i = 0; i < (magnitudes ? n : n - 1); i++) {
      boolean last = i == n - 1;
      Mat gap = values.row(i).minus(last ? zero : values.row(i + 1)).abs();
      Mat own = changes.row(i);
      Mat next = last ? zero : changes.row(i + 1);
      // Values that rounding has parted have adjoints that differ too, so those prove nothing.
      boolean maybeAlike =
          backward && !own.isAbsent() && (last ? n > 1 && changes.has(i - 1, 0) : !next.isAbsent());
      Mat kink = maybeAlike ? gap.isZero() : gap.atMost(resolution);
      if (backward) {
        kink = kink.and(own.equalTo(next).not());
      }
      for (int row = i; row < Math.min(n, i + 2); row++) {
        if (!backward || changes.has(row, 0)) {
          // A factor, unlike a choice, passes the NaN on to higher derivatives.
          result =
              result.replacing(row, 0, result.row(row).scaled(values.number(1).nanWhere(kink)));
        }
      }
    }
    return result;
  }
}
