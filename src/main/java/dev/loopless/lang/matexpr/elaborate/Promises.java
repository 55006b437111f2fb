package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matexpr.syntax.Declarations;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import java.util.Optional;
import java.util.stream.IntStream;

/** Holds known arguments to their declared structures. */
final class Promises {
  /** What counts as rounding, in units in the last place of a matrix's largest entry. */
  private static final int TOLERANCE = 1024;

  private Promises() {}

  /** How a matrix breaks a promise, if compile time can tell that it does. */
  static Optional<String> breach(Algebra algebra, Matrix matrix, Structure structure) {
    Values values = structure == Structure.DENSE ? null : algebra.known(matrix);
    if (values == null) {
      return Optional.empty();
    }
    Shape shape = matrix.shape();
    double largest =
        IntStream.range(0, shape.size())
            .mapToDouble(values::number)
            .filter(Double::isFinite)
            .map(Math::abs)
            .max()
            .orElse(0);
    double epsilon = values.dtype().isFloat() ? values.dtype().ulp(1) : 0;
    for (int at = 0; at < shape.size(); at++) {
      boolean isZero = structure.isZero(shape.row(at), shape.col(at));
      boolean mirrors = structure == Structure.SYMMETRIC;
      double found = values.number(at);
      double promised =
          mirrors
              ? values.number(shape.mirror(at))
              : isZero ? 0 : structure == Structure.IDENTITY ? 1 : found;
      if (Double.compare(found, promised) != 0
          && !(Math.abs(found - promised) <= TOLERANCE * epsilon * largest)) {
        String other = mirrors ? " and " + entry(values, shape.mirror(at)) : "";
        return Optional.of(
            "is declared "
                + Declarations.spelling(structure)
                + ", but "
                + entry(values, at)
                + other);
      }
    }
    return Optional.empty();
  }

  private static String entry(Values values, int at) {
    Shape shape = values.shape();
    return "entry ["
        + (shape.row(at) + 1)
        + ", "
        + (shape.col(at) + 1)
        + "] is "
        + values.dtype().text(values.get(at));
  }

  /**
   * Plain numbers with the structural zeros that they have been checked to have. Anything else is
   * left alone: its promise is unchecked, and a variable's entries vary whatever its structure.
   */
  static Matrix applied(Algebra algebra, Matrix matrix, Structure structure) {
    if (structure == Structure.DENSE || structure == Structure.SYMMETRIC || !matrix.isConstant()) {
      return matrix;
    }
    return Rearrangements.restricted(algebra, matrix, structure).shared(matrix.aliasing());
  }
}
