package dev.loopless.uir;

import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.Locale;

/** What a node does. Its operands and its type are on the {@link Node}. */
public sealed interface Op {
  /** The op's name in UIR text. */
  default String mnemonic() {
    if (this instanceof Apply apply) {
      return apply.op().toString();
    }
    String name = this instanceof Plain plain ? plain.name() : getClass().getSimpleName();
    return name.toLowerCase(Locale.ROOT);
  }

  /** A scalar, held as {@link dev.loopless.scalar.DType} describes. */
  record Const(long value) implements Op {}

  /** An argument of the enclosing call. */
  record Param(int slot) implements Op {
    /** The slot of a node that is known to be a param. */
    public static int slotOf(Node param) {
      return ((Param) param.op()).slot;
    }
  }

  /** A scalar operation, lane by lane if the operands are vectors. */
  record Apply(ScalarOp op) implements Op {}

  /** Lane {@code i} is lane {@code lanes[i]} of the two operands laid end to end. */
  record Shuffle(List<Integer> lanes) implements Op {}

  /** Memory that outlives the program. Empty data stands for zeros. */
  record Buffer(int slot, List<Long> data) implements Op {}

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
    AFTER
  }
}
