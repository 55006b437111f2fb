package dev.loopless.lang.matlab.builtin;

import static dev.loopless.scalar.ScalarOp.ACOS;
import static dev.loopless.scalar.ScalarOp.ASIN;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.LOG1P;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.SpecialFunctions;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where MATLAB would go complex, a known value is refused, and one of run time is NaN. The parts of
 * a root, a logarithm or an arc can still be had, from what it was taken of.
 */
final class ComplexResults {
  private static final Set<ScalarOp> WITH_PARTS = Set.of(SQRT, LOG, ASIN, ACOS);

  private ComplexResults() {}

  /** Refuses a call if a condition is known to hold somewhere. */
  static void refuseIf(BuiltinCall call, Formula isComplex) {
    Values known = call.algebra().known(isComplex.matrix());
    if (known != null && IntStream.range(0, isComplex.size()).anyMatch(at -> known.get(at) != 0)) {
      throw call.algebra()
          .error("this " + call.name() + " is complex, and complex numbers are not supported");
    }
  }

  static Formula hasComplexPower(Formula base, Formula exponent) {
    return exponent.apply(FLOOR).below(exponent).and(base.below(0));
  }

  static Formula real(Formula y) {
    return byEntry(
        y,
        UnaryOperator.identity(),
        (op, x) ->
            switch (op) {
              case SQRT -> x.below(0).choose(x.of(0), x.apply(SQRT));
              case LOG -> x.abs().apply(LOG);
              default -> x.abs().above(1).choose(x.side().apply(op), x.apply(op));
            });
  }

  /** That of a NaN which may stand for a complex number is NaN. */
  static Formula imaginary(Formula y) {
    return byEntry(
        y,
        other -> other.of(0).onlyIf(isReal(other)),
        (op, x) ->
            switch (op) {
              case SQRT -> x.below(0).choose(x.negated().apply(SQRT), x.of(0));
              case LOG -> x.below(0).choose(x.of(Math.PI), x.of(0));
              default ->
                  x.abs()
                      .above(1)
                      .choose(
                          SpecialFunctions.acosh(x.abs())
                              .times(x.side())
                              .times(op == ACOS ? 1 : -1),
                          x.of(0));
            });
  }

  static Formula magnitude(Formula y) {
    return byEntry(y, UnaryOperator.identity(), (op, x) -> op == SQRT ? x.abs().apply(SQRT) : null)
        .abs();
  }

  /** False of each NaN that comes after an operation which has left its domain. */
  static Formula isReal(Formula y) {
    Formula hasLeft = y.of(Matrix.bool(false));
    if (!y.matrix().isConstant()) {
      for (Expr expr : Expr.reachable(List.of(y.algebra().expr(y.matrix())))) {
        hasLeft = mayLeaveDomain(expr) ? hasLeft.or(leavesDomain(y, expr).any()) : hasLeft;
      }
    }
    return hasLeft.and(y.isNaN()).not();
  }

  private static boolean mayLeaveDomain(Expr expr) {
    return expr.op() instanceof Op.Call call
        ? Expr.reachable(call.callee().body().outputs().stream().map(Kernel.Port::value).toList())
            .stream()
            .anyMatch(ComplexResults::mayLeaveDomain)
        : expr.op() instanceof Op.Elementwise each
            && (WITH_PARTS.contains(each.op()) || each.op() == POW || each.op() == LOG1P);
  }

  /** What goes on inside a loop cannot be seen from here, so there any NaN counts. */
  private static Formula leavesDomain(Formula any, Expr expr) {
    if (!(expr.op() instanceof Op.Elementwise each)) {
      return any.of(Matrix.bool(true));
    }
    Formula x = any.of(Matrix.of(expr.operand(0)));
    return switch (each.op()) {
      case POW -> hasComplexPower(x, any.of(Matrix.of(expr.operand(1))));
      case LOG1P -> x.below(-1);
      case ASIN, ACOS -> x.abs().above(1);
      default -> x.below(0);
    };
  }

  /** A part of {@code op(x)}, or null if there is no formula for it. */
  private interface Part {
    @Nullable Formula of(ScalarOp op, Formula x);
  }

  private static Formula byEntry(Formula y, UnaryOperator<Formula> usual, Part part) {
    List<@Nullable Formula> parts = new ArrayList<>();
    for (int at = 0; at < y.size(); at++) {
      parts.add(partOf(y, at, part));
    }
    Formula others = parts.contains(null) ? usual.apply(y) : y;
    return parts.stream().allMatch(Objects::isNull)
        ? others
        : y.of(
            y.algebra()
                .reshape(
                    y.column(
                            y.size(),
                            at -> Objects.requireNonNullElse(parts.get(at), others.entry(at)))
                        .matrix(),
                    y.matrix().shape()));
  }

  private static @Nullable Formula partOf(Formula y, int at, Part part) {
    return y.matrix().cell(at) instanceof Cell.Entry cell
        ? partOf(y, new Entry(cell.source(), cell.index()).source(), part)
        : null;
  }

  /** It looks through a constant factor, as in {@code 2 * acos(x)}. */
  private static @Nullable Formula partOf(Formula any, Entry entry, Part part) {
    Expr expr = entry.matrix();
    if (!entry.isPresent() || !(expr.op() instanceof Op.Elementwise each)) {
      return null;
    }
    IntFunction<Entry> source =
        at -> Entry.broadcast(expr.operand(at), expr.shape(), entry.index());
    IntFunction<Formula> operand =
        at -> any.of(Matrix.of(expr.operand(at))).entry(source.apply(at).index());
    if (WITH_PARTS.contains(each.op())) {
      return part.of(each.op(), operand.apply(0));
    }
    for (int factor : expr.scalingOperands()) {
      if (expr.operand(factor).op() instanceof Op.Constant) {
        Formula scaled = partOf(any, source.apply(1 - factor).source(), part);
        return scaled == null ? null : scaled.apply(each.op(), operand.apply(factor));
      }
    }
    return null;
  }
}
