package dev.loopless.front.math;

import dev.loopless.front.math.recipe.Supplied;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.source.Span;
import java.util.function.UnaryOperator;

/** Values whose derivatives come from what the user knows, and not from how they were computed. */
public final class SuppliedSlopes {
  private SuppliedSlopes() {}

  public static Matrix ignored(Algebra algebra, Matrix y) {
    return y.isConstant() || y.dtype() == DType.BOOL
        ? y
        : algebra.node(new Op.ByRecipe(Supplied.NO_SLOPE), y);
  }

  /** The slope has the shape of a Jacobian, or the one that {@code deriv(y, x)} would have. */
  public static Matrix withJacobian(Algebra algebra, Matrix y, Matrix x, Matrix slope) {
    Shape flat = algebra.shape(y.size(), x.size());
    Shape natural = y.isScalar() ? x.shape() : x.isScalar() ? y.shape() : flat;
    if (!slope.shape().equals(flat) && !slope.shape().equals(natural)) {
      throw algebra.error(
          "the slope of %s by %s is %s, but this is %s"
              .formatted(
                  Matrix.describe(y.shape()),
                  Matrix.describe(x.shape()),
                  Matrix.describe(natural),
                  Matrix.describe(slope.shape())));
    }
    Matrix column =
        algebra.node(
            new Op.ByRecipe(Supplied.JACOBIAN),
            algebra.reshape(algebra.floats(y), new Shape(y.size(), 1)),
            algebra.reshape(algebra.floats(x), new Shape(x.size(), 1)),
            algebra.reshape(algebra.floats(slope), flat));
    return algebra.reshape(column, y.shape());
  }

  /** A root of a residual, with the derivatives that keep it one. */
  public static Matrix implicit(Algebra algebra, UnaryOperator<Matrix> residual, Matrix root) {
    Span call = algebra.steps().place();
    Matrix unknown = algebra.variable("unknown", ignored(algebra, algebra.floats(root)));
    Matrix misfit = algebra.floats(residual.apply(unknown));
    algebra.at(call);
    if (misfit.size() != root.size()) {
      throw algebra.error(
          "implicit needs as many equations as unknowns, but the residual of %s is %s"
              .formatted(Matrix.describe(root.shape()), Matrix.describe(misfit.shape())),
          "for a minimum, the residual is the gradient: y -> deriv(cost(y), y)");
    }
    return algebra.node(
        new Op.Implicit(), unknown, misfit, Jacobians.of(algebra, misfit, unknown, call));
  }
}
