package dev.loopless.lower.roll;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.uir.rolled.Counter.COLUMN;
import static dev.loopless.uir.rolled.Counter.ROW;
import static dev.loopless.uir.rolled.Counter.TERM;
import static dev.loopless.uir.rolled.Datum.apply;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Action.Assign;
import dev.loopless.uir.rolled.Action.Dot;
import dev.loopless.uir.rolled.Action.Loop;
import dev.loopless.uir.rolled.Action.Safeguard;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import dev.loopless.uir.rolled.Procedure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The functions that factorize and substitute, one for each size, shared by all the kernels of a
 * file. They work in place, on matrices stored by columns. Both factorizations leave {@code A = L
 * U}: a triangle {@code L} without its diagonal of ones, and above it {@code U}.
 */
final class Solvers {
  private static final Offset ZERO = Offset.of(0);
  private static final Offset I = ROW.times(1);
  private static final Offset J = COLUMN.times(1);
  private static final Offset K = TERM.times(1);

  private final Target target;
  private final DType dtype;
  private final Cell sum;
  private final Map<String, UirFunction> made = new HashMap<>();

  Solvers(Target target, DType dtype) {
    this.target = target;
    this.dtype = dtype;
    sum = Area.variable("sum", dtype).at(0);
  }

  /** {@code (a)}: reads the upper triangle. A pivot that is not positive makes all later NaN. */
  UirFunction cholesky(int n) {
    Area a = Area.parameter("a", dtype, n * n);
    Cell pivot = at(a, n, J, J);
    List<Action> entry =
        List.of(
            new Assign(sum, at(a, n, I, J)),
            new Dot(sum, true, ZERO, I, at(a, n, I, K), at(a, n, K, J)),
            // On the diagonal the second of these stores replaces the first.
            new Assign(at(a, n, J, I), apply(FDIV, sum, at(a, n, I, I))),
            new Assign(at(a, n, I, J), sum));
    List<Action> column =
        List.of(
            new Loop(ROW, ZERO, J.plus(1), entry),
            new Safeguard(
                apply(NOT, apply(CMPLT, number(0), pivot)),
                List.of(new Assign(pivot, number(Double.NaN)))));
    return function(
        "cholesky",
        n,
        List.of(a),
        List.of(Role.STATE),
        new Loop(COLUMN, ZERO, Offset.of(n), column));
  }

  /** {@code (a, swaps)}: row j changed places with row {@code swaps[j]}, for each j in turn. */
  UirFunction lu(int n) {
    Area a = Area.parameter("a", dtype, n * n);
    Area swaps = Area.parameter("swaps", DType.I32, n);
    Cell best = Area.variable("best", DType.I32).at(0);
    Offset bestRow = ZERO.plus(1, best);
    Cell pivot = at(a, n, J, J);
    Offset end = Offset.of(n);
    Datum larger = apply(CMPLT, apply(ABS, at(a, n, bestRow, J)), apply(ABS, at(a, n, I, J)));
    List<Action> column =
        List.of(
            new Assign(best, COLUMN),
            new Loop(
                ROW,
                J,
                end,
                eliminate(a, n, I, J, new Safeguard(larger, List.of(new Assign(best, ROW))))),
            new Assign(swaps.at(J), best),
            new Loop(ROW, ZERO, end, swap(at(a, n, J, I), at(a, n, bestRow, I))),
            new Loop(ROW, J.plus(1), end, eliminate(a, n, J, I)),
            // A zero pivot has only zeros below it. Dividing those by 1 keeps the determinant at 0.
            new Assign(sum, pivot),
            new Safeguard(apply(CMPEQ, sum, number(0)), List.of(new Assign(sum, number(1)))),
            new Loop(
                ROW,
                J.plus(1),
                end,
                List.of(new Assign(at(a, n, I, J), apply(FDIV, at(a, n, I, J), sum)))));
    return function(
        "lu",
        n,
        List.of(a, swaps),
        List.of(Role.STATE, Role.STATE),
        new Loop(COLUMN, ZERO, end, column));
  }

  /** Takes from an entry what the columns before the current one contribute. */
  private List<Action> eliminate(Area a, int n, Offset row, Offset col, Action... then) {
    List<Action> actions =
        new ArrayList<>(
            List.of(
                new Assign(sum, at(a, n, row, col)),
                new Dot(sum, true, ZERO, J, at(a, n, row, K), at(a, n, K, col)),
                new Assign(at(a, n, row, col), sum)));
    actions.addAll(List.of(then));
    return actions;
  }

  /** {@code (swaps, x)}: does to a vector what {@link #lu} did to the rows. */
  UirFunction permute(int n) {
    Area swaps = Area.parameter("swaps", DType.I32, n);
    Area x = Area.parameter("x", dtype, n);
    Action all = new Loop(ROW, ZERO, Offset.of(n), swap(x.at(I), x.at(ZERO.plus(1, swaps.at(I)))));
    return function("permute", n, List.of(swaps, x), List.of(Role.INPUT, Role.STATE), all);
  }

  /** {@code (a, x)}: {@code x = U \ (L \ x)}. */
  UirFunction substitute(int n) {
    Area a = Area.parameter("a", dtype, n * n);
    Area x = Area.parameter("x", dtype, n);
    Offset up = ROW.times(-1).plus(n - 1);
    List<Action> forward =
        List.of(
            new Assign(sum, x.at(I)),
            new Dot(sum, true, ZERO, I, at(a, n, I, K), x.at(K)),
            new Assign(x.at(I), sum));
    List<Action> backward =
        List.of(
            new Assign(sum, x.at(up)),
            new Dot(sum, true, up.plus(1), Offset.of(n), at(a, n, up, K), x.at(K)),
            new Assign(x.at(up), apply(FDIV, sum, at(a, n, up, up))));
    return function(
        "substitute",
        n,
        List.of(a, x),
        List.of(Role.INPUT, Role.STATE),
        new Loop(ROW, Offset.of(1), Offset.of(n), forward),
        new Loop(ROW, ZERO, Offset.of(n), backward));
  }

  /** {@code (a, x, first)}: solves with a lower triangle. The rows before the first are absent. */
  UirFunction triangular(int n) {
    Area a = Area.parameter("a", dtype, n * n);
    Area x = Area.parameter("x", dtype, n);
    Area first = Area.parameter("first", DType.I32, 1);
    Offset from = ZERO.plus(1, first.at(0));
    List<Action> row =
        List.of(
            new Assign(sum, x.at(I)),
            new Dot(sum, true, from, I, at(a, n, I, K), x.at(K)),
            new Assign(x.at(I), apply(FDIV, sum, at(a, n, I, I))));
    return function(
        "triangular",
        n,
        List.of(a, x, first),
        List.of(Role.INPUT, Role.STATE, Role.VALUE),
        new Loop(ROW, from, Offset.of(n), row));
  }

  private List<Action> swap(Cell one, Cell other) {
    return List.of(new Assign(sum, one), new Assign(one, other), new Assign(other, sum));
  }

  private static Cell at(Area matrix, int n, Offset row, Offset col) {
    return matrix.at(row.plus(col.times(n)));
  }

  private Datum number(double number) {
    return Datum.number(dtype, number);
  }

  private UirFunction function(
      String job, int n, List<Area> parameters, List<Role> roles, Action... body) {
    return made.computeIfAbsent(
        "ll_" + job + n + "_" + dtype,
        name -> Procedure.function(name, target, parameters, roles, List.of(body), List.of()));
  }
}
