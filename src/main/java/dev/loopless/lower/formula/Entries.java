package dev.loopless.lower.formula;

import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A matrix of scalars. */
public final class Entries {
  private final Shape shape;
  private final Scalar[] scalars;

  /** Gives the scalar at a place. */
  public interface Source {
    Scalar at(int row, int col);
  }

  /** The upper triangle comes first, so a scalar that is also its mirror image is placed there. */
  public Entries(Shape shape, Source source) {
    this.shape = shape;
    scalars = new Scalar[shape.size()];
    for (int col = 0; col < shape.cols(); col++) {
      for (int row = 0; row < Math.min(col + 1, shape.rows()); row++) {
        set(row, col, source.at(row, col));
      }
    }
    for (int col = 0; col < shape.cols(); col++) {
      for (int row = col + 1; row < shape.rows(); row++) {
        set(row, col, source.at(row, col));
      }
    }
  }

  public Shape shape() {
    return shape;
  }

  public Scalar get(int entry) {
    return scalars[entry];
  }

  public Scalar get(int row, int col) {
    return scalars[shape.entry(row, col)];
  }

  /** The scalar that broadcasting puts at a place of a larger matrix. */
  public Scalar broadcast(int row, int col) {
    return get(shape.rows() == 1 ? 0 : row, shape.cols() == 1 ? 0 : col);
  }

  /** For the working copy of a factorization. */
  public void set(int row, int col, Scalar scalar) {
    scalars[shape.entry(row, col)] = scalar;
  }

  public List<Scalar> present() {
    List<Scalar> present = new ArrayList<>();
    for (Scalar scalar : scalars) {
      if (!scalar.isAbsent()) {
        present.add(scalar);
      }
    }
    return present;
  }

  /** For each row, the columns whose entry is not a structural zero. */
  public int[][] presentInRows() {
    return presentInLines(shape.rows(), 1, shape.cols(), shape.rows());
  }

  public int[][] presentInColumns() {
    return presentInLines(shape.cols(), shape.rows(), shape.rows(), 1);
  }

  private int[][] presentInLines(int lines, int lineStride, int length, int stride) {
    int[][] present = new int[lines][];
    int[] found = new int[length];
    for (int line = 0; line < lines; line++) {
      int count = 0;
      for (int k = 0; k < length; k++) {
        if (!scalars[line * lineStride + k * stride].isAbsent()) {
          found[count++] = k;
        }
      }
      present[line] = Arrays.copyOf(found, count);
    }
    return present;
  }

  public Entries transposed() {
    Shape flipped = shape.transposed();
    return new Entries(flipped, (row, col) -> get(flipped.mirror(flipped.entry(row, col))));
  }

  public Entries copy() {
    return new Entries(shape, this::get);
  }
}
