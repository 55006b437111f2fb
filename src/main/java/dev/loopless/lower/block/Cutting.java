package dev.loopless.lower.block;

import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Pattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts a matrix into blocks, with lanes along its columns. Columns are taken in strips of one
 * width, and each strip is cut into as few blocks as fit into the registers. The cheapest width
 * wins.
 *
 * <p>Costs are times, in tenths of what a multiply-add takes in a stream of them.
 */
final class Cutting {
  /**
   * Which terms a product has.
   *
   * @param hasRightRows whether a vector can be loaded from a row of the right factor
   */
  record Factors(Pattern left, Pattern right, boolean hasRightRows) {}

  /** The blocks, and what they cost. */
  record Choice(List<Cut> cuts, long cost) {
    Choice or(Choice other) {
      return other.cost < cost ? other : this;
    }
  }

  static final int MULTIPLY_ADD = 10;

  /** What a load adds to a stream of multiply-adds. */
  private static final int LOAD = 3;

  /** Of a load in a stream of them, of which some straddle two lines of the cache. */
  private static final int LOAD_ALONE = 15;

  private static final int SHUFFLE = 15;

  /** A total waits for its last term as long as this many other multiply-adds take. */
  private static final int IN_FLIGHT = 9;

  /** Of a multiply-add that only some lanes take part in, with the gathering of its operand. */
  private static final int MASKED = 50;

  /** Of a call, and of the wait for a block's last terms. */
  private static final int CALL = 200;

  /** Of a vector that is stored transposed, if its strip is no whole number of vectors wide. */
  private static final int RAGGED_TRANSPOSE = 40;

  /** Of storing one more column from a vector that holds several. */
  private static final int UNFOLDING = 20;

  /** A block with code of its own costs one part in so many more, for fetching that code. */
  private static final int FRESH_CODE = 12;

  private final Machine machine;
  private final Pattern wanted;
  private final List<Factors> products;
  private final boolean transposes;

  /** The rows of each vector of a column. */
  private final List<Run> panels;

  /** How many rows are left below the last whole vector. */
  private final int foot;

  private Cutting(Machine machine, Pattern wanted, List<Factors> products, boolean transposes) {
    this.machine = machine;
    this.wanted = wanted;
    this.products = products;
    this.transposes = transposes;
    BitSet rows = new BitSet();
    rows.set(0, wanted.shape().rows());
    panels = Run.cover(rows, machine);
    foot = wanted.shape().rows() - (panels.size() == 1 ? 0 : panels.get(panels.size() - 2).end());
  }

  /**
   * The cheapest blocks for a matrix with at least a narrowest vector of rows.
   *
   * @param transposes whether the blocks turn rows into columns as they load or store
   */
  static Choice of(Machine machine, Pattern wanted, List<Factors> products, boolean transposes) {
    Cutting cutting = new Cutting(machine, wanted, products, transposes);
    int registers = machine.target().registers();
    Choice best = cutting.inStrips(strips(wanted, machine.widest(), 1), /* foldsFoot= */ false);
    boolean mayFold =
        2 * cutting.foot <= machine.widest() && products.stream().allMatch(Factors::hasRightRows);
    Set<List<Run>> tried = new HashSet<>();
    for (int width = 2; width <= registers / 2 + 4 && !products.isEmpty(); width++) {
      for (int narrowest : List.of(1, width / 2 + 1)) {
        List<Run> strips = strips(wanted, width, narrowest);
        if (tried.add(strips)) {
          best = best.or(cutting.inStrips(strips, /* foldsFoot= */ false));
          best = mayFold ? best.or(cutting.inStrips(strips, /* foldsFoot= */ true)) : best;
        }
      }
    }
    return best;
  }

  /** Columns that would make too narrow a strip join the one before. */
  private static List<Run> strips(Pattern wanted, int width, int narrowest) {
    List<Run> strips = new ArrayList<>();
    for (int from = 0, cols = wanted.shape().cols(); from < cols; ) {
      int own = cols - from - width < narrowest ? cols - from : width;
      strips.add(new Run(from, own));
      from += own;
    }
    return strips;
  }

  /** A foot that is <em>folded</em> has the rows of several columns in each of its vectors. */
  private Choice inStrips(List<Run> strips, boolean foldsFoot) {
    List<Cut> cuts = new ArrayList<>();
    for (Run strip : strips) {
      for (Cut cut : blocks(bands(strip, foldsFoot))) {
        // Too few totals, as at the tip of a triangle, do not keep a core busy.
        Cut last = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
        if (last != null && Math.min(last.slices().size(), cut.slices().size()) < IN_FLIGHT - 1) {
          Cut both = joined(List.of(last.slices(), cut.slices()));
          if (fits(both) && cost(both) < cost(last) + cost(cut)) {
            cuts.set(cuts.size() - 1, both);
            continue;
          }
        }
        cuts.add(cut);
      }
    }
    return new Choice(cuts, cost(cuts, strips.get(0).width()));
  }

  /** Of all blocks, cut from strips of a width. */
  private long cost(List<Cut> cuts, int width) {
    long cost = 0;
    Set<Cut> seen = new HashSet<>();
    for (Cut cut : cuts) {
      long own = cost(cut);
      // A band that is too wide for the registers spills.
      cost += fits(cut) || products.isEmpty() ? 0 : own;
      cost += own + (seen.add(cut.closedUp()) ? own / FRESH_CODE : 0);
      for (Slice slice : cut.slices()) {
        cost += (slice.cols().width() - 1L) * UNFOLDING;
      }
      if (transposes && width % machine.widest() != 0) {
        cost +=
            (long) cut.slices().size() * RAGGED_TRANSPOSE * (width % machine.block() == 0 ? 1 : 2);
      }
    }
    return cost;
  }

  /** The wanted slices of some columns, panel by panel. */
  private List<List<Slice>> bands(Run strip, boolean foldsFoot) {
    List<List<Slice>> bands = new ArrayList<>();
    int top = 0;
    for (Run panel : panels) {
      Run rows = panel;
      int group = 1;
      if (foldsFoot && panel.end() == wanted.shape().rows()) {
        int height = Integer.highestOneBit(2 * foot - 1);
        int cols = Math.min(machine.widest() / height, Integer.highestOneBit(strip.width()));
        if (cols >= machine.block()) {
          rows = new Run(panel.end() - height, height);
          group = cols;
        }
      }
      List<Slice> band = new ArrayList<>();
      for (int col = strip.start(); col < strip.end(); col += group) {
        Run cols = new Run(Math.min(col, strip.end() - group), group);
        if (isWanted(top, panel.end(), col, cols.end())) {
          band.add(new Slice(rows, cols));
        }
      }
      if (!band.isEmpty()) {
        bands.add(band);
      }
      top = panel.end();
    }
    return bands;
  }

  private boolean isWanted(int top, int bottom, int from, int to) {
    for (int col = from; col < to; col++) {
      for (int row = top; row < bottom; row++) {
        if (wanted.has(row, col)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The fewest blocks of about equally many bands that fit into the registers. */
  private List<Cut> blocks(List<List<Slice>> bands) {
    int slices = bands.stream().mapToInt(List::size).sum();
    for (int count = 1 + slices / machine.target().registers(); count < bands.size(); count++) {
      List<Cut> cuts = new ArrayList<>();
      for (int left = count, top = 0; left > 0; left--) {
        int bottom = top + (bands.size() - top) / left;
        cuts.add(joined(bands.subList(top, bottom)));
        top = bottom;
      }
      if (cuts.stream().allMatch(this::fits)) {
        return cuts;
      }
    }
    return bands.stream().map(Cut::new).toList();
  }

  private static Cut joined(List<List<Slice>> parts) {
    return new Cut(parts.stream().flatMap(List::stream).toList());
  }

  private boolean fits(Cut cut) {
    return cut.registers() <= machine.target().registers();
  }

  private long cost(Cut cut) {
    return CALL + products.stream().mapToLong(factors -> cost(cut, factors)).sum();
  }

  private long cost(Cut cut, Factors factors) {
    int loads = cut.leftVectors() + cut.rightVectors();
    // Several rows are spread over several columns' lanes by a shuffle.
    boolean spreads =
        cut.slices().stream().anyMatch(each -> each.rows().width() > 1 && each.cols().width() > 1);
    int shuffles = spreads ? SHUFFLE : 0;
    int terms = factors.left.shape().cols();
    if (factors.left.isDense() && factors.right.isDense()) {
      return terms * termCost(cut.slices().size() * MULTIPLY_ADD + shuffles, loads);
    }
    long cost = 0;
    for (int term = 0; term < terms; term++) {
      int arithmetic = 0;
      for (Slice slice : cut.slices()) {
        int lanes = lanes(factors, slice, term);
        arithmetic += lanes == 0 ? 0 : lanes == slice.width() ? MULTIPLY_ADD : MASKED;
      }
      cost += arithmetic == 0 ? 0 : termCost(arithmetic + shuffles, loads);
    }
    return cost;
  }

  private static int lanes(Factors factors, Slice slice, int term) {
    int lanes = 0;
    for (int lane = 0; lane < slice.width(); lane++) {
      lanes +=
          factors.left.has(slice.row(lane), term) && factors.right.has(term, slice.col(lane))
              ? 1
              : 0;
    }
    return lanes;
  }

  private static long termCost(int arithmetic, int loads) {
    return Math.max(
        Math.max(arithmetic, MULTIPLY_ADD * IN_FLIGHT) + LOAD * loads, LOAD_ALONE * loads);
  }
}
