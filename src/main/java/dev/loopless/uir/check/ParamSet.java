package dev.loopless.uir.check;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The params that an expression needs, one for each slot. It is an immutable trie on the slot's
 * bits, lowest first, so that a long chain of expressions shares its sets rather than copying them.
 */
final class ParamSet {
  static final ParamSet EMPTY = new ParamSet(null, null, null);

  private final @Nullable Node param;
  private final @Nullable ParamSet even;
  private final @Nullable ParamSet odd;

  private ParamSet(@Nullable Node param, @Nullable ParamSet even, @Nullable ParamSet odd) {
    this.param = param;
    this.even = even;
    this.odd = odd;
  }

  static ParamSet of(Node param) {
    return new ParamSet(param, null, null);
  }

  /** Two params of one slot go to {@code clashes}, and the union keeps this set's. */
  ParamSet union(ParamSet other, List<Node> clashes) {
    return union(other, 0, clashes);
  }

  private ParamSet union(ParamSet other, int bit, List<Node> clashes) {
    if (this == other || other == EMPTY) {
      return this;
    }
    if (this == EMPTY) {
      return other;
    }
    if (param != null
        && other.param != null
        && Op.Param.slotOf(param) == Op.Param.slotOf(other.param)) {
      clashes.addAll(List.of(param, other.param));
      return this;
    }
    ParamSet evens = half(bit, 0).union(other.half(bit, 0), bit + 1, clashes);
    ParamSet odds = half(bit, 1).union(other.half(bit, 1), bit + 1, clashes);
    if (evens == even && odds == odd) {
      return this;
    }
    return evens == other.even && odds == other.odd ? other : new ParamSet(null, evens, odds);
  }

  private ParamSet half(int bit, int value) {
    if (param != null) {
      return (Op.Param.slotOf(param) >> bit & 1) == value ? this : EMPTY;
    }
    ParamSet half = value == 0 ? even : odd;
    return half == null ? EMPTY : half;
  }

  void addTo(List<Node> params) {
    if (param != null) {
      params.add(param);
    } else if (this != EMPTY) {
      half(0, 0).addTo(params);
      half(0, 1).addTo(params);
    }
  }
}
