package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses between two values by a condition that may be known only at run time. */
public final class Merging {
  private Merging() {}

  /** The chosen value, or a {@link Value.Conflict} if the two are not of one kind and shape. */
  public static Value choose(Algebra algebra, Matrix condition, Value a, Value b) {
    algebra.steps().take(1);
    Values known = algebra.known(condition);
    if (known != null) {
      return known.get(0) != 0 ? a : b;
    } else if (a instanceof Value.Conflict || b instanceof Value.Conflict) {
      return a instanceof Value.Conflict ? a : b;
    } else if (a instanceof Matrix x && b instanceof Matrix y && x.shape().equals(y.shape())) {
      return matrices(algebra, condition, x, y).shared(x.aliasing().or(y.aliasing()));
    }
    // A matrix knows no other kind of value, so the other side is asked.
    Value merged =
        a instanceof Matrix
            ? b.mergedWith(a, algebra, (y, x) -> choose(algebra, condition, x, y))
            : a.mergedWith(b, algebra, (x, y) -> choose(algebra, condition, x, y));
    if (merged != null) {
      return merged;
    }
    String message =
        "a choice made at run time needs values of one kind and shape, but the branches give "
            + words(a)
            + " and "
            + words(b);
    return new Value.Conflict(List.of(Diagnostic.error(algebra.steps().place(), message)));
  }

  private static String words(Value value) {
    return value instanceof Matrix matrix ? Matrix.describe(matrix.shape()) : value.describe();
  }

  private static Matrix matrices(Algebra algebra, Matrix condition, Matrix a, Matrix b) {
    if (a.isScalar() && a.dtype() == DType.BOOL && b.dtype() == DType.BOOL) {
      if (a.isConstant() && b.isConstant() && a.cell(0).bits() == b.cell(0).bits()) {
        return a;
      } else if (b.isConstant() && b.cell(0).bits() == 0) {
        return a.isConstant() && a.cell(0).bits() != 0 ? condition : algebra.map(AND, condition, a);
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
