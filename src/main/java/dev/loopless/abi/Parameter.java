package dev.loopless.abi;

import dev.loopless.matrix.Aggregate;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.uir.UirFunction.Role;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An argument or a result. Its matrix has <em>entries</em>, and the array that holds them has
 * <em>cells</em>: a packed symmetric 3×3 matrix has nine entries in six cells.
 *
 * @param name as the user wrote it, which need not be valid in C
 * @param pattern its shape, and the entries that are not structural zeros
 * @param owner the struct that it is a field of
 */
public record Parameter(
    String name,
    Role role,
    DType dtype,
    Pattern pattern,
    Structure structure,
    Storage storage,
    @Nullable Aggregate owner) {
  /** One that is in no struct. */
  public Parameter(
      String name, Role role, DType dtype, Pattern pattern, Structure structure, Storage storage) {
    this(name, role, dtype, pattern, structure, storage, null);
  }

  public Shape shape() {
    return pattern.shape();
  }

  /** The number of cells. */
  public int size() {
    int rows = shape().rows();
    return switch (storage) {
      case COLUMNS, ROWS -> shape().size();
      case DIAGONAL -> rows;
      case UPPER, LOWER -> rows * (rows + 1) / 2;
      case SPARSE -> pattern.count();
    };
  }

  /** The cell of an entry, counting from 0, or -1 if it is not stored. */
  public int cell(int row, int col) {
    return switch (storage) {
      case COLUMNS -> row + col * shape().rows();
      case ROWS -> row * shape().cols() + col;
      case DIAGONAL -> row == col ? row : -1;
      case UPPER -> row <= col ? row + col * (col + 1) / 2 : -1;
      case LOWER -> row >= col ? row + col * (2 * shape().rows() - col - 1) / 2 : -1;
      case SPARSE -> pattern.rank(shape().entry(row, col));
    };
  }

  /** The same for an entry that is numbered by columns. */
  public int cell(int entry) {
    return cell(shape().row(entry), shape().col(entry));
  }

  /** Of a sparse matrix: the first cell of each column, and then the number of cells. */
  public int[] columnStarts() {
    int[] starts = new int[shape().cols() + 1];
    presentEntries().forEach(entry -> starts[shape().col(entry) + 1]++);
    Arrays.parallelPrefix(starts, Integer::sum);
    return starts;
  }

  /** Of a sparse matrix: the row of each cell. */
  public int[] rowIndices() {
    return presentEntries().map(shape()::row).toArray();
  }

  private IntStream presentEntries() {
    return IntStream.range(0, shape().size()).filter(pattern::has);
  }

  /** The array that holds a matrix. */
  public long[] pack(Values matrix) {
    long[] cells = new long[size()];
    for (int entry = 0; entry < shape().size(); entry++) {
      if (cell(entry) >= 0) {
        cells[cell(entry)] = matrix.get(entry);
      }
    }
    return cells;
  }

  /** The matrix that an array holds. An entry without a cell is mirrored or zero. */
  public Values unpack(long[] cells) {
    return new Values(
        shape(),
        dtype,
        entry -> {
          boolean mirrored = cell(entry) < 0 && structure == Structure.SYMMETRIC;
          int cell = cell(mirrored ? shape().mirror(entry) : entry);
          return cell < 0 ? 0 : cells[cell];
        });
  }
}
