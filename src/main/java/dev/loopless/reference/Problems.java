package dev.loopless.reference;

import static dev.loopless.reference.Quantity.Special.ABSENT;

import dev.loopless.matrix.Problem;
import java.util.List;

/** Solves each {@link Problem} without its recipe or its derivative rule. */
final class Problems {
  private Problems() {}

  static DualMatrix solve(Problem problem, List<DualMatrix> x) {
    DualMatrix a = x.get(0);
    return switch (problem) {
      case IGNORE_DERIVATIVES -> a.map(Quantity::bare);
      case WITH_JACOBIAN -> withJacobian(a.map(Quantity::bare), x.get(1), x.get(2));
      case EIGEN -> TextbookFactors.eigen(a);
      case SVD -> TextbookFactors.svd(a);
      case POLAR -> TextbookFunctions.polar(a);
      case QR -> TextbookFactors.qr(a);
      case LU -> TextbookFactors.lu(a);
      case FIT -> TextbookFactors.fit(a, x.get(1));
      case SHORTEST_FIT ->
          TextbookFactors.shortestFit(a, x.get(1), x.get(2).number(0, 0), x.get(3).number(0, 0));
      case EXPONENTIAL -> TextbookFunctions.exponential(a);
      case SQUARE_ROOT -> TextbookFunctions.squareRoot(a);
      case LOGARITHM -> TextbookFunctions.logarithm(a);
      case PRINCIPAL_LOGARITHM -> TextbookFunctions.principalLogarithm(a);
      case POWER ->
          TextbookFunctions.exponential(TextbookFunctions.logarithm(a).scaled(x.get(1).get(0, 0)));
      case LYAPUNOV -> TextbookFunctions.lyapunov(a, x.get(1));
      case RICCATI -> TextbookFunctions.riccati(a, x.get(1), x.get(2), x.get(3));
      case SLOPE -> throw new IllegalArgumentException("an elaborated kernel has no such step");
    };
  }

  /** Whether a problem only passes its first operand on, whatever the numbers. */
  static boolean isCopy(Problem problem) {
    return problem == Problem.IGNORE_DERIVATIVES || problem == Problem.WITH_JACOBIAN;
  }

  /** The quantity with its slopes, and a structural zero for its value. */
  static Quantity slopesOf(Quantity x) {
    return x instanceof Quantity.Dual dual
        ? new Quantity.Dual(dual.depth(), slopesOf(dual.value()), dual.slopes())
        : ABSENT;
  }

  /** The innermost slopes are {@code J dx}, where J still has those of the outer derivatives. */
  private static DualMatrix withJacobian(DualMatrix y, DualMatrix x, DualMatrix jacobian) {
    int depth = Math.max(x.depth(), jacobian.depth());
    if (x.depth() == 0) {
      return y;
    }
    DualMatrix outer = jacobian.map(slope -> slope.valueAt(depth));
    DualMatrix value = withJacobian(y, x.map(entry -> entry.valueAt(depth)), outer);
    // With nothing but its innermost slopes, x adds J dx to those of y, and nothing to its value.
    DualMatrix moved =
        x.map(
            entry ->
                entry instanceof Quantity.Dual dual && dual.depth() == depth
                    ? new Quantity.Dual(depth, ABSENT, dual.slopes())
                    : ABSENT);
    return value.plus(outer.times(moved));
  }
}
