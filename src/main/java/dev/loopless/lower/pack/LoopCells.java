package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.matrix.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How numbers enter and leave a run-time loop: in the vectors that its body stores them in, so that
 * a C compiler can keep each in a register.
 */
final class LoopCells {
  private LoopCells() {}

  static boolean isLoop(Formula formula) {
    return formula instanceof Formula.Call call && call.callee().isLoop();
  }

  /** The stores that fill a loop's inputs, in order. */
  static List<Store> arguments(Formula.Call call, Packs packs, Machine machine) {
    List<List<Scalar>> inputs = new ArrayList<>();
    int start = 0;
    for (Expr input : call.callee().inputs()) {
      inputs.add(call.operands().subList(start, start + input.shape().size()));
      start += input.shape().size();
    }
    return Store.cover(inputs, machine.widest(), packs, machine);
  }

  /** Entries of one result of a loop in vectors. Any other members stay scalars. */
  static Tiling results(List<Scalar> members, Machine machine) {
    Map<Integer, Tile> tiles = new TreeMap<>();
    List<Scalar> scalars = new ArrayList<>();
    for (Scalar member : members) {
      if (!(member.formula() instanceof Formula.Result cell
          && cell.call().formula() instanceof Formula.Call call
          && call.callee().isLoop()
          && member.dtype().isFloat())) {
        scalars.add(member);
        continue;
      }
      int size = call.callee().inputs().get(cell.result()).shape().size();
      // Past the whole vectors, each bit of the size stands for one narrower vector.
      int width = Math.min(machine.widest(), Integer.highestOneBit(size ^ cell.entry()));
      if (width < machine.block()) {
        scalars.add(member);
        continue;
      }
      tiles
          .computeIfAbsent(
              cell.entry() / width * width,
              start ->
                  new Tile.Received(
                      new Lanes(width), new Formula.Result(cell.call(), cell.result(), start)))
          .members()
          .set(cell.entry() % width, member, false);
    }
    return new Tiling(List.copyOf(tiles.values()), scalars);
  }
}
