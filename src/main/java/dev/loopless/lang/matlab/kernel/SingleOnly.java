package dev.loopless.lang.matlab.kernel;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Values;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses, in an f32 graph, each double of run time that a float could not stand for. */
final class SingleOnly implements Interpretation.Listener {
  static final String REASON = "this is a double that only run time knows";

  /** Every whole number up to this is a float. */
  private static final double WHOLE_FLOATS = 0x1p24;

  private final Interpretation.Listener next;

  /** A bound on the size of each expression that has only whole numbers, and else infinity. */
  private final Map<Expr, Double> bounds = new HashMap<>();

  SingleOnly(Interpretation.Listener next) {
    this.next = next;
  }

  @Override
  public void valued(Span place, Datum value, Algebra algebra) {
    next.valued(place, value, algebra);
    require(place, value, algebra);
  }

  /** It does not look into containers, since what nothing reads needs no digits. */
  void require(Span place, Datum value, Algebra algebra) {
    for (Datum one : value instanceof Alternatives several ? several.values() : List.of(value)) {
      if (one instanceof Numbers numbers
          && numbers.type() == NumberClass.DOUBLE
          && numbers
              .data()
              .hasCell(
                  cell -> cell instanceof Cell.Entry entry && !fits(entry.source(), algebra))) {
        throw new DiagnosticException(place, REASON);
      }
    }
  }

  /** A constant that is not whole counts as the limit: it may be chosen, but not computed with. */
  private boolean fits(Expr expr, Algebra algebra) {
    return bound(expr, algebra) <= WHOLE_FLOATS;
  }

  private double bound(Expr expr, Algebra algebra) {
    Double bound = bounds.get(expr);
    if (bound == null) {
      bound = measure(expr, algebra);
      bounds.put(expr, bound);
    }
    return bound;
  }

  private double measure(Expr expr, Algebra algebra) {
    Matrix matrix = Matrix.of(expr);
    if (!expr.dtype().isFloat()) {
      return algebra.ranges().of(matrix, List.of()).stream()
          .mapToDouble(range -> Math.max(-(double) range.min(), (double) range.max()))
          .max()
          .orElse(0);
    }
    Values known = algebra.known(matrix);
    if (known != null) {
      return IntStream.range(0, matrix.size())
          .mapToDouble(known::number)
          .map(number -> number % 1 == 0 ? Math.abs(number) : WHOLE_FLOATS)
          .max()
          .orElse(0);
    }
    DoubleStream operands =
        expr.operands().stream().mapToDouble(operand -> bound(operand, algebra));
    if (expr.is(ADD) || expr.is(SUB)) {
      return operands.sum();
    } else if (expr.is(MUL)) {
      return operands.reduce(1, (a, b) -> a * b);
    }
    boolean picks =
        expr.isRearrangement()
            || expr.op() instanceof Op.Cast
            || Stream.of(WHERE, NEG, ABS, MIN, MAX).anyMatch(expr::is);
    return picks ? operands.max().orElse(0) : Double.POSITIVE_INFINITY;
  }
}
