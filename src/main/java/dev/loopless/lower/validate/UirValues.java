package dev.loopless.lower.validate;

import dev.loopless.lower.elementary.Inlined;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.UirFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs a lowered kernel in the field, lane by lane. */
final class UirValues implements Op.Visitor<Node, long[]> {
  private static final long[] NOTHING = {};

  private final UirFunction kernel;
  private final long[][] buffers;

  /** By node: the lanes of a value, or the whole buffer that a version or a view belongs to. */
  private final long[][] values;

  private UirValues(UirFunction kernel, long[][] buffers) {
    this.kernel = kernel;
    this.buffers = buffers;
    values = new long[kernel.graph().nodes().size()][];
  }

  /**
   * Stores the results in the buffers.
   *
   * @param inlined the nodes that count as the elementary function that they approximate
   */
  static void run(UirFunction kernel, Map<Node, Inlined> inlined, long[][] buffers) {
    UirValues run = new UirValues(kernel, buffers);
    for (Node node : kernel.graph().nodes()) {
      Inlined function = inlined.get(node);
      run.values[node.id()] =
          function == null
              ? node.op().accept(run, node)
              : run.apply(function.op(), function.operands());
    }
  }

  private long[] of(Node node) {
    return values[node.id()];
  }

  @Override
  public long[] constant(Op.Const op, Node node) {
    return new long[] {Field.of(node.dtype(), op.value())};
  }

  @Override
  public long[] param(Op.Param op, Node node) {
    throw new Miscompilation(kernel.name() + " holds " + op);
  }

  @Override
  public long[] apply(Op.Apply op, Node node) {
    return node.is(ScalarOp.XOR) && node.operand(0).op() == Op.Plain.BITCAST
        ? flipSigns(node)
        : apply(op.op(), node.operands());
  }

  @Override
  public long[] shuffle(Op.Shuffle op, Node node) {
    long[] first = of(node.operand(0));
    long[] second = of(node.operand(1));
    long[] result = new long[op.lanes().size()];
    for (int lane = 0; lane < result.length; lane++) {
      int from = op.lanes().get(lane);
      result[lane] = from < first.length ? first[from] : second[from - first.length];
    }
    return result;
  }

  @Override
  public long[] lookup(Op.Lookup op, Node node) {
    return Arrays.stream(of(node.operand(0)))
        .map(index -> FieldOps.lookup(op.table(), index))
        .toArray();
  }

  @Override
  public long[] buffer(Op.Buffer op, Node node) {
    return buffers[op.slot()];
  }

  /**
   * In a batch, every operand has a lane for each instance, and so has the call. Otherwise the
   * first operand is a scalar, and a vector holds neighbouring cells.
   */
  @Override
  public long[] invoke(Op.Invoke op, Node node) {
    long[] lanes = new long[node.operands().isEmpty() ? 1 : node.operand(0).type().count()];
    long[] cells = node.operands().stream().map(this::of).flatMapToLong(Arrays::stream).toArray();
    Arrays.setAll(
        lanes,
        lane ->
            FieldOps.call(
                op.callee().name(),
                op.repeats(),
                IntStream.iterate(lane, at -> at < cells.length, at -> at + lanes.length)
                    .mapToLong(at -> cells[at])));
    return lanes;
  }

  @Override
  public long[] result(Op.Result op, Node node) {
    long[] call = of(node.operand(0));
    if (node.type().count() % call.length != 0 || op.cell() % call.length != 0) {
      throw new Miscompilation(kernel.name() + " reads a result across the lanes of a call");
    }
    return IntStream.range(op.cell(), op.cell() + node.type().count())
        .mapToLong(at -> FieldOps.result(call[at % call.length], op.output(), at / call.length))
        .toArray();
  }

  @Override
  public long[] plain(Op.Plain op, Node node) {
    return switch (op) {
      case FALLBACK -> apply(ScalarOp.WHERE, node.operands());
      case STACK -> stack(node.operands());
      case INDEX -> new long[] {of(node.operand(0))[(int) node.operand(1).value()]};
      case CAST ->
          Arrays.stream(of(node.operand(0))).map(a -> FieldOps.cast(node.dtype(), a)).toArray();
      case BITCAST, SHRINK -> of(node.operand(0));
      case LOAD -> load(node.operand(0));
      // A store takes effect when a version follows from it.
      case STORE -> NOTHING;
      case AFTER -> store(node.operand(1).operand(0), of(node.operand(1).operand(1)));
      case CALL, ASSERT, ALLOC -> throw new Miscompilation(kernel.name() + " holds " + op);
    };
  }

  private long[] apply(ScalarOp op, List<Node> operands) {
    Node last = operands.get(operands.size() - 1);
    long[] result = new long[of(last).length];
    long[] a = of(operands.get(0));
    // A missing operand reads the result, whose lane is still 0 then.
    long[] b = operands.size() > 1 ? of(operands.get(1)) : result;
    long[] c = operands.size() > 2 ? of(operands.get(2)) : result;
    if (a.length != result.length || b.length != result.length) {
      throw new Miscompilation(kernel.name() + " applies " + op + " to vectors of two widths");
    }
    for (int lane = 0; lane < result.length; lane++) {
      result[lane] = FieldOps.apply(op, a[lane], b[lane], c[lane]);
    }
    return result;
  }

  /** Vector code negates some lanes by an exclusive or with their sign bits. */
  private long[] flipSigns(Node xor) {
    long signBit = Field.of(xor.dtype(), -1L << (xor.dtype().bits() - 1));
    long[] result = apply(ScalarOp.XOR, xor.operands());
    for (int lane = 0; lane < result.length; lane++) {
      long value = of(xor.operand(0))[lane];
      long mask = of(xor.operand(1))[lane];
      result[lane] = mask == 0 ? value : mask == signBit ? Field.negate(value) : result[lane];
    }
    return result;
  }

  private long[] stack(List<Node> scalars) {
    long[] result = new long[scalars.size()];
    for (int lane = 0; lane < result.length; lane++) {
      result[lane] = of(scalars.get(lane))[0];
    }
    return result;
  }

  private long[] load(Node view) {
    int start = start(view);
    return Arrays.copyOfRange(of(view), start, start + view.type().count());
  }

  private long[] store(Node view, long[] lanes) {
    System.arraycopy(lanes, 0, of(view), start(view), lanes.length);
    return of(view);
  }

  private int start(Node view) {
    int start = (int) view.operand(1).value();
    if (start < 0 || start + view.type().count() > of(view).length) {
      throw new Miscompilation(kernel.name() + " reaches outside one of its arrays");
    }
    return start;
  }
}
