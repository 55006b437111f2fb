package dev.loopless.lower.block;

import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.List;

/**
 * All that the function of a block does, in terms of its own parameters. Equal blocks share one.
 *
 * @param cut the vectors that it computes, in the small matrix that the work gives
 */
record Block(List<Area> inputs, List<Area> outputs, Cut cut, Work work, List<Write> writes) {
  /** One lane of one of the cut's vectors. */
  record Total(int slice, int lane) {}

  /** A store of one vector, or of one number. */
  record Write(Spot start, List<Total> lanes) {}
}
