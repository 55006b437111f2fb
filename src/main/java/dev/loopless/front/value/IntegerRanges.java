package dev.loopless.front.value;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Bounds on the integers of one graph, which prove indices in range. A Bool counts as 0 or 1.
 *
 * <p>Each entry has a range that holds wherever it is used. A condition narrows that: in {@code k <
 * 3 ? v[k + 1] : 0}, the comparison bounds {@code k}, and the sum is worked out again from there.
 */
public final class IntegerRanges {
  /** How many operations deep a condition is taken apart, and its effect is followed. */
  private static final int DEPTH = 6;

  /** A condition that is known to have a truth. */
  public record Fact(Matrix condition, boolean truth) {}

  private final Map<Entry, Interval> declared = new HashMap<>();
  private final Map<Expr, Expr> comparisons = new HashMap<>();
  private final ExprMemo<Interval[]> anywhere =
      new ExprMemo<>(
          expr -> expr.operands().stream().filter(each -> !each.dtype().isFloat()).toList(),
          this::compute);

  /** Records what the maker of some integers knows, before anything asks about them. */
  public void declare(Matrix integers, Interval range) {
    for (int at = 0; at < integers.size(); at++) {
      if (integers.cell(at) instanceof Cell.Entry cell) {
        declared.put(source(new Entry(cell.source(), cell.index())), range);
      }
    }
  }

  /** Ranges speak of {@linkplain Soundness sound} integers, for which these two are the same. */
  void readAs(Expr guarded, Expr comparison) {
    comparisons.put(guarded, comparison);
  }

  /** The range of each entry of a matrix of integers, given some facts. */
  public List<Interval> of(Matrix integers, List<Fact> facts) {
    Map<Entry, Interval> known = new HashMap<>();
    for (Fact fact : facts) {
      if (fact.condition.cell(0) instanceof Cell.Entry cell) {
        assume(new Entry(cell.source(), cell.index()), fact.truth, known, DEPTH);
      }
    }
    return IntStream.range(0, integers.size())
        .mapToObj(integers::cell)
        .map(
            cell ->
                cell instanceof Cell.Entry entry
                    ? given(new Entry(entry.source(), entry.index()), known, DEPTH)
                    : Interval.of(cell.bits()))
        .toList();
  }

  private Interval[] compute(Expr expr) {
    Interval[] ranges = new Interval[expr.shape().size()];
    IntFunction<Interval> rule = expr.accept(new RangeRules(this::anywhere, this::arm));
    for (int at = 0; at < ranges.length; at++) {
      Interval range = expr.pattern().has(at) ? rule.apply(at) : Interval.of(0);
      ranges[at] = range.intersect(declared.getOrDefault(new Entry(expr, at), range));
    }
    return ranges;
  }

  private Interval anywhere(Entry entry) {
    return anywhere.of(entry.matrix())[entry.index()];
  }

  /** The range of one side of a choice, where its condition picks that side. */
  private Interval arm(Entry value, Entry condition, boolean truth) {
    Map<Entry, Interval> known = new HashMap<>();
    assume(condition, truth, known, DEPTH / 2);
    return given(value, known, DEPTH / 2);
  }

  private Interval given(Entry written, Map<Entry, Interval> known, int depth) {
    Entry entry = source(written);
    Interval range = anywhere(entry);
    if (depth > 0
        && !known.isEmpty()
        && !range.isPoint()
        && entry.matrix().op() instanceof Op.Elementwise) {
      Function<Entry, Interval> operands = operand -> given(operand, known, depth - 1);
      RangeRules rules =
          new RangeRules(operands, (value, condition, truth) -> operands.apply(value));
      range = range.intersect(entry.matrix().accept(rules).apply(entry.index()));
    }
    return range.intersect(known.getOrDefault(entry, range));
  }

  /** Adds what follows for integers from the truth of a condition. */
  private void assume(Entry written, boolean truth, Map<Entry, Interval> known, int depth) {
    Entry condition = source(written);
    Expr expr = comparisons.getOrDefault(condition.matrix(), condition.matrix());
    if (depth == 0 || !condition.isPresent() || !(expr.op() instanceof Op.Elementwise each)) {
      return;
    }
    Entry a = Entry.broadcast(expr.operand(0), expr.shape(), condition.index());
    Entry b =
        Entry.broadcast(expr.operand(expr.operands().size() - 1), expr.shape(), condition.index());
    if (each.op() == ScalarOp.NOT) {
      assume(a, !truth, known, depth);
    } else if (each.op() == (truth ? ScalarOp.AND : ScalarOp.OR)) {
      assume(a, truth, known, depth - 1);
      assume(b, truth, known, depth - 1);
    } else if (a.matrix().dtype().isInteger()) {
      switch (each.op()) {
        case CMPLT -> order(truth ? a : b, truth ? b : a, truth ? 1 : 0, known);
        case CMPLE -> order(truth ? a : b, truth ? b : a, truth ? 0 : 1, known);
        case CMPEQ -> {
          equate(a, b, truth, known);
          equate(b, a, truth, known);
        }
        default -> {}
      }
    }
  }

  /** {@code low + gap <= high}. A bound that wraps around says nothing, and so is still true. */
  private void order(Entry low, Entry high, int gap, Map<Entry, Interval> known) {
    Interval below = given(low, known, DEPTH / 3);
    Interval above = given(high, known, DEPTH / 3);
    known.put(source(low), below.intersect(new Interval(Long.MIN_VALUE, above.max() - gap)));
    known.put(source(high), above.intersect(new Interval(below.min() + gap, Long.MAX_VALUE)));
  }

  private void equate(Entry entry, Entry other, boolean truth, Map<Entry, Interval> known) {
    Interval range = given(entry, known, 0);
    Interval value = given(other, known, 0);
    if (truth) {
      known.put(source(entry), range.intersect(value));
    } else if (value.isPoint() && !range.isPoint()) {
      long min = range.min() + (range.min() == value.min() ? 1 : 0);
      known.put(
          source(entry), new Interval(min, range.max() - (range.max() == value.max() ? 1 : 0)));
    }
  }

  /** The same number where it is computed, before any rearrangement or naming. */
  private static Entry source(Entry entry) {
    Entry source = entry.source();
    while (source.matrix().op() instanceof Op.Variable) {
      source = new Entry(source.matrix().operand(0), source.index()).source();
    }
    return source;
  }
}
