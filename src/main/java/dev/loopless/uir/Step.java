package dev.loopless.uir;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.Cancellation;
import dev.loopless.uir.Lanes.Window;
import dev.loopless.uir.Op.Plain;

/** What one node computes from the values of its operands. Calls are the interpreter's own. */
final class Step {
  /** The value of an assert whose operands differ in no lane. */
  static final int HOLDS = -1;

  private final Registers registers;
  private final Semantics semantics;
  private long comparedLanes;
  private long lanesLeft;

  Step(Registers registers, Semantics semantics, long laneLimit) {
    this.semantics = semantics;
    this.registers = registers;
    lanesLeft = laneLimit;
  }

  void compute(Node node) {
    Cancellation.check();
    Op op = node.op();
    if (op instanceof Op.Buffer buffer) {
      long[] data = new long[buffer.data().size()];
      for (int cell = 0; cell < data.length; cell++) {
        data[cell] = buffer.data().get(cell);
      }
      fill(node, data);
    } else if (op == Plain.ALLOC) {
      fill(node, new long[0]);
    } else if (op == Plain.SHRINK) {
      registers.set(node, window(node.operand(0)).shift((int) registers.scalar(node.operand(1))));
    } else if (op == Plain.LOAD) {
      registers.set(node, window(node.operand(0)));
    } else if (op == Plain.AFTER) {
      registers.set(node, applyStore(node.operand(1)));
    } else if (op == Plain.ASSERT) {
      registers.set(node, firstDifference(node));
    } else if (op == Plain.STORE) {
      // Its after does the writing.
      registers.set(node, 0);
    } else if (node.type().isVector()) {
      spend(node);
      long[] lanes = new long[node.type().size()];
      for (int lane = 0; lane < lanes.length; lane++) {
        lanes[lane] = lane(node, lane);
      }
      registers.set(node, new Lanes.Computed(lanes));
    } else {
      registers.set(node, lane(node, 0));
    }
  }

  void fill(Node root, long[] contents) {
    registers.set(root, new Window(new Cells(contents), 0, 0));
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

  private long lane(Node node, int lane) {
    Op op = node.op();
    if (op instanceof Op.Const constant) {
      return constant.value();
    }
    if (op instanceof Op.Shuffle shuffle) {
      int width = node.operand(0).type().count();
      int picked = shuffle.lanes().get(lane);
      return operand(node, picked / width, picked % width);
    }
    if (op == Plain.STACK) {
      return registers.scalar(node.operand(lane));
    }
    if (op == Plain.INDEX) {
      return element(node, registers.scalar(node.operand(1)));
    }
    if (op == Plain.FALLBACK) {
      return operand(node, operand(node, 0, lane) != 0 ? 1 : 2, lane);
    }
    int last = node.operands().size() - 1;
    long first = operand(node, 0, lane);
    try {
      return LaneWise.compute(
          semantics,
          node,
          first,
          operand(node, Math.min(1, last), lane),
          operand(node, last, lane));
    } catch (ArithmeticException e) {
      throw new NodeException(node, String.valueOf(e.getMessage()));
    }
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
