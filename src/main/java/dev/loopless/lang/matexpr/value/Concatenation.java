package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins blocks into one matrix, as {@code [A B; C D]} does. */
public final class Concatenation {
  private Concatenation() {}

  public static Value rows(Algebra algebra, List<List<Value>> rows) {
    if (rows.stream().allMatch(row -> row.size() == 1)
        && rows.stream().anyMatch(row -> isList(row.get(0)))) {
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
      width = blocks == null || width >= 0 ? width : width(blocks);
    }
    List<List<Matrix>> grid = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      List<Matrix> blocks = sized.get(i);
      if (blocks == null && width < 0) {
        throw algebra.error("the size of I cannot be told from its neighbours", "write I(n)");
      }
      grid.add(blocks != null ? blocks : blocks(algebra, rows.get(i), width / rows.get(i).size()));
    }
    return join(algebra, grid, grid.isEmpty() ? 1 : width);
  }

  private static boolean isList(Value value) {
    return value instanceof Items items && items.isList();
  }

  /** The blocks of one row, in which each {@code I} is square. */
  private static List<Matrix> blocks(Algebra algebra, List<Value> row, long height) {
    List<Matrix> blocks = new ArrayList<>();
    for (Value value : row) {
      Matrix block =
          value instanceof Scaling scaling
              ? algebra.diagonal(algebra.shape(height, height), scaling.factor())
              : Conversions.matrix(algebra, value, "concatenation");
      if (block.shape().rows() != height) {
        throw algebra.error(
            "cannot put "
                + Matrix.describe(block.shape())
                + " beside "
                + Matrix.describe(blocks.get(blocks.size() - 1).shape())
                + ": their numbers of rows differ");
      }
      blocks.add(block);
    }
    return blocks;
  }

  private static long width(List<Matrix> row) {
    return row.stream().mapToLong(block -> block.shape().cols()).sum();
  }

  private static Matrix join(Algebra algebra, List<List<Matrix>> grid, long width) {
    long height = 0;
    for (List<Matrix> row : grid) {
      if (width(row) != width) {
        throw algebra.error(
            "cannot stack a "
                + row.get(0).shape().rows()
                + "×"
                + width(row)
                + " block with rows of "
                + width
                + (width == 1 ? " column" : " columns"),
            "inside brackets a space parts entries: [a -b] has two, and [a - b] has one");
      }
      height += row.get(0).shape().rows();
    }
    Shape shape = algebra.shape(height, width);
    DType dtype = algebra.common(grid.stream().flatMap(List::stream).toList());
    Cell[] cells = new Cell[shape.size()];
    int top = 0;
    for (List<Matrix> row : grid) {
      int left = 0;
      for (Matrix narrow : row) {
        Matrix block = algebra.cast(narrow, dtype);
        for (int at = 0; at < block.size(); at++) {
          cells[shape.entry(top + block.shape().row(at), left + block.shape().col(at))] =
              block.cell(at);
        }
        left += block.shape().cols();
      }
      top += row.get(0).shape().rows();
    }
    return algebra.table(shape, dtype, at -> cells[at]).newArray();
  }
}
