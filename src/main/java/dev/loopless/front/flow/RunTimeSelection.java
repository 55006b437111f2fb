package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.front.value.Selector;
import dev.loopless.front.value.Soundness;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Where some rows and columns meet, of which only run time knows some. Constants are read from a
 * table. Anything else is chosen among its candidates, so derivatives and zeros follow as they do
 * through any choice.
 *
 * @param grid the array as the indices see it: one column, if there is only one index
 */
public record RunTimeSelection(
    Shape grid, RunTimeIndex rows, RunTimeIndex cols, @Override Shape shape) implements Selector {
  /** Up to so many constants are chosen among, which vectors do without leaving their registers. */
  private static final int MOST_CHOSEN_CONSTANTS = 4;

  @Override
  public boolean isSingle() {
    return rows.isSingle() && cols.isSingle();
  }

  @Override
  public IntStream candidates() {
    return IntStream.range(0, shape.size()).flatMap(this::candidates);
  }

  /** One of its entries. */
  public RunTimeSelection single(int at) {
    return new RunTimeSelection(
        grid, rows.single(at % rows.size()), cols.single(at / rows.size()), Shape.SCALAR);
  }

  private IntStream candidates(int at) {
    return cols.candidates(at / rows.size())
        .flatMap(col -> rows.candidates(at % rows.size()).map(row -> grid.entry(row, col)));
  }

  @Override
  public Matrix read(Algebra algebra, Matrix array) {
    Matrix matrix = algebra.plain(array);
    Matrix block;
    if (shape.size() == 0) {
      block = algebra.zeros(matrix.dtype(), shape);
    } else if (matrix.isConstant() && rows.width() * cols.width() > MOST_CHOSEN_CONSTANTS) {
      block = algebra.node(algebra.lookupIn(matrix), offsets(algebra));
    } else {
      block = chosen(algebra, matrix);
    }
    block = ifSound(algebra, block);
    return isSingle() ? block.entry(0) : algebra.reshape(block, shape).newArray();
  }

  private Matrix ifSound(Algebra algebra, Matrix entries) {
    Soundness soundness = algebra.soundness();
    return soundness.spoiledUnless(soundness.ofAll(rows.positions(), cols.positions()), entries);
  }

  private Matrix offsets(Algebra algebra) {
    Matrix height = Matrix.integer(grid.rows());
    Matrix down = algebra.reshape(rows.positions(), new Shape(rows.size(), 1));
    Matrix across = algebra.reshape(cols.positions(), new Shape(1, cols.size()));
    return algebra.map(
        ADD,
        down,
        algebra.map(SUB, algebra.map(MUL, across, height), Matrix.integer(grid.rows() + 1L)));
  }

  /** Chooses whole columns first, and then whole rows of those. */
  private Matrix chosen(Algebra algebra, Matrix matrix) {
    int[] wanted =
        IntStream.range(0, rows.size()).flatMap(rows::candidates).distinct().sorted().toArray();
    List<Matrix> columns = new ArrayList<>();
    for (int at = 0; at < cols.size(); at++) {
      columns.add(
          (Matrix)
              cols.choose(
                  algebra,
                  at,
                  col ->
                      algebra.pick(
                          new Shape(wanted.length, 1), matrix, k -> grid.entry(wanted[k], col))));
    }
    List<Matrix> lines = new ArrayList<>();
    for (int at = 0; at < rows.size(); at++) {
      lines.add(
          (Matrix)
              rows.choose(
                  algebra,
                  at,
                  row ->
                      algebra.table(
                          new Shape(cols.size(), 1),
                          matrix.dtype(),
                          k -> columns.get(k).cell(Arrays.binarySearch(wanted, row)))));
    }
    Shape block = new Shape(rows.size(), cols.size());
    return algebra.table(block, matrix.dtype(), at -> lines.get(block.row(at)).cell(block.col(at)));
  }

  @Override
  public Matrix write(Algebra algebra, Matrix matrix, IntFunction<Cell> cell) {
    Matrix result = matrix;
    for (int at = 0; at < shape.size(); at++) {
      int[] targets = candidates(at).toArray();
      int row = at % rows.size();
      int col = at / rows.size();
      Selection all = new Selection(new Shape(targets.length, 1), k -> targets[k], false);
      Matrix hit =
          algebra.table(
              all.shape(),
              DType.BOOL,
              k ->
                  both(
                          algebra,
                          rows.isAt(algebra, row, grid.row(targets[k])),
                          cols.isAt(algebra, col, grid.col(targets[k])))
                      .cell(0));
      Matrix after =
          algebra.map(
              WHERE, hit, Matrix.scalar(matrix.dtype(), cell.apply(at)), all.read(algebra, result));
      result = all.write(algebra, result, ifSound(algebra, after)::cell);
    }
    return result;
  }

  private static Matrix both(Algebra algebra, Matrix a, Matrix b) {
    return a.isConstant() ? b : b.isConstant() ? a : algebra.map(AND, a, b);
  }
}
