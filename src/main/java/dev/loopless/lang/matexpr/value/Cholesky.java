package dev.loopless.lang.matexpr.value;

import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Structure;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The factorization of a symmetric matrix, which is not computed until it is used. */
public record Cholesky(Matrix symmetric) implements Value {
  @Override
  public String describe() {
    return "a " + symmetric.shape() + " Cholesky factorization";
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Cholesky((Matrix) change.apply(symmetric));
  }

  /** {@code C.L} or {@code C.U}. */
  public Matrix factor(Algebra algebra, String name) {
    Matrix lower = algebra.node(new Op.CholeskyFactor(), symmetric);
    return switch (name) {
      case "L" -> lower.shared(Aliasing.fresh().wrapped(Structure.LOWER_TRIANGULAR));
      case "U" ->
          algebra
              .transpose(lower)
              .shared(Aliasing.fresh().protectedAs("part of a Cholesky factorization"));
      default ->
          throw algebra.error("a Cholesky factorization has the fields L and U, but no " + name);
    };
  }

  @Override
  public @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    return other instanceof Cholesky that
            && choose.apply(symmetric, that.symmetric) instanceof Matrix chosen
        ? new Cholesky(Rearrangements.symmetric(algebra, chosen, true))
        : null;
  }
}
