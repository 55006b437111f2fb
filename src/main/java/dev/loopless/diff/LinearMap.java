package dev.loopless.diff;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;

/** The few linear maps of which every derivative is made. Each one's transpose is another. */
sealed interface LinearMap permits EntryRoute, LinearMap.Arithmetic {
  LinearMap transposed(Graph graph);

  /** A map that is applied by itself. Routes are applied together, as their results are summed. */
  sealed interface Arithmetic extends LinearMap {
    /** Maps the tangent of a matrix of the given shape. */
    Tangent apply(Tangents tangents, Tangent tangent, Shape shape);

    @Override
    default LinearMap transposed(Graph graph) {
      return this;
    }
  }

  /** {@code -X}. */
  record Negate() implements Arithmetic {
    @Override
    public Tangent apply(Tangents tangents, Tangent tangent, Shape shape) {
      return tangents.negate(tangent);
    }
  }

  /** {@code X .* factor} or {@code X ./ factor}. */
  record Scale(ScalarOp op, Expr factor) implements Arithmetic {
    @Override
    public Tangent apply(Tangents tangents, Tangent tangent, Shape shape) {
      return tangents.scale(tangent, shape, op, factor);
    }
  }

  /** The entries of {@code X} at which a condition has the given value; the others are absent. */
  record Mask(Expr condition, boolean value) implements Arithmetic {
    @Override
    public Tangent apply(Tangents tangents, Tangent tangent, Shape shape) {
      return tangents.mask(tangent, shape, condition, value);
    }
  }

  /** {@code A * X} or {@code A \ X}, for an {@link Op.Product} or an {@link Op.Solve}. */
  record FromLeft(Op op, Expr matrix) implements Arithmetic {
    @Override
    public Tangent apply(Tangents tangents, Tangent tangent, Shape shape) {
      return tangents.fromLeft(op, matrix, tangent, shape);
    }

    @Override
    public LinearMap transposed(Graph graph) {
      boolean symmetric = op instanceof Op.Solve solve && solve.method() == Op.Method.CHOLESKY;
      return symmetric ? this : new FromLeft(op, graph.transpose(matrix));
    }
  }
}
