package dev.loopless.c.print;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op;

/**
 * Where in its C array a cell of some memory lies.
 *
 * @param strided how many of the first buffers are cut into rows
 * @param width the cells in a row
 * @param stride the variable that holds the distance between rows
 */
record Indexing(int strided, int width, String stride) {
  static final Indexing CONTIGUOUS = new Indexing(0, 1, "");

  boolean isStrided(Node memory) {
    return memory.op() instanceof Op.Buffer buffer && buffer.slot() < strided;
  }

  String index(Node memory, int cell) {
    if (!isStrided(memory) || cell < width) {
      return Integer.toString(cell);
    }
    return cell / width + " * " + stride + (cell % width == 0 ? "" : " + " + cell % width);
  }
}
