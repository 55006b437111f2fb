package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Julia's {@code [A B; C D]}, which also stacks lists and finds the size of each {@code I}. */
public final class Brackets {
  private Brackets() {}

  public static Value rows(Algebra algebra, List<List<Value>> rows) {
    if (rows.stream().allMatch(row -> row.size() == 1)
        && rows.stream().anyMatch(row -> row.get(0).isList())) {
      List<Value> all = rows.stream().flatMap(row -> row.get(0).items(algebra).stream()).toList();
      algebra.steps().take(all.size());
      return Conversions.collect(algebra, all, algebra.shape(all.size(), 1));
    }
    List<@Nullable List<Matrix>> sized = new ArrayList<>();
    long width = -1;
    for (List<Value> row : rows) {
      Matrix guide =
          row.stream()
              .filter(block -> !(block instanceof Scaling))
              .map(block -> Conversions.matrix(algebra, block, "concatenation"))
              .findFirst()
              .orElse(null);
      List<Matrix> blocks = guide == null ? null : blocks(algebra, row, guide.shape().rows());
      sized.add(blocks);
      width = blocks == null || width >= 0 ? width : Concatenation.width(blocks);
    }
    List<List<Matrix>> grid = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      List<Matrix> blocks = sized.get(i);
      if (blocks == null && width < 0) {
        throw algebra.error("the size of I cannot be told from its neighbours", "write I(n)");
      }
      grid.add(blocks != null ? blocks : blocks(algebra, rows.get(i), width / rows.get(i).size()));
    }
    return Concatenation.join(algebra, grid, grid.isEmpty() ? 1 : width);
  }

  /** The blocks of one row, in which each {@code I} is square. */
  private static List<Matrix> blocks(Algebra algebra, List<Value> row, long height) {
    return row.stream()
        .map(
            value ->
                value instanceof Scaling scaling
                    ? algebra.diagonal(algebra.shape(height, height), scaling.factor())
                    : Conversions.matrix(algebra, value, "concatenation"))
        .toList();
  }
}
