package dev.loopless.c.schedule;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.Type.Kind;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which C variable holds each value. An unoptimized build gives every variable a place of its own
 * on the stack, so a value takes over the variable of one that is no longer needed. An optimizing
 * compiler renames every assignment anyway, and sees the same code either way.
 */
public final class Temporaries {
  /** Until the variables fill this much, each value gets a new one, which is easier to read. */
  public static final long UNSHARED_BYTES = 256;

  /** An array that is larger may have to live off the stack, and keeps a variable to itself. */
  private static final long LARGEST_SHARED_BYTES = 256;

  /** One variable. */
  public static final class Temporary {
    private final Type type;
    private final @Nullable String name;
    private boolean reassigned;

    /** The position of the last statement that needs its present value. */
    private int neededUntil;

    private Temporary(Type type, @Nullable String name) {
      this.type = type;
      this.name = name;
    }

    /** Null unless it belongs to one value of the source. */
    public @Nullable String name() {
      return name;
    }

    public Type type() {
      return type;
    }

    public boolean isReassigned() {
      return reassigned;
    }
  }

  private final Dataflow flow;

  /** What C runs, in order. A fallback is there before its slow arm, and again after it. */
  private final List<Node> order = new ArrayList<>();

  private final BitSet opensArm = new BitSet();
  private final BitSet closesArm = new BitSet();
  private final List<@Nullable Temporary> targets = new ArrayList<>();
  private long mostLiveBytes;

  public Temporaries(List<Statement> statements, Dataflow flow) {
    this(statements, flow, node -> null);
  }

  /** A value that is given a name keeps its variable to itself. */
  public Temporaries(
      List<Statement> statements, Dataflow flow, Function<Node, @Nullable String> names) {
    this.flow = flow;
    for (Statement statement : statements) {
      if (statement.node().op() == Plain.FALLBACK) {
        opensArm.set(order.size());
        order.add(statement.node());
        order.addAll(statement.slowArm());
        closesArm.set(order.size());
      }
      order.add(statement.node());
    }
    assign(lastReads(), names);
  }

  /** The variable of each value in the order of the statements, a fallback before its slow arm. */
  public List<Temporary> inOrder() {
    return targets.stream().filter(Objects::nonNull).toList();
  }

  /** The most bytes that the values which are still needed take at once. */
  public long mostLiveBytes() {
    return mostLiveBytes;
  }

  private boolean defines(int position) {
    return order.get(position).type().kind() != Kind.VOID && !closesArm.get(position);
  }

  private List<Node> reads(int position) {
    return opensArm.get(position) ? List.of() : flow.reads(order.get(position));
  }

  /** For each position that defines a value, the last one that reads it. A load may be repeated. */
  private int[] lastReads() {
    int[] last = new int[order.size()];
    Map<Node, Integer> pending = new HashMap<>();
    for (int position = order.size() - 1; position >= 0; position--) {
      Node node = order.get(position);
      if (defines(position)) {
        last[position] = Objects.requireNonNullElse(pending.remove(node), order.size());
      }
      // Every store into an output looks at the status.
      boolean isStatus = node.op() == Plain.STORE && flow.role(node) == Role.STATUS;
      for (Node read : reads(position)) {
        pending.merge(read, isStatus ? order.size() : position, Math::max);
      }
    }
    return last;
  }

  private void assign(int[] lastReads, Function<Node, @Nullable String> names) {
    PriorityQueue<Temporary> live =
        new PriorityQueue<>(Comparator.comparingInt(each -> each.neededUntil));
    Map<Type, Deque<Temporary>> spare = new HashMap<>();
    long declaredBytes =
        order.stream()
            .distinct()
            .filter(node -> names.apply(node) != null)
            .mapToLong(node -> bytes(node.type()))
            .sum();
    long liveBytes = 0;
    for (int position = 0; position < order.size(); position++) {
      while (!live.isEmpty() && live.element().neededUntil <= position) {
        Temporary done = live.remove();
        liveBytes -= bytes(done.type);
        if (done.name == null) {
          spare.computeIfAbsent(done.type, type -> new ArrayDeque<>()).add(done);
        }
      }
      if (!defines(position)) {
        targets.add(null);
        continue;
      }
      Node node = order.get(position);
      Type type = node.op() == Plain.SHRINK ? Type.OFFSET : node.type();
      Deque<Temporary> free = spare.getOrDefault(type, new ArrayDeque<>(0));
      String name = names.apply(node);
      boolean shares =
          name == null
              && !free.isEmpty()
              && declaredBytes >= UNSHARED_BYTES
              && type.bytes() <= LARGEST_SHARED_BYTES;
      Temporary target = shares ? free.remove() : new Temporary(type, name);
      target.reassigned = shares || opensArm.get(position);
      target.neededUntil = lastReads[position];
      declaredBytes += shares || name != null ? 0 : bytes(type);
      liveBytes += bytes(type);
      mostLiveBytes = Math.max(mostLiveBytes, liveBytes);
      live.add(target);
      targets.add(target);
    }
  }

  /** The Bools in a register are each as wide as a number. */
  public static long bytes(Type type) {
    return type.dtype() == DType.BOOL && type.isVector()
        ? (long) type.size() * Long.BYTES
        : type.bytes();
  }
}
