package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.block.BlockFunctions;
import dev.loopless.lower.block.BlockFunctions.BlockCall;
import dev.loopless.lower.block.Blocking;
import dev.loopless.lower.block.Grid;
import dev.loopless.lower.block.Work;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Offset;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@link Sweeps} does entry by entry, in register blocks. */
final class BlockSweeps {
  private final Needs needs;
  private final Spots spots;
  private final Set<Expr> fused;
  private final List<Action> out;
  private final Machine machine;
  private final Blocking blocking;

  BlockSweeps(
      Needs needs, Spots spots, Set<Expr> fused, BlockFunctions functions, List<Action> out) {
    this.needs = needs;
    this.spots = spots;
    this.fused = fused;
    this.out = out;
    machine = functions.machine();
    blocking = new Blocking(functions, this::call);
  }

  /**
   * Computes the needed entries of a matrix, and gives the one or two spots of each.
   *
   * @param given those spots, or null for a new array
   * @param mirrored whether a new array has both triangles
   */
  IntFunction<List<Spot>> compute(
      Expr matrix, @Nullable IntFunction<List<Spot>> given, boolean mirrored) {
    Shape shape = matrix.shape();
    BitSet needed = needs.of(matrix);
    if (given == null) {
      List<Grid> kept = blocking.keep(computing(matrix), Pattern.of(shape, needed::get), mirrored);
      return at -> kept.stream().map(grid -> requireNonNull(grid.spots().get(at))).toList();
    }
    blocking.fill(
        computing(matrix),
        IntStream.range(0, given.apply(needed.nextSetBit(0)).size())
            .mapToObj(
                k -> Grid.of(shape, false, at -> needed.get(at) ? given.apply(at).get(k) : null))
            .toList());
    return given;
  }

  boolean canCopy(Expr matrix, BitSet entries) {
    return matrix.dtype() == machine.floatType()
        && Blocking.fits(matrix.shape(), machine)
        && entries.cardinality() >= machine.block();
  }

  /** Copies entries of a matrix, which may be structural zeros, into one array. */
  void copy(Expr matrix, BitSet entries, IntFunction<Spot> target) {
    Shape shape = matrix.shape();
    blocking.fill(
        reading(matrix, shape, 0.0),
        List.of(Grid.of(shape, false, at -> entries.get(at) ? target.apply(at) : null)));
  }

  private Work computing(Expr matrix) {
    if (matrix.isProductOfTwo()) {
      return new Work.Product(factor(matrix.operand(0)), factor(matrix.operand(1)));
    }
    ScalarOp op = ((Op.Elementwise) matrix.op()).op();
    List<Work> operands = new ArrayList<>();
    for (Expr operand : matrix.operands()) {
      int read = needs.reads(matrix, operands.size()).nextSetBit(0);
      Expr source = read < 0 ? null : Needs.source(operand, read).matrix();
      // A zero of this sign leaves the other operand as an absent term would.
      double absent = op == ScalarOp.ADD || (op == ScalarOp.SUB && operands.isEmpty()) ? -0.0 : 0.0;
      operands.add(
          source != null && fused.contains(source)
              ? computing(source)
              : reading(operand, matrix.shape(), absent));
    }
    return new Work.Apply(op, operands);
  }

  private Work reading(Expr matrix, Shape shape, double absent) {
    Spot zero = spots.literal(matrix.dtype(), matrix.dtype().encode(absent));
    return new Work.Read(
        Grid.of(
            shape,
            isSymmetric(matrix),
            at -> {
              int entry = matrix.shape().broadcastEntry(shape, at);
              return matrix.pattern().has(entry) ? spots.find(matrix, entry) : zero;
            }));
  }

  private Grid factor(Expr matrix) {
    return Grid.of(
        matrix.shape(),
        isSymmetric(matrix),
        at -> matrix.pattern().has(at) ? spots.find(matrix, at) : null);
  }

  private static boolean isSymmetric(Expr matrix) {
    return !matrix.shape().isScalar() && (Needs.isDeclaredSymmetric(matrix) || matrix.isMirrored());
  }

  /**
   * The calls of one function follow each other, so that its code is fetched once. They go along
   * the rows, so that the vectors of a left factor are too.
   */
  private void call(List<BlockCall> calls) {
    Map<List<Object>, List<BlockCall>> alike = new LinkedHashMap<>();
    for (BlockCall call : calls) {
      List<Object> key =
          List.of(call.function(), call.arguments().stream().map(Spot::area).toList());
      alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(call);
    }
    for (List<BlockCall> group : alike.values()) {
      group.sort(Comparator.comparingInt(BlockCall::row).thenComparingInt(BlockCall::col));
      List<Nests.Point> points = new ArrayList<>();
      for (BlockCall call : group) {
        int[] offsets = call.arguments().stream().mapToInt(Spot::offset).toArray();
        // Transposed, so that the inner loop goes along a row of blocks.
        points.add(new Nests.Point(/* row= */ call.col(), /* col= */ call.row(), offsets));
      }
      out.addAll(Nests.over(points, offsets -> List.of(moved(group.get(0), offsets))));
    }
  }

  private static Action moved(BlockCall call, List<Offset> offsets) {
    List<Datum> arguments = new ArrayList<>();
    for (Spot start : call.arguments()) {
      arguments.add(start.area().at(offsets.get(arguments.size())));
    }
    return new Action.Call(call.function(), arguments);
  }
}
