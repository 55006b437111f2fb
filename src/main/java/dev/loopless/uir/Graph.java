package dev.loopless.uir;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Cancellation;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * A hash-consed dataflow graph that only grows. It builds exactly what it is asked for: checking
 * and rewriting are passes of their own.
 */
public final class Graph {
  private static final int NODES_PER_HEAP_CHECK = 1 << 12;

  private final List<Node> nodes = new ArrayList<>();
  private final NodeTable interned = new NodeTable();
  private final BitSet fusable = new BitSet();

  private final SourceMap sources = new SourceMap();

  public SourceMap sources() {
    return sources;
  }

  /** Notes that a node, and those just added on the way to it, stand for one of another graph. */
  public void derive(Node node, Graph other, Node original) {
    sources.attribute(this, other.sources.line(original));
    sources.name(node, other.sources.name(original));
  }

  /** Every node, operands before their users. A node's id is its index. */
  public List<Node> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  /**
   * The node for a statement. Each {@code buffer}, {@code alloc} and {@link Op.Invoke} is a new
   * one.
   */
  public Node node(Op op, List<Node> operands, Type type) {
    return node(op, operands, type, /* mayFuse= */ false);
  }

  /** Equal products are one node, which {@linkplain #mayFuse may fuse} only if all of them may. */
  public Node node(Op op, List<Node> operands, Type type, boolean mayFuse) {
    Cancellation.check();
    Node fresh = new Node(nodes.size(), op, List.copyOf(operands), type);
    boolean merges = op != Plain.ALLOC && !(op instanceof Op.Buffer || op instanceof Op.Invoke);
    Node node = merges ? interned.intern(fresh) : fresh;
    if (node.equals(fresh)) {
      nodes.add(fresh);
      if (nodes.size() % NODES_PER_HEAP_CHECK == 0) {
        Heap.requireRoom();
      }
    }
    if (mayFuse && node.equals(fresh)) {
      fusable.set(node.id());
    } else if (!mayFuse && mayFuse(node)) {
      fusable.clear(node.id());
    }
    return node;
  }

  /** A product that {@linkplain #mayFuse may fuse}. */
  public Node fusableProduct(Node a, Node b) {
    return node(new Op.Apply(ScalarOp.MUL), List.of(a, b), b.type(), b.dtype().isFloat());
  }

  /**
   * Whether a node is a product that a C compiler may fuse with the sum that it enters. Scalar
   * targets leave that to the compiler, which knows if the processor can. The interpreter rounds.
   */
  public boolean mayFuse(Node node) {
    return fusable.get(node.id());
  }

  /** Makes a product round by itself, also from under a change of sign. */
  public void forbidFusing(Node value) {
    fusable.clear((value.is(ScalarOp.NEG) ? value.operand(0) : value).id());
  }

  /** Which nodes, by id, depend on a {@code param} that no call among their operands binds. */
  public boolean[] openNodes() {
    boolean[] open = new boolean[nodes.size()];
    for (Node node : nodes) {
      open[node.id()] = node.op() instanceof Op.Param;
      for (int at = node.firstArgument(); at < node.operands().size(); at++) {
        open[node.id()] |= open[node.operand(at).id()];
      }
    }
    return open;
  }

  /** Which nodes, by id, some root needs. The roots are among them. */
  public boolean[] neededBy(List<Node> roots) {
    return reach(roots, true);
  }

  /** The params that some root needs and that no call binds, in order. */
  public List<Node> freeParams(List<Node> roots) {
    boolean[] needed = reach(roots, false);
    return nodes.stream()
        .filter(node -> needed[node.id()] && node.op() instanceof Op.Param)
        .toList();
  }

  private boolean[] reach(List<Node> roots, boolean entersBodies) {
    boolean[] reached = new boolean[nodes.size()];
    for (Node root : roots) {
      reached[root.id()] = true;
    }
    for (int id = reached.length - 1; id >= 0; id--) {
      Node node = nodes.get(id);
      int first = entersBodies ? 0 : node.firstArgument();
      for (int at = first; reached[id] && at < node.operands().size(); at++) {
        reached[node.operand(at).id()] = true;
      }
    }
    return reached;
  }

  public Node constant(DType dtype, long value) {
    return node(new Op.Const(value), List.of(), Type.value(dtype, 0));
  }

  public Node apply(ScalarOp op, Node... operands) {
    Type last = operands[operands.length - 1].type();
    return node(
        new Op.Apply(op), List.of(operands), Type.value(op.result(last.dtype()), last.size()));
  }

  public Node cast(Node value, DType dtype) {
    return node(Plain.CAST, List.of(value), Type.value(dtype, value.type().size()));
  }

  public Node bitcast(Node value, DType dtype) {
    return node(Plain.BITCAST, List.of(value), Type.value(dtype, value.type().size()));
  }

  public Node lookup(LookupTable table, Node index) {
    return node(
        new Op.Lookup(table), List.of(index), Type.value(table.dtype(), index.type().size()));
  }

  public Node fallback(Node rarely, Node slow, Node fast) {
    return node(Plain.FALLBACK, List.of(rarely, slow, fast), fast.type());
  }

  public Node stack(List<Node> scalars) {
    return node(Plain.STACK, scalars, Type.value(scalars.get(0).dtype(), scalars.size()));
  }

  public Node broadcast(Node scalar, int lanes) {
    return stack(Collections.nCopies(lanes, scalar));
  }

  public Node index(Node vector, int lane) {
    return node(
        Plain.INDEX, List.of(vector, constant(DType.I32, lane)), Type.value(vector.dtype(), 0));
  }

  /** The operands have one type; the result may have fewer or more lanes than they do. */
  public Node shuffle(Node first, Node second, List<Integer> lanes) {
    return node(
        new Op.Shuffle(List.copyOf(lanes)),
        List.of(first, second),
        Type.value(first.dtype(), lanes.size()));
  }

  public Node buffer(int slot, DType dtype, int size) {
    return node(new Op.Buffer(slot, List.of()), List.of(), Type.memory(dtype, size));
  }

  /** Reads a vector of {@code size} lanes, or a scalar for size 0. */
  public Node load(Node version, int offset, int size) {
    return node(
        Plain.LOAD, List.of(view(version, offset, size)), Type.value(version.dtype(), size));
  }

  /** Writes a value and returns the next version of the memory. */
  public Node store(Node version, int offset, Node value) {
    Node view = view(version, offset, value.type().size());
    Node store = node(Plain.STORE, List.of(view, value), Type.VOID);
    return node(Plain.AFTER, List.of(version, store), version.type());
  }

  private Node view(Node version, int offset, int size) {
    return node(
        Plain.SHRINK,
        List.of(version, constant(DType.I32, offset)),
        Type.memory(version.dtype(), size));
  }
}
