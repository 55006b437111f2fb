package dev.loopless.matrix.print;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.print.Text.Level;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints entries in brackets, as rows of blocks that are as large as may be: {@code [A b; c]}. */
final class Literal {
  private static final int LINE = 72;

  /** This many zeros in a row are shorter written out. */
  private static final int FEW = 5;

  /** A slice, or structural zeros. */
  private record Block(@Nullable Submatrix slice, Shape size) {}

  private final DType dtype;
  private final Shape shape;
  private final IntFunction<Entry> entries;
  private final List<List<Block>> bands = new ArrayList<>();

  Literal(DType dtype, Shape shape, IntFunction<Entry> entries) {
    this.dtype = dtype;
    this.shape = shape;
    this.entries = entries;
    for (int top = 0; top < shape.rows(); ) {
      int height = shape.rows() - top;
      List<Block> band = band(top, height);
      while (lowest(band) < height) {
        height = lowest(band);
        band = band(top, height);
      }
      bands.add(band);
      top += height;
    }
  }

  Text print(Bindings bindings) {
    List<Block> blocks = bands.stream().flatMap(List::stream).toList();
    Set<Expr> seen = new HashSet<>();
    for (Block block : blocks) {
      if (block.slice != null && !isNumber(block) && !seen.add(block.slice.matrix())) {
        bindings.name(block.slice.matrix());
      }
    }
    if (blocks.size() == 1) {
      return print(blocks.get(0), bindings);
    }
    List<String> rows = new ArrayList<>();
    for (List<Block> band : bands) {
      Level needed = band.size() == 1 ? Level.COMPARISON : Level.PREFIX;
      rows.add(
          Text.join(" ", band.stream().map(block -> print(block, bindings).at(needed)).toList()));
    }
    boolean list = shape.cols() == 1 && blocks.size() == shape.rows();
    String line = Text.join(list ? ", " : "; ", rows);
    return Text.atom(
        "["
            + (line.length() <= LINE || rows.size() == 1
                ? line
                : "\n    " + Text.join(list ? ",\n    " : "\n    ", rows) + "\n")
            + "]");
  }

  private Text print(Block block, Bindings bindings) {
    Submatrix slice = block.slice;
    if (slice == null) {
      return block.size.isScalar()
          ? Text.atom(dtype == DType.BOOL ? "false" : "0")
          : NamedMatrices.zeros(dtype, block.size);
    } else if (slice.matrix().op() instanceof Op.Constant constant) {
      return Text.number(dtype, constant.values().get(slice.corner().index()));
    }
    return slice.print(bindings.text(slice.matrix()), block.size);
  }

  private static boolean isNumber(Block block) {
    return block.slice != null && block.slice.matrix().op() instanceof Op.Constant;
  }

  private List<Block> band(int top, int height) {
    List<Block> band = new ArrayList<>();
    for (int col = 0; col < shape.cols(); col += band.get(band.size() - 1).size.cols()) {
      band.add(block(top, col, band.isEmpty() ? height : band.get(band.size() - 1).size.rows()));
    }
    return band;
  }

  private static int lowest(List<Block> band) {
    return band.get(band.size() - 1).size.rows();
  }

  /** The tallest block at a place, within a height, and then the widest. */
  private Block block(int top, int left, int height) {
    Entry corner = entries.apply(shape.entry(top, left));
    if (!corner.isPresent()) {
      Block zeros = grow(null, top, left, height);
      boolean few = zeros.size.size() <= FEW && zeros.size.rows() == 1;
      return few ? new Block(null, Shape.SCALAR) : zeros;
    } else if (corner.matrix().op() instanceof Op.Constant) {
      return new Block(new Submatrix(corner, false), Shape.SCALAR);
    }
    Block straight = grow(new Submatrix(corner, false), top, left, height);
    Block turned = grow(new Submatrix(corner, true), top, left, height);
    int taller = turned.size.rows() - straight.size.rows();
    return taller > 0 || (taller == 0 && turned.size.cols() > straight.size.cols())
        ? turned
        : straight;
  }

  private Block grow(@Nullable Submatrix slice, int top, int left, int height) {
    int rows =
        (int) IntStream.range(0, height).takeWhile(row -> fits(slice, top, left, row, 0)).count();
    long cols =
        IntStream.range(0, shape.cols() - left)
            .takeWhile(
                col -> IntStream.range(0, rows).allMatch(row -> fits(slice, top, left, row, col)))
            .count();
    return new Block(slice, new Shape(rows, (int) cols));
  }

  private boolean fits(@Nullable Submatrix slice, int top, int left, int row, int col) {
    Entry wanted = entries.apply(shape.entry(top + row, left + col));
    if (slice == null) {
      return !wanted.isPresent();
    }
    Entry offered = slice.at(row, col);
    return offered != null && (wanted.isPresent() ? wanted.equals(offered) : !offered.isPresent());
  }
}
