package dev.loopless.diff;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Recipe;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.stream.Stream;

/** The few linear maps of which every derivative is made. Each one's transpose is another. */
sealed interface LinearMap
    permits EntryRoute,
        LinearMap.Negate,
        LinearMap.Scale,
        LinearMap.Mask,
        LinearMap.FromLeft,
        LinearMap.Operator {
  <R> R accept(Visitor<R> visitor);

  /** A map that treats each entry by itself is its own transpose. */
  default LinearMap transposed(Graph graph) {
    return this;
  }

  /** One method for each kind of map. */
  interface Visitor<R> {
    R route(EntryRoute map);

    R negate(Negate map);

    R scale(Scale map);

    R mask(Mask map);

    R fromLeft(FromLeft map);

    R operator(Operator map);
  }

  /** {@code -X}. */
  record Negate() implements LinearMap {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.negate(this);
    }
  }

  /** {@code X .* factor} or {@code X ./ factor}. */
  record Scale(ScalarOp op, Expr factor) implements LinearMap {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.scale(this);
    }
  }

  /** The entries of {@code X} at which a condition has the given value; the others are absent. */
  record Mask(Expr condition, boolean value) implements LinearMap {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.mask(this);
    }
  }

  /** {@code A * X} or {@code A \ X}, for an {@link Op.Product} or an {@link Op.Solve}. */
  record FromLeft(Op op, Expr matrix) implements LinearMap {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.fromLeft(this);
    }

    @Override
    public LinearMap transposed(Graph graph) {
      boolean symmetric = op instanceof Op.Solve solve && solve.method() == Op.Method.CHOLESKY;
      return symmetric ? this : new FromLeft(op, graph.transpose(matrix));
    }
  }

  /** A linear recipe of some fixed operands and then {@code X}, or its transpose. */
  record Operator(Recipe.Linear recipe, List<Expr> fixed, boolean backward) implements LinearMap {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.operator(this);
    }

    @Override
    public LinearMap transposed(Graph graph) {
      return new Operator(recipe, fixed, !backward);
    }

    Expr apply(Graph graph, Expr x) {
      List<Expr> operands = Stream.concat(fixed.stream(), Stream.of(x)).toList();
      return backward
          ? recipe.transposed(graph, operands)
          : graph.node(new Op.ByRecipe(recipe), operands);
    }
  }
}
