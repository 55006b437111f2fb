package dev.loopless.lower.block;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.block.Block.Total;
import dev.loopless.lower.block.Block.Write;
import dev.loopless.lower.block.Cut.Slice;
import dev.loopless.lower.emit.LaneMover;
import dev.loopless.lower.emit.LaneMover.Lane;
import dev.loopless.lower.pack.Machine;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the straight-line function of a block. Each kind of work gives a vector for a slice. */
final class BlockEmitter implements Work.Visitor<Function<Slice, Node>> {
  private final Graph graph = new Graph();
  private final Cut cut;
  private final Machine machine;
  private final DType dtype;
  private final LaneMover mover;

  /** The latest version of each parameter. */
  private final Map<Area, Node> memory = new HashMap<>();

  private BlockEmitter(Cut cut, Machine machine) {
    this.cut = cut;
    this.machine = machine;
    dtype = machine.floatType();
    mover = new LaneMover(graph, machine);
  }

  static UirFunction emit(Block block, String name, Machine machine) {
    BlockEmitter emitter = new BlockEmitter(block.cut(), machine);
    List<BufferParameter> parameters = new ArrayList<>();
    block.inputs().forEach(area -> emitter.declare(area, Role.INPUT, parameters));
    block.outputs().forEach(area -> emitter.declare(area, Role.OUTPUT, parameters));
    emitter.store(
        block.cut().slices().stream().map(block.work().accept(emitter)).toList(), block.writes());
    return new UirFunction(name, machine.target(), emitter.graph, parameters);
  }

  private void declare(Area area, Role role, List<BufferParameter> parameters) {
    Node buffer = graph.buffer(parameters.size(), dtype, area.size());
    memory.put(area, buffer);
    parameters.add(new BufferParameter(area.name(), buffer, role));
  }

  private void store(List<Node> totals, List<Write> writes) {
    List<List<@Nullable Lane>> wanted = new ArrayList<>();
    for (Write write : writes) {
      List<@Nullable Lane> lanes = new ArrayList<>();
      write.lanes().forEach(total -> lanes.add(new Lane(totals.get(total.slice()), total.lane())));
      wanted.add(lanes);
    }
    List<Supplier<Node>> vectors = mover.gather(wanted);
    for (int index = 0; index < writes.size(); index++) {
      Write write = writes.get(index);
      Total first = write.lanes().get(0);
      Node value =
          write.lanes().size() == 1
              ? graph.index(totals.get(first.slice()), first.lane())
              : vectors.get(index).get();
      Area area = write.start().area();
      memory.put(
          area, graph.store(requireNonNull(memory.get(area)), write.start().offset(), value));
    }
  }

  @Override
  public Function<Slice, Node> read(Work.Read read) {
    return fetch(read.grid(), cut.slices());
  }

  @Override
  public Function<Slice, Node> apply(Work.Apply apply) {
    List<Function<Slice, Node>> operands =
        apply.operands().stream().map(operand -> operand.accept(this)).toList();
    return slice ->
        graph.apply(
            apply.op(), operands.stream().map(each -> each.apply(slice)).toArray(Node[]::new));
  }

  /**
   * Adds the first term to every total, then the second, and so on. The factor with fewer pieces in
   * a term keeps them in registers, while those of the other pass through one.
   */
  @Override
  public Function<Slice, Node> product(Work.Product product) {
    List<Run> panels = cut.panels();
    List<Slice> columns = new ArrayList<>();
    for (int term = 0; term < product.left().shape().cols(); term++) {
      for (Run panel : panels) {
        columns.add(new Slice(panel, term));
      }
    }
    Function<Slice, Node> left = fetch(product.left(), columns);
    Comparator<Slice> byCol = Comparator.comparingInt(Slice::col);
    Comparator<Slice> byRow = Comparator.comparingInt(slice -> slice.panel().start());
    List<Slice> order = new ArrayList<>(cut.slices());
    order.sort(
        panels.size() <= cut.cols().length
            ? byCol.thenComparing(byRow)
            : byRow.thenComparing(byCol));
    int widest = panels.stream().mapToInt(Run::width).max().orElseThrow();
    Map<Slice, Node> totals = new HashMap<>();
    for (int term = 0; term < product.left().shape().cols(); term++) {
      for (Slice slice : order) {
        Slice column = new Slice(slice.panel(), term);
        Spot right = product.right().at(term, slice.col());
        int lanes = presentLanes(product.left(), column);
        if (right != null && lanes != 0) {
          Node factor = mover.lowLanes(spread(right, widest), slice.panel().width());
          totals.put(slice, advance(totals.get(slice), left.apply(column), factor, lanes));
        }
      }
    }
    return slice -> totals.getOrDefault(slice, nothing(slice.panel().width()));
  }

  /** A lane that lacks the term keeps its total, and so never multiplies a structural zero. */
  private Node advance(@Nullable Node total, Node column, Node factor, int lanes) {
    int width = column.type().size();
    Node next =
        total == null
            ? graph.apply(ScalarOp.MUL, column, factor)
            : graph.apply(ScalarOp.FMA, column, factor, total);
    return Integer.bitCount(lanes) == width
        ? next
        : mover.blend(lanes, next, total == null ? nothing(width) : total);
  }

  /** The sum of no terms is -0.0, since adding to that changes no bit. */
  private Node nothing(int width) {
    return graph.broadcast(graph.constant(dtype, dtype.encode(-0.0)), width);
  }

  private static int presentLanes(Grid grid, Slice slice) {
    int lanes = 0;
    for (int lane = 0; lane < slice.panel().width(); lane++) {
      lanes |= grid.at(slice.panel().start() + lane, slice.col()) == null ? 0 : 1 << lane;
    }
    return lanes;
  }

  /** A slice is loaded whole where it can be. The others are shuffled out of what lies together. */
  private Function<Slice, Node> fetch(Grid grid, List<Slice> slices) {
    Map<Slice, Supplier<Node>> vectors = new HashMap<>();
    Map<Slice, List<@Nullable Spot>> scattered = new LinkedHashMap<>();
    for (Slice slice : slices) {
      int start = grid.shape().entry(slice.panel().start(), slice.col());
      List<@Nullable Spot> spots = grid.spots().subList(start, start + slice.panel().width());
      Spot first = spots.get(0);
      if (first != null && isEven(spots, first, 1)) {
        vectors.put(slice, () -> load(first, spots.size()));
      } else if (first != null && isEven(spots, first, 0)) {
        vectors.put(slice, () -> spread(first, spots.size()));
      } else if (presentLanes(grid, slice) == 0) {
        vectors.put(slice, () -> nothing(spots.size()));
      } else {
        scattered.put(slice, spots);
      }
    }
    List<Supplier<Node>> gathered = mover.gather(lanes(List.copyOf(scattered.values())));
    int next = 0;
    for (Slice slice : scattered.keySet()) {
      vectors.put(slice, gathered.get(next++));
    }
    return slice -> requireNonNull(vectors.get(slice)).get();
  }

  private static boolean isEven(List<@Nullable Spot> spots, Spot first, int stride) {
    for (int lane = 1; lane < spots.size(); lane++) {
      if (!new Spot(first.area(), first.offset() + stride * lane).equals(spots.get(lane))) {
        return false;
      }
    }
    return true;
  }

  /** Where each of some spots is in a register. One without neighbours is copied to all lanes. */
  private List<List<@Nullable Lane>> lanes(List<List<@Nullable Spot>> vectors) {
    Map<Area, BitSet> cells = new LinkedHashMap<>();
    for (List<@Nullable Spot> spots : vectors) {
      for (Spot spot : spots) {
        if (spot != null) {
          cells.computeIfAbsent(spot.area(), area -> new BitSet()).set(spot.offset());
        }
      }
    }
    Map<Spot, Lane> loaded = new HashMap<>();
    cells.forEach(
        (area, offsets) -> {
          for (Run run : Run.cover(offsets, machine)) {
            for (int lane = 0; run.width() > 1 && lane < run.width(); lane++) {
              Node vector = load(new Spot(area, run.start()), run.width());
              loaded.putIfAbsent(new Spot(area, run.start() + lane), new Lane(vector, lane));
            }
          }
        });
    List<List<@Nullable Lane>> all = new ArrayList<>();
    for (List<@Nullable Spot> spots : vectors) {
      @Nullable Lane[] lanes = new Lane[spots.size()];
      for (int lane = 0; lane < lanes.length; lane++) {
        Spot spot = spots.get(lane);
        if (spot != null) {
          lanes[lane] =
              loaded.containsKey(spot)
                  ? loaded.get(spot)
                  : new Lane(spread(spot, lanes.length), lane);
        }
      }
      all.add(Arrays.asList(lanes));
    }
    return all;
  }

  private Node spread(Spot spot, int width) {
    return graph.broadcast(
        Grid.isLiteral(spot) ? graph.constant(dtype, spot.area().data().get(0)) : load(spot, 0),
        width);
  }

  private Node load(Spot start, int width) {
    return graph.load(requireNonNull(memory.get(start.area())), start.offset(), width);
  }
}
