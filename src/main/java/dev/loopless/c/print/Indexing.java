package dev.loopless.c.print;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op;

/** Where in its C array a cell of some memory lies. */
@FunctionalInterface
interface Indexing {
  Indexing CONTIGUOUS = (memory, cell) -> Integer.toString(cell);

  String index(Node memory, int cell);

  /** The first buffers are cut into rows of a width, which lie a variable's value apart. */
  static Indexing strided(int buffers, int width, String stride) {
    return (memory, cell) -> {
      if (!(memory.op() instanceof Op.Buffer buffer) || buffer.slot() >= buffers || cell < width) {
        return CONTIGUOUS.index(memory, cell);
      }
      return cell / width + " * " + stride + (cell % width == 0 ? "" : " + " + cell % width);
    };
  }
}
