package dev.loopless.lower.block;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.block.Block.Total;
import dev.loopless.lower.block.Block.Write;
import dev.loopless.lower.emit.LaneMover;
import dev.loopless.lower.emit.LaneMover.Lane;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Shape;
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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
    List<List<@Nullable Spot>> wanted = new ArrayList<>();
    for (Slice slice : cut.slices()) {
      wanted.add(spots(slice.width(), lane -> read.grid().at(slice.row(lane), slice.col(lane))));
    }
    List<Supplier<Node>> vectors = fetch(wanted);
    return slice -> vectors.get(cut.slices().indexOf(slice)).get();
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
   * Adds the first term to every total, then the second, and so on. The factor with fewer vectors
   * in a term keeps them in registers, while those of the other pass through one.
   */
  @Override
  public Function<Slice, Node> product(Work.Product product) {
    List<Slice> lefts = cut.slices().stream().map(Slice::leftShare).distinct().toList();
    List<Run> rights = cut.slices().stream().map(Slice::cols).distinct().toList();
    Comparator<Slice> byLeft = Comparator.comparingInt(slice -> lefts.indexOf(slice.leftShare()));
    Comparator<Slice> byRight = Comparator.comparingInt(slice -> rights.indexOf(slice.cols()));
    List<Slice> order = new ArrayList<>(cut.slices());
    order.sort(
        lefts.size() <= rights.size()
            ? byRight.thenComparing(byLeft)
            : byLeft.thenComparing(byRight));
    int widest = cut.slices().stream().mapToInt(Slice::width).max().orElseThrow();
    Map<Slice, Node> totals = new HashMap<>();
    for (int term = 0; term < product.left().shape().cols(); term++) {
      int k = term;
      List<List<@Nullable Spot>> wanted = new ArrayList<>();
      lefts.forEach(
          left -> wanted.add(spots(left.width(), lane -> product.left().at(left.row(lane), k))));
      for (Run cols : rights) {
        wanted.add(
            spots(widest, lane -> product.right().at(k, cols.start() + lane % cols.width())));
      }
      List<Supplier<Node>> vectors = fetch(wanted);
      for (Slice slice : order) {
        int left = lefts.indexOf(slice.leftShare());
        int right = lefts.size() + rights.indexOf(slice.cols());
        int lanes = presentLanes(wanted.get(left)) & presentLanes(wanted.get(right));
        if (lanes != 0) {
          Node factor = mover.lowLanes(vectors.get(right).get(), slice.width());
          totals.put(slice, advance(totals.get(slice), vectors.get(left).get(), factor, lanes));
        }
      }
    }
    return slice -> totals.getOrDefault(slice, nothing(slice.width()));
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

  private static List<@Nullable Spot> spots(int width, IntFunction<@Nullable Spot> ofLane) {
    return Grid.of(new Shape(width, 1), false, ofLane).spots();
  }

  private static int presentLanes(List<@Nullable Spot> spots) {
    int lanes = 0;
    for (int lane = 0; lane < spots.size(); lane++) {
      lanes |= spots.get(lane) == null ? 0 : 1 << lane;
    }
    return lanes;
  }

  /** The vectors that hold some spots. Those that no one load gives share their shuffles. */
  private List<Supplier<Node>> fetch(List<List<@Nullable Spot>> wanted) {
    List<List<@Nullable Spot>> scattered =
        wanted.stream().filter(spots -> presentLanes(spots) != 0 && period(spots) == 0).toList();
    Iterator<Supplier<Node>> gathered = mover.gather(lanes(scattered)).iterator();
    List<Supplier<Node>> vectors = new ArrayList<>();
    for (List<@Nullable Spot> spots : wanted) {
      int period = period(spots);
      if (period > 0) {
        vectors.add(() -> repeated(requireNonNull(spots.get(0)), period, spots.size()));
      } else {
        vectors.add(presentLanes(spots) == 0 ? () -> nothing(spots.size()) : gathered.next());
      }
    }
    return vectors;
  }

  /** How many neighbouring cells the lanes repeat, if that is one or a vector; otherwise 0. */
  private int period(List<@Nullable Spot> spots) {
    Spot first = spots.get(0);
    if (first == null) {
      return 0;
    }
    int again = spots.subList(1, spots.size()).indexOf(first);
    int period = again < 0 ? spots.size() : again + 1;
    for (int lane = 1; lane < spots.size(); lane++) {
      if (!new Spot(first.area(), first.offset() + lane % period).equals(spots.get(lane))) {
        return 0;
      }
    }
    return period == 1 || (period >= machine.block() && spots.size() % period == 0) ? period : 0;
  }

  private Node repeated(Spot first, int period, int width) {
    if (period == 1) {
      return spread(first, width);
    }
    Node cells = load(first, period);
    return period == width
        ? cells
        : graph.shuffle(
            cells, cells, IntStream.range(0, width).mapToObj(lane -> lane % period).toList());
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
        spot.isLiteral() ? graph.constant(dtype, spot.area().data().get(0)) : load(spot, 0), width);
  }

  private Node load(Spot start, int width) {
    return graph.load(requireNonNull(memory.get(start.area())), start.offset(), width);
  }
}
