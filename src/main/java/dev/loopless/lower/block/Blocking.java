package dev.loopless.lower.block;

import dev.loopless.lower.block.BlockFunctions.BlockCall;
import dev.loopless.lower.block.Cutting.Factors;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Computes the matrices of one function in blocks. Lanes run along a matrix's columns, or along its
 * rows if its transpose is cheaper to compute. A factor that blocks cannot walk is first copied.
 */
public final class Blocking {
  /** Of loading, transposing and storing one vector, in the units of {@link Cutting}. */
  private static final int MOVE = 30;

  /** Blocks are no use for a product on which they spend this many times what its terms need. */
  private static final int MOST_WASTE = 4;

  /** With fewer than one term in so many, no two blocks would be alike. */
  private static final int SPARSEST = 4;

  /** The work for a matrix or for its transpose, with lanes along the columns of that. */
  private record Way(boolean flipped, Work work, List<Cut> cuts, long cost) {}

  private final BlockFunctions functions;
  private final Machine machine;
  private final Consumer<List<BlockCall>> out;
  private final Map<Grid, Grid> copies = new HashMap<>();

  /** The calls for each matrix go out together, and may be made in any order. */
  public Blocking(BlockFunctions functions, Consumer<List<BlockCall>> out) {
    this.functions = functions;
    this.out = out;
    machine = functions.machine();
  }

  /** Whether a matrix has room for a vector. */
  public static boolean fits(Shape shape, Machine machine) {
    return Math.max(shape.rows(), shape.cols()) >= machine.block();
  }

  /** Whether blocks would keep most of their lanes busy with some entries of a product. */
  public static boolean suits(Pattern wanted, Pattern left, Pattern right, Machine machine) {
    long ifDense = (long) left.shape().size() * right.shape().cols();
    if (SPARSEST * left.multiplications(right) < ifDense) {
      return false;
    }
    long terms = left.multiplications(right) * wanted.count() / left.times(right).count();
    long most = MOST_WASTE * Cutting.MULTIPLY_ADD * terms / machine.widest();
    return costsAtMost(most, wanted, new Factors(left, right, false), machine)
        || costsAtMost(
            most,
            wanted.transposed(),
            new Factors(right.transposed(), left.transposed(), false),
            machine);
  }

  private static boolean costsAtMost(long most, Pattern wanted, Factors factors, Machine machine) {
    return wanted.shape().rows() >= machine.block()
        && Cutting.of(machine, wanted, List.of(factors), /* transposes= */ false).cost() <= most;
  }

  /** Stores each entry at its spot in each of the targets, which all have the same entries. */
  public void fill(Work work, List<Grid> targets) {
    run(cheapest(work, targets.get(0).pattern(), targets, targets.size() > 1), targets);
  }

  /**
   * Stores some entries in a new array, and gives their targets.
   *
   * @param mirrored whether each has a second target, at the place of its mirror image
   */
  public List<Grid> keep(Work work, Pattern wanted, boolean mirrored) {
    Way way = cheapest(work, wanted, List.of(), mirrored);
    Pattern oriented = way.flipped ? wanted.transposed() : wanted;
    List<Grid> targets =
        fresh(oriented, mirrored).stream()
            .map(grid -> way.flipped ? grid.transposed() : grid)
            .toList();
    run(way, targets);
    return targets;
  }

  /** Each column starts a vector, so that no load straddles two lines of the cache. */
  private List<Grid> fresh(Pattern wanted, boolean mirrored) {
    Shape shape = wanted.shape();
    int width = Math.min(machine.widest(), Integer.highestOneBit(shape.rows()));
    int stride = (shape.rows() + width - 1) / width * width;
    Area area = Area.scratch(machine.floatType(), stride * shape.cols());
    List<Grid> targets = new ArrayList<>();
    for (int down : mirrored ? List.of(1, stride) : List.of(1)) {
      int across = stride + 1 - down;
      targets.add(
          Grid.of(
              shape,
              false,
              at ->
                  wanted.has(at)
                      ? new Spot(area, down * shape.row(at) + across * shape.col(at))
                      : null));
    }
    return targets;
  }

  private Way cheapest(Work work, Pattern wanted, List<Grid> targets, boolean mirrored) {
    Way straight = way(false, work, wanted, targets, mirrored);
    List<Grid> turned = targets.stream().map(Grid::transposed).toList();
    Way flipped = way(true, work.transposed(), wanted.transposed(), turned, mirrored);
    return flipped.cost < straight.cost ? flipped : straight;
  }

  /**
   * Prices the blocks, the factors that must be copied, and the matrices that lie the other way.
   */
  private Way way(
      boolean flipped, Work given, Pattern wanted, List<Grid> targets, boolean mirrored) {
    if (wanted.shape().rows() < machine.block()) {
      return new Way(flipped, given, List.of(), Long.MAX_VALUE);
    }
    List<Grid> moved = new ArrayList<>();
    List<Grid> turned = new ArrayList<>();
    Work work =
        given.map(
            (grid, use) -> {
              Grid best =
                  use == Work.Use.RIGHT
                      ? grid.transposed().alongColumns().transposed()
                      : grid.alongColumns();
              if (!isWalkable(best, use) && !copies.containsKey(best)) {
                (use == Work.Use.ENTRIES ? turned : moved).add(best);
              }
              return best;
            });
    if (!mirrored) {
      targets.stream().filter(grid -> !grid.hasContiguousColumns()).forEach(turned::add);
    }
    List<Factors> products =
        work.products()
            .map(
                each ->
                    new Factors(
                        each.left().pattern(),
                        each.right().pattern(),
                        each.right().transposed().hasContiguousColumns()))
            .toList();
    boolean transposes = mirrored || turned.stream().anyMatch(Grid::isRegular);
    Cutting.Choice choice = Cutting.of(machine, wanted, products, transposes);
    long entries =
        moved.stream().mapToLong(grid -> grid.shape().size()).sum()
            + (long) turned.size() * wanted.count();
    return new Way(flipped, work, choice.cuts(), choice.cost() + MOVE * entries / machine.widest());
  }

  private static boolean isWalkable(Grid grid, Work.Use use) {
    return use == Work.Use.RIGHT ? grid.isRegular() : grid.hasContiguousColumns();
  }

  private void run(Way way, List<Grid> targets) {
    Work work =
        way.work.map(
            (grid, use) ->
                use == Work.Use.ENTRIES
                        || isWalkable(grid, use)
                        || grid.shape().rows() < machine.block()
                    ? grid
                    : copy(grid));
    List<Grid> oriented =
        targets.stream().map(grid -> way.flipped ? grid.transposed() : grid).toList();
    out.accept(way.cuts.stream().map(cut -> functions.call(work, cut, oriented)).toList());
  }

  private Grid copy(Grid factor) {
    Grid copy = copies.get(factor);
    if (copy == null) {
      copy = fresh(factor.pattern(), /* mirrored= */ false).get(0);
      fill(new Work.Read(factor), List.of(copy));
      copies.put(factor, copy);
    }
    return copy;
  }
}
