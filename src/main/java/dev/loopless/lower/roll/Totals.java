package dev.loopless.lower.roll;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.uir.rolled.Datum.apply;

import dev.loopless.lower.factor.SafeNorm;
import dev.loopless.matrix.Expr;
import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Action.Assign;
import dev.loopless.uir.rolled.Action.Safeguard;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Writes the loops of sums and norms. */
record Totals(Spots spots, Sweeps sweeps, List<Action> out) {
  void sum(Expr expr) {
    Cell total = sweeps.sum(0, expr.dtype());
    out.addAll(adding(expr.operand(0), total, entry -> entry));
    out.add(spots.keep(expr, total));
  }

  /** As {@link SafeNorm} computes it. */
  void norm(Expr expr) {
    DType dtype = expr.dtype();
    Cell total = sweeps.sum(0, dtype);
    Cell scale = sweeps.sum(1, dtype);
    Datum small = apply(CMPLT, total, Datum.number(dtype, SafeNorm.tiny(dtype)));
    Datum large = apply(CMPEQ, total, Datum.number(dtype, Double.POSITIVE_INFINITY));
    List<Action> again = new ArrayList<>();
    again.add(new Assign(scale, Datum.number(dtype, 1 / SafeNorm.scaleUp(dtype))));
    again.add(
        new Safeguard(
            small, List.of(new Assign(scale, Datum.number(dtype, SafeNorm.scaleUp(dtype))))));
    again.addAll(adding(expr.operand(0), total, entry -> square(apply(MUL, entry, scale))));
    out.addAll(adding(expr.operand(0), total, Totals::square));
    out.add(new Assign(scale, Datum.number(dtype, 1)));
    out.add(new Safeguard(apply(OR, small, large), again));
    out.add(spots.keep(expr, apply(FDIV, apply(SQRT, total), scale)));
  }

  private static Datum square(Datum value) {
    return apply(MUL, value, value);
  }

  private List<Action> adding(Expr matrix, Cell total, UnaryOperator<Datum> term) {
    Map<Area, List<Nests.Point>> byArea = new LinkedHashMap<>();
    for (int entry : Needs.present(matrix).stream().toArray()) {
      Spot spot = spots.of(matrix, entry);
      byArea
          .computeIfAbsent(spot.area(), unused -> new ArrayList<>())
          .add(
              new Nests.Point(matrix.shape().row(entry), matrix.shape().col(entry), spot.offset()));
    }
    List<Action> actions =
        new ArrayList<>(List.of(new Assign(total, Datum.number(total.dtype(), -0.0))));
    byArea.forEach(
        (area, points) ->
            actions.addAll(
                Nests.over(
                    points,
                    at ->
                        List.of(
                            new Assign(
                                total, apply(ADD, total, term.apply(area.at(at.get(0)))))))));
    return actions;
  }
}
