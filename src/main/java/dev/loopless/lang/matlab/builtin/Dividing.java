package dev.loopless.lang.matlab.builtin;

import static dev.loopless.scalar.ScalarOp.MAX;

import dev.loopless.front.math.ColumnPivots;
import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Factorizations;
import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.Rearrangements;
import dev.loopless.front.math.Reductions;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MATLAB's {@code \} and {@code /}. */
final class Dividing {
  private static final Set<String> OPTIONS =
      Set.of("LT", "UT", "UHESS", "SYM", "POSDEF", "RECT", "TRANSA");

  private Dividing() {}

  static Datum left(BuiltinCall call, Numbers a, Numbers b) {
    return a.dims().isScalar()
        ? call.builtin("rdivide", b, a)
        : call.floats(solution(call, call.matrix(a), false, call.matrix(b)));
  }

  /** {@code linsolve}, which reads only the part of a matrix that its options promise. */
  static Datum withOptions(BuiltinCall call) {
    Set<String> chosen = new HashSet<>();
    if (call.count() > 2) {
      Container options = Container.as(Container.Sort.STRUCT, call.get(2));
      if (options == null
          || !options.dims().isScalar()
          || !OPTIONS.containsAll(options.kind().fields())) {
        throw call.unknownOption(2);
      }
      for (int at = 0; at < options.kind().fields().size(); at++) {
        if (call.with(List.of(options.items().get(at))).scalar(0) != 0) {
          chosen.add(options.kind().fields().get(at));
        }
      }
    }
    Datum a = call.numbers(0);
    if (chosen.contains("LT")) {
      a = call.builtin("tril", a);
    }
    if (chosen.contains("UT")) {
      a = call.builtin("triu", a);
    }
    if (chosen.contains("UHESS")) {
      a = call.builtin("triu", a, call.number(-1));
    }
    return call.builtin(
        "mldivide", chosen.contains("TRANSA") ? call.builtin("transpose", a) : a, call.numbers(1));
  }

  static Datum right(BuiltinCall call, Numbers b, Numbers a) {
    Algebra algebra = call.algebra();
    return a.dims().isScalar()
        ? call.builtin("rdivide", b, a)
        : call.floats(
            algebra.transpose(
                solution(call, call.matrix(a), true, algebra.transpose(call.matrix(b)))));
  }

  private static Matrix solution(BuiltinCall call, Matrix given, boolean transposed, Matrix sides) {
    Algebra algebra = call.algebra();
    Shape shape = transposed ? given.shape().transposed() : given.shape();
    if (shape.rows() != sides.shape().rows()) {
      throw call.in()
          .error(
              "the sizes " + call.get(0).dims() + " and " + call.get(1).dims() + " do not agree");
    } else if (shape.size() == 0 || sides.size() == 0) {
      return algebra.zeros(given.dtype(), algebra.shape(shape.cols(), sides.shape().cols()));
    } else if (shape.isSquare()) {
      return ofSquare(algebra, given, transposed, sides);
    }
    Matrix a = transposed ? algebra.transpose(given) : given;
    if (shape.rows() > shape.cols()) {
      return call.formula(Decompositions.fit(algebra, a, sides))
          .onlyIf(hasFullRank(call, a, shape.rows()))
          .matrix();
    }
    Matrix picks = ColumnPivots.of(algebra, a, shape.rows());
    Matrix basis = Products.product(algebra, List.of(a, picks));
    Matrix weights = Factorizations.solve(algebra, basis, Op.Method.LU, false, sides);
    return call.formula(Products.product(algebra, List.of(picks, weights)))
        .onlyIf(hasFullRank(call, basis, shape.cols()))
        .matrix();
  }

  /**
   * {@code R \ (R' \ B)} with {@code R = chol(S)} is one solve with S, which needs no square roots.
   */
  private static Matrix ofSquare(Algebra algebra, Matrix system, boolean transposed, Matrix sides) {
    Expr lower = untransposed(system.whole(), !transposed);
    Expr first = untransposed(sides.whole(), false);
    if (lower != null
        && lower.op() instanceof Op.CholeskyFactor
        && first != null
        && first.op() instanceof Op.Solve
        && Objects.equals(lower, untransposed(first.operand(0), false))) {
      return Factorizations.solve(
          algebra,
          Matrix.of(lower.operand(0)),
          Op.Method.CHOLESKY,
          false,
          Matrix.of(first.operand(1)));
    }
    return Factorizations.solve(algebra, system, Op.Method.LU, transposed, sides);
  }

  /** What lies under an odd or an even number of transposes. Null if their number is the other. */
  private static @Nullable Expr untransposed(@Nullable Expr expr, boolean odd) {
    return expr != null && expr.op() instanceof Op.Transpose
        ? untransposed(expr.operand(0), !odd)
        : odd ? null : expr;
  }

  /** Where MATLAB would warn and drop columns, a fit would be rounding noise. */
  private static Formula hasFullRank(BuiltinCall call, Matrix tall, int length) {
    Algebra algebra = call.algebra();
    Formula pivots =
        call.formula(
                Rearrangements.diagonalOf(algebra, Decompositions.qr(algebra, tall).second(), 0))
            .abs();
    Formula largest = call.formula(Reductions.fold(algebra, MAX, pivots.matrix(), null));
    return largest.times(length * ScalarMath.epsilon(algebra)).below(pivots).all();
  }
}
