package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses between two values by a condition that may be known only at run time. */
public final class Choices {
  private Choices() {}

  public static Matrix condition(Algebra algebra, Value value) {
    if (!(value instanceof Matrix matrix)) {
      throw algebra.error("a condition must be a Bool, but this is " + value.describe());
    } else if (!matrix.isScalar()) {
      throw algebra.error(
          "a condition must be one Bool, but this is " + matrix.describe(),
          "reduce it with all or any, or choose entry by entry with ifelse.(c, a, b)");
    }
    ScalarMath.requireBools(algebra, "a condition", matrix);
    return matrix;
  }

  /** The chosen value, or a {@link Value.Conflict} if the two are not of one kind and shape. */
  public static Value choose(Algebra algebra, Matrix condition, Value a, Value b) {
    algebra.steps().take(1);
    Values known = algebra.known(condition);
    if (known != null) {
      return known.get(0) != 0 ? a : b;
    } else if (a instanceof Value.Conflict || b instanceof Value.Conflict) {
      return a instanceof Value.Conflict ? a : b;
    } else if (a instanceof Matrix x && b instanceof Matrix y && x.shape().equals(y.shape())) {
      return matrices(algebra, condition, x, y).shared(x.aliasing().renewedWith(y.aliasing()));
    } else if (a instanceof Items x && b instanceof Items y && areAlike(x, y)) {
      List<Value> chosen = new ArrayList<>();
      for (int i = 0; i < x.values().size(); i++) {
        chosen.add(choose(algebra, condition, x.values().get(i), y.values().get(i)));
      }
      return chosen.stream()
          .filter(Value.Conflict.class::isInstance)
          .findFirst()
          .orElse(x.with(chosen, x.aliasing().renewedWith(y.aliasing())));
    } else if (a instanceof Scaling x && b instanceof Scaling y) {
      return new Scaling(matrices(algebra, condition, x.factor(), y.factor()));
    } else if (a instanceof Scaling x && isSquare(b)) {
      return choose(algebra, condition, algebra.diagonal(((Matrix) b).shape(), x.factor()), b);
    } else if (b instanceof Scaling y && isSquare(a)) {
      return choose(algebra, condition, a, algebra.diagonal(((Matrix) a).shape(), y.factor()));
    } else if (a instanceof Cholesky x
        && b instanceof Cholesky y
        && x.symmetric().shape().equals(y.symmetric().shape())) {
      Matrix chosen = matrices(algebra, condition, x.symmetric(), y.symmetric());
      return new Cholesky(Factorizations.symmetric(algebra, chosen, true));
    } else if (!(a instanceof Items) && a.equals(b)) {
      return a;
    }
    String message =
        "a choice made at run time needs values of one kind and shape, but the branches give "
            + words(a)
            + " and "
            + words(b);
    return new Value.Conflict(List.of(Diagnostic.error(algebra.steps().place(), message)));
  }

  private static boolean isSquare(Value value) {
    return value instanceof Matrix matrix && matrix.shape().isSquare();
  }

  private static boolean areAlike(Items a, Items b) {
    return a.isTuple() == b.isTuple() && a.shape().equals(b.shape()) && a.names().equals(b.names());
  }

  private static String words(Value value) {
    return value instanceof Matrix matrix ? Matrix.describe(matrix.shape()) : value.describe();
  }

  private static Matrix matrices(Algebra algebra, Matrix condition, Matrix a, Matrix b) {
    if (a.isScalar() && a.dtype() == DType.BOOL && b.dtype() == DType.BOOL) {
      if (b.isConstant() && b.cell(0).bits() == 0) {
        return algebra.map(AND, condition, a);
      } else if (a.isConstant() && a.cell(0).bits() != 0) {
        return algebra.map(OR, condition, b);
      }
    }
    if (a.dtype() != b.dtype() || a.whole() != null || b.whole() != null) {
      return algebra.map(WHERE, condition, a, b);
    }
    // After assignments into an array, only the entries that differ need choosing.
    int[] differing =
        IntStream.range(0, a.size()).filter(at -> !a.cell(at).equals(b.cell(at))).toArray();
    if (differing.length == a.size()) {
      return algebra.map(WHERE, condition, a, b);
    }
    Shape column = new Shape(differing.length, 1);
    Matrix chosen =
        algebra.map(
            WHERE,
            condition,
            algebra.pick(column, a, at -> differing[at]),
            algebra.pick(column, b, at -> differing[at]));
    algebra.steps().take(a.size() / 4);
    Matrix result = a;
    for (int at = 0; at < differing.length; at++) {
      result = result.with(differing[at], chosen.cell(at));
    }
    return result;
  }
}
