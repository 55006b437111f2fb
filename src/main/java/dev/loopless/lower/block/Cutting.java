package dev.loopless.lower.block;

import dev.loopless.lower.block.Cut.Slice;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Pattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Cuts a matrix into blocks, with lanes along its columns. Columns are taken in strips of one
 * width, and each strip is cut into as few blocks as fit into the registers. The cheapest width
 * wins.
 *
 * <p>Costs are times, in tenths of what a multiply-add takes in a stream of them.
 */
final class Cutting {
  /** Which terms a product has. */
  record Factors(Pattern left, Pattern right) {}

  /** The blocks, and what they cost. */
  record Choice(List<Cut> cuts, long cost) {}

  static final int MULTIPLY_ADD = 10;

  /** Cores load about as many vectors as they multiply. A load also takes a little by itself. */
  private static final int LOAD = 1;

  /** A total waits for its last term as long as this many other multiply-adds take. */
  private static final int IN_FLIGHT = 9;

  /** Of a multiply-add that only some lanes take part in, with the gathering of its operand. */
  private static final int MASKED = 50;

  /** Of a call, and of the wait for a block's last terms. */
  private static final int CALL = 200;

  /** Of a vector that is stored transposed, if its strip is no whole number of vectors wide. */
  private static final int RAGGED_TRANSPOSE = 40;

  /** A block with code of its own costs one part in so many more, for fetching that code. */
  private static final int FRESH_CODE = 12;

  private final Machine machine;
  private final Pattern wanted;
  private final List<Factors> products;
  private final boolean transposes;
  private final List<Run> panels;

  private Cutting(Machine machine, Pattern wanted, List<Factors> products, boolean transposes) {
    this.machine = machine;
    this.wanted = wanted;
    this.products = products;
    this.transposes = transposes;
    BitSet rows = new BitSet();
    rows.set(0, wanted.shape().rows());
    panels = Run.cover(rows, machine);
  }

  /**
   * The cheapest blocks for a matrix with at least a narrowest vector of rows.
   *
   * @param transposes whether the blocks turn rows into columns as they load or store
   */
  static Choice of(Machine machine, Pattern wanted, List<Factors> products, boolean transposes) {
    Cutting cutting = new Cutting(machine, wanted, products, transposes);
    Choice best = cutting.inStrips(Math.min(machine.widest(), machine.target().registers() - 2));
    int most = Math.min(wanted.shape().cols(), machine.target().registers() / 2 + 4);
    for (int cols = 2; cols <= most && !products.isEmpty(); cols++) {
      Choice other = cutting.inStrips(cols);
      best = other.cost < best.cost ? other : best;
    }
    return best;
  }

  private Choice inStrips(int width) {
    List<Cut> cuts = new ArrayList<>();
    for (int from = 0; from < wanted.shape().cols(); from += width) {
      for (Cut cut : strip(from, Math.min(from + width, wanted.shape().cols()))) {
        // The tip of a triangle has too few totals to keep a core busy, so it joins the next block.
        if (cuts.size() == 1 && cuts.get(0).slices().size() < IN_FLIGHT - 1) {
          Cut both =
              new Cut(Stream.concat(cuts.get(0).slices().stream(), cut.slices().stream()).toList());
          if (both.registers() <= machine.target().registers()) {
            cuts.set(0, both);
            continue;
          }
        }
        cuts.add(cut);
      }
    }
    long cost = 0;
    Set<Cut> seen = new HashSet<>();
    for (Cut cut : cuts) {
      long own = CALL + products.stream().mapToLong(factors -> cost(cut, factors)).sum();
      cost += own + (seen.add(cut.closedUp()) ? own / FRESH_CODE : 0);
      if (transposes && width % machine.widest() != 0) {
        cost +=
            (long) cut.slices().size() * RAGGED_TRANSPOSE * (width % machine.block() == 0 ? 1 : 2);
      }
    }
    return new Choice(cuts, cost);
  }

  /** The blocks of some columns, about equally tall. */
  private List<Cut> strip(int from, int to) {
    List<List<Slice>> rows = new ArrayList<>();
    for (Run panel : panels) {
      List<Slice> row = new ArrayList<>();
      for (int col = from; col < to; col++) {
        if (isWanted(panel, col)) {
          row.add(new Slice(panel, col));
        }
      }
      if (!row.isEmpty()) {
        rows.add(row);
      }
    }
    int tallest = 1;
    while ((tallest + 1) * (to - from) + Math.min(tallest + 1, to - from)
        < machine.target().registers()) {
      tallest++;
    }
    List<Cut> cuts = new ArrayList<>();
    for (int left = (rows.size() + tallest - 1) / tallest, top = 0; left > 0; left--) {
      int bottom = top + (rows.size() - top + left - 1) / left;
      cuts.add(new Cut(rows.subList(top, bottom).stream().flatMap(List::stream).toList()));
      top = bottom;
    }
    return cuts;
  }

  /** Rows that a panel shares with the one before are that one's to compute. */
  private boolean isWanted(Run panel, int col) {
    int index = panels.indexOf(panel);
    int top = index == 0 ? 0 : panels.get(index - 1).end();
    for (int row = top; row < panel.end(); row++) {
      if (wanted.has(row, col)) {
        return true;
      }
    }
    return false;
  }

  private long cost(Cut cut, Factors factors) {
    int loads = cut.panels().size() + cut.cols().length;
    int terms = factors.left.shape().cols();
    if (factors.left.isDense() && factors.right.isDense()) {
      return terms * termCost(cut.slices().size() * MULTIPLY_ADD, loads);
    }
    long cost = 0;
    for (int term = 0; term < terms; term++) {
      int arithmetic = 0;
      for (Slice slice : cut.slices()) {
        int lanes = factors.right.has(term, slice.col()) ? lanes(factors, slice.panel(), term) : 0;
        arithmetic += lanes == 0 ? 0 : lanes == slice.panel().width() ? MULTIPLY_ADD : MASKED;
      }
      cost += arithmetic == 0 ? 0 : termCost(arithmetic, loads);
    }
    return cost;
  }

  private static int lanes(Factors factors, Run panel, int term) {
    int lanes = 0;
    for (int row = panel.start(); row < panel.end(); row++) {
      lanes += factors.left.has(row, term) ? 1 : 0;
    }
    return lanes;
  }

  private static long termCost(int arithmetic, int loads) {
    return Math.max(arithmetic, MULTIPLY_ADD * Math.max(loads, IN_FLIGHT)) + (long) LOAD * loads;
  }
}
