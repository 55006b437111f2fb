package dev.loopless.uir;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.scalar.Semantics;
import dev.loopless.uir.LaneValues.Window;
import dev.loopless.uir.Op.Plain;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What one node computes from the values of its operands. */
final class NodeEvaluator implements Op.Visitor<Node, LaneValues> {
  /** The value of an assert whose operands differ in no lane. */
  static final int HOLDS = -1;

  private final Registers registers;
  private final Semantics semantics;

  /** Every scalar result is handed over in this one array, since {@link Registers} copies it. */
  private final long[] scalar = new long[1];

  private final LaneValues scalarResult = LaneValues.of(scalar);
  private final Invocations invocations;

  /** The outputs of the latest run of each {@link Op.Invoke}. */
  private final Map<Node, List<long[]>> invoked = new HashMap<>();

  private long comparedLanes;
  private long lanesLeft;

  NodeEvaluator(Registers registers, Semantics semantics, long laneLimit, Invocations invocations) {
    this.invocations = invocations;
    this.semantics = semantics;
    this.registers = registers;
    lanesLeft = laneLimit;
  }

  @Override
  public LaneValues constant(Op.Const op, Node node) {
    scalar[0] = op.value();
    return scalarResult;
  }

  @Override
  public LaneValues param(Op.Param op, Node node) {
    if (registers.calls() == 0) {
      throw new NodeException(node, "a param has no value outside a call");
    }
    return registers.argument(op.slot());
  }

  @Override
  public LaneValues apply(Op.Apply op, Node node) {
    return laneByLane(node);
  }

  @Override
  public LaneValues shuffle(Op.Shuffle op, Node node) {
    int width = node.operand(0).type().count();
    long[] lanes = room(node);
    for (int lane = 0; lane < lanes.length; lane++) {
      int picked = op.lanes().get(lane);
      lanes[lane] = operand(node, picked / width, picked % width);
    }
    return result(node, lanes);
  }

  @Override
  public LaneValues lookup(Op.Lookup op, Node node) {
    long[] lanes = room(node);
    Arrays.setAll(lanes, lane -> op.table().at(operand(node, 0, lane)));
    return LaneValues.of(lanes);
  }

  @Override
  public LaneValues buffer(Op.Buffer op, Node node) {
    long[] data = new long[op.data().size()];
    for (int cell = 0; cell < data.length; cell++) {
      data[cell] = op.data().get(cell);
    }
    return memory(data);
  }

  @Override
  public LaneValues invoke(Op.Invoke op, Node node) {
    long[] arguments =
        node.operands().stream()
            .flatMapToLong(
                each ->
                    IntStream.range(0, each.type().count())
                        .mapToLong(lane -> registers.lane(each, lane)))
            .toArray();
    invoked.put(node, invocations.run(op, arguments));
    return LaneValues.of(0);
  }

  @Override
  public LaneValues result(Op.Result op, Node node) {
    long[] cells = Objects.requireNonNull(invoked.get(node.operand(0))).get(op.output());
    return LaneValues.of(Arrays.copyOfRange(cells, op.cell(), op.cell() + node.type().count()));
  }

  @Override
  public LaneValues plain(Plain op, Node node) {
    return switch (op) {
      case CALL -> returnFrom(node);
      case STACK -> stack(node);
      case INDEX -> LaneValues.of(element(node, registers.scalar(node.operand(1))));
      case CAST, BITCAST, FALLBACK -> laneByLane(node);
      case ASSERT -> LaneValues.of(firstDifference(node));
      case ALLOC -> memory(new long[0]);
      case SHRINK -> window(node.operand(0)).shift((int) registers.scalar(node.operand(1)));
      case LOAD -> window(node.operand(0));
      case STORE -> LaneValues.of(0); // Its after does the writing.
      case AFTER -> applyStore(node.operand(1));
    };
  }

  /** The first version of some memory. */
  static LaneValues memory(long[] contents) {
    return new Window(new CellHistory(contents), 0, 0);
  }

  private LaneValues returnFrom(Node call) {
    LaneValues result = registers.lanes(call.operand(0));
    registers.leaveCall();
    return result;
  }

  private LaneValues stack(Node node) {
    long[] lanes = room(node);
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = registers.scalar(node.operand(lane));
    }
    return result(node, lanes);
  }

  private long[] room(Node node) {
    spend(node);
    return node.type().isVector() ? new long[node.type().size()] : scalar;
  }

  private LaneValues result(Node node, long[] lanes) {
    return node.type().isVector() ? LaneValues.of(lanes) : scalarResult;
  }

  private Window applyStore(Node store) {
    Window view = window(store.operand(0));
    Node value = store.operand(1);
    spend(store);
    for (int lane = 0; lane < value.type().count(); lane++) {
      view.cells().write(view.generation() + 1, view.offset() + lane, registers.lane(value, lane));
    }
    return new Window(view.cells(), view.generation() + 1, 0);
  }

  private Window window(Node memory) {
    return (Window) registers.vector(memory);
  }

  private void spend(Node node) {
    lanesLeft -= Limits.countedLanes(node);
    if (lanesLeft < 0) {
      throw new NodeException(
          node, "vector operations pass the limit of " + Limits.LANES + " lanes");
    }
  }

  private int firstDifference(Node assertion) {
    Type type = assertion.operand(0).type();
    comparedLanes += type.size();
    if (comparedLanes > Limits.COMPARED_LANES) {
      throw new NodeException(
          assertion, "asserts pass the limit of " + Limits.COMPARED_LANES + " compared lanes");
    }
    DType dtype = type.dtype();
    for (int lane = 0; lane < type.count(); lane++) {
      long a = operand(assertion, 0, lane);
      long b = operand(assertion, 1, lane);
      if (!dtype.sameBits(a, b) && Scalars.apply(ScalarOp.CMPEQ, dtype, a, b, 0) == 0) {
        return lane;
      }
    }
    return HOLDS;
  }

  private LaneValues laneByLane(Node node) {
    int last = node.operands().size() - 1;
    long[] lanes = room(node);
    try {
      for (int lane = 0; lane < lanes.length; lane++) {
        long a = operand(node, 0, lane);
        long b = operand(node, Math.min(1, last), lane);
        long c = operand(node, last, lane);
        lanes[lane] =
            node.op() == Plain.FALLBACK
                ? (a != 0 ? b : c)
                : LaneWise.compute(semantics, node, a, b, c);
      }
    } catch (ArithmeticException e) {
      throw new NodeException(node, String.valueOf(e.getMessage()));
    }
    return result(node, lanes);
  }

  private long element(Node index, long position) {
    int size = index.operand(0).type().size();
    if (position < 0 || position >= size) {
      throw new NodeException(index, "the index " + position + " is outside 0…" + (size - 1));
    }
    return operand(index, 0, (int) position);
  }

  private long operand(Node node, int position, int lane) {
    return registers.lane(node.operand(position), lane);
  }
}
