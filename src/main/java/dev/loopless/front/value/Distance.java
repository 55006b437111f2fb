package dev.loopless.front.value;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.ScalarOp;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Finds how far apart two integers of run time are, where that is a constant: 2 for {@code 3k -
 * 2:3k}.
 */
public final class Distance {
  /** How many operations are taken apart in all. Whatever is left counts as an unknown. */
  private static final int MOST_OPERATIONS = 200;

  /** The difference so far is {@link #constant} plus each unknown times its factor. */
  private final Map<Entry, Long> factors = new HashMap<>();

  private long constant;
  private int operations;

  private Distance() {}

  /** Of two {@code I64} scalars. */
  public static OptionalLong between(Algebra algebra, Matrix from, Matrix to) {
    Distance distance = new Distance();
    distance.add(new Entry(algebra.expr(to), 0), 1);
    distance.add(new Entry(algebra.expr(from), 0), -1);
    return distance.factors.values().stream().allMatch(factor -> factor == 0)
        ? OptionalLong.of(distance.constant)
        : OptionalLong.empty();
  }

  private void add(Entry written, long factor) {
    Entry entry = written.source();
    Expr expr = entry.matrix();
    OptionalLong known = known(entry);
    if (known.isPresent()) {
      constant += factor * known.getAsLong();
    } else if (++operations > MOST_OPERATIONS
        || !(expr.is(ScalarOp.ADD) || expr.is(ScalarOp.SUB) || expr.is(ScalarOp.MUL))) {
      factors.merge(entry, factor, Long::sum);
    } else {
      Entry a = Entry.broadcast(expr.operand(0), expr.shape(), entry.index()).source();
      Entry b = Entry.broadcast(expr.operand(1), expr.shape(), entry.index()).source();
      if (!expr.is(ScalarOp.MUL)) {
        add(a, factor);
        add(b, expr.is(ScalarOp.ADD) ? factor : -factor);
      } else if (known(a).isPresent()) {
        add(b, factor * known(a).getAsLong());
      } else if (known(b).isPresent()) {
        add(a, factor * known(b).getAsLong());
      } else {
        factors.merge(entry, factor, Long::sum);
      }
    }
  }

  private static OptionalLong known(Entry entry) {
    if (entry.matrix().op() instanceof Op.Constant numbers) {
      return OptionalLong.of(numbers.values().get(entry.index()));
    }
    return entry.isPresent() ? OptionalLong.empty() : OptionalLong.of(0);
  }
}
