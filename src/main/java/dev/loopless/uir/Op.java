package dev.loopless.uir;

import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a node does. Its operands and its type are on the {@link Node}. */
@SuppressWarnings("EnumOrdinal") // A key is never stored or shown.
public sealed interface Op {
  /**
   * A pass over nodes. It takes {@link Plain} apart by a switch expression without a default, so no
   * kind of op can be added until every pass handles it.
   *
   * @param <A> what the op stands in, mostly its node
   */
  interface Visitor<A, R> {
    R constant(Const op, A on);

    R param(Param op, A on);

    R apply(Apply op, A on);

    R shuffle(Shuffle op, A on);

    R lookup(Lookup op, A on);

    R buffer(Buffer op, A on);

    R invoke(Invoke op, A on);

    R result(Result op, A on);

    R plain(Plain op, A on);
  }

  <A, R> R accept(Visitor<A, R> visitor, A on);

  /**
   * <<<<<<< HEAD Tells an op from the others of its class. Only shuffles and invokes can differ and
   * share it. ======= Tells an op from the others of its class. Only shuffles and lookups can
   * differ and share it. >>>>>>> 7b5f51c (Index arrays at run time)
   */
  long key();

  /** The op's name in UIR text. */
  default String mnemonic() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** A scalar, held as {@link dev.loopless.scalar.DType} describes. */
  record Const(long value) implements Op {
    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.constant(this, on);
    }

    @Override
    public long key() {
      return value;
    }
  }

  /** An argument of the enclosing call. */
  record Param(int slot) implements Op {
    /** The slot of a node that is known to be a param. */
    public static int slotOf(Node param) {
      return ((Param) param.op()).slot;
    }

    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.param(this, on);
    }

    @Override
    public long key() {
      return slot;
    }
  }

  /** A scalar operation, lane by lane if the operands are vectors. */
  record Apply(ScalarOp op) implements Op {
    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.apply(this, on);
    }

    @Override
    public long key() {
      return op.ordinal();
    }

    @Override
    public String mnemonic() {
      return op.toString();
    }
  }

  /** Lane {@code i} is lane {@code lanes[i]} of the two operands laid end to end. */
  record Shuffle(List<Integer> lanes) implements Op {
    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.shuffle(this, on);
    }

    @Override
    public long key() {
      return lanes.hashCode();
    }
  }

  /** The cell of a constant table at an {@code i64}, lane by lane. */
  record Lookup(LookupTable table) implements Op {
    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.lookup(this, on);
    }

    @Override
    public long key() {
      return table.hashCode();
    }
  }

  /** Memory that outlives the program. Empty data stands for zeros. */
  record Buffer(int slot, List<Long> data) implements Op {
    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.buffer(this, on);
    }

    @Override
    public long key() {
      return slot;
    }
  }

  /**
   * Runs another function. The operands, laid end to end, fill its inputs in order. It has no value
   * itself: a {@link Result} reads the outputs.
   *
   * @param repeats whether it is a loop, which runs the function while any cell of its first input
   *     holds. Each output then replaces the input at its own position, and starts out as that.
   * @param rare whether the loop takes one turn at most, and hardly ever that. Only reports care
   * @param origin the source text to blame if the loop does not end
   */
  record Invoke(UirFunction callee, boolean repeats, boolean rare, @Nullable Span origin)
      implements Op {
    public Invoke(UirFunction callee, boolean repeats, @Nullable Span origin) {
      this(callee, repeats, /* rare= */ false, origin);
    }

    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.invoke(this, on);
    }

    @Override
    public long key() {
      return 0;
    }

    @Override
    public String mnemonic() {
      return repeats ? "repeat" : "invoke";
    }
  }

  /** A scalar or a vector, from some cell on, of one output of its operand, an {@link Invoke}. */
  record Result(int output, int cell) implements Op {
    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.result(this, on);
    }

    @Override
    public long key() {
      return (long) output << Integer.SIZE | cell;
    }
  }

  /** The operations that need nothing but their operands and their type. */
  enum Plain implements Op {
    CALL,
    STACK,
    INDEX,
    CAST,
    /** Reads a number's bits as another dtype of the same size. */
    BITCAST,
    /**
     * {@code fallback c slow fast} has the value of {@code where c slow fast}, and says that {@code
     * c} hardly ever holds: C computes what only {@code slow} needs behind a branch.
     */
    FALLBACK,
    ASSERT,
    ALLOC,
    SHRINK,
    LOAD,
    STORE,
    AFTER;

    @Override
    public <A, R> R accept(Visitor<A, R> visitor, A on) {
      return visitor.plain(this, on);
    }

    @Override
    public long key() {
      return ordinal();
    }

    @Override
    public String mnemonic() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
