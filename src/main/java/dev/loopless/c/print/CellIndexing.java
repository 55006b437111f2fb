package dev.loopless.c.print;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import java.util.function.IntPredicate;

/**
 * Where in its C array a cell of some memory lies.
 *
 * @param strided which slots are cut into rows
 * @param width the cells in a row
 * @param stride the variable that holds the distance between rows
 */
record CellIndexing(IntPredicate strided, int width, String stride) {
  static final CellIndexing CONTIGUOUS = new CellIndexing(slot -> false, 1, "");

  boolean isStrided(Node memory) {
    return memory.op() instanceof Op.Buffer buffer && strided.test(buffer.slot());
  }

  String index(Node memory, int cell) {
    if (!isStrided(memory) || cell < width) {
      return Integer.toString(cell);
    }
    return cell / width + " * " + stride + (cell % width == 0 ? "" : " + " + cell % width);
  }
}
