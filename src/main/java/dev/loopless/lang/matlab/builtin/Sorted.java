package dev.loopless.lang.matlab.builtin;

import static dev.loopless.scalar.ScalarOp.CMPLE;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.SortingNetwork;
import dev.loopless.front.value.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a table whose rows have been put in order. NaN is the greatest number, and the two
 * zeros are equal.
 *
 * @param order where each row came from, counting from 1
 */
record Sorted(List<Formula> columns, Formula order) {
  /**
   * @param keys the columns that decide, counting from 1. A negative one descends.
   * @param isStable whether equal rows must keep their order, which costs more
   */
  static Sorted of(List<Formula> columns, List<Integer> keys, boolean isStable) {
    Formula any = columns.get(0);
    int n = any.size();
    List<Formula[]> rows = new ArrayList<>();
    List<Formula> plain =
        columns.stream().map(column -> column.of(any.algebra().plain(column.matrix()))).toList();
    for (int row = 0; row < n; row++) {
      int at = row;
      rows.add(
          Stream.concat(
                  plain.stream().map(column -> column.entry(at)),
                  Stream.of(any.of(Matrix.integer(at + 1))))
              .toArray(Formula[]::new));
    }
    if (plain.stream().allMatch(column -> column.matrix().isConstant())) {
      rows.sort(
          (a, b) ->
              (int)
                  (precedes(b, a, keys, false).matrix().cell(0).bits()
                      - precedes(a, b, keys, false).matrix().cell(0).bits()));
    } else {
      SortingNetwork.run(
          n,
          (earlier, later) -> {
            Formula[] a = rows.get(earlier);
            Formula[] b = rows.get(later);
            Formula swaps = precedes(b, a, keys, isStable);
            for (int column = 0; column < a.length; column++) {
              Formula first = swaps.choose(b[column], a[column]);
              b[column] = swaps.choose(a[column], b[column]);
              a[column] = first;
            }
          });
    }
    IntFunction<Formula> gathered = column -> any.column(n, row -> rows.get(row)[column]);
    return new Sorted(
        IntStream.range(0, columns.size()).mapToObj(gathered).toList(),
        gathered.apply(columns.size()).floats());
  }

  private static Formula precedes(
      Formula[] a, Formula[] b, List<Integer> keys, boolean breaksTies) {
    Formula onTie =
        breaksTies ? a[a.length - 1].below(b[b.length - 1]) : a[0].of(Matrix.bool(false));
    for (int at = keys.size() - 1; at >= 0; at--) {
      int key = keys.get(at);
      Formula x = (key > 0 ? a : b)[Math.abs(key) - 1];
      Formula y = (key > 0 ? b : a)[Math.abs(key) - 1];
      onTie = onTie.and(precedes(y, x).not()).or(precedes(x, y));
    }
    return onTie;
  }

  static Formula precedes(Formula a, Formula b) {
    return a.isNaN().not().and(b.apply(CMPLE, a).not());
  }
}
