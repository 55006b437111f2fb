package dev.loopless.diff;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Op;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a kernel at one arbitrary point. What cancels there cancels everywhere, so an
 * identity is recognized however it is spelt. Unknowns are near 1, as scales and widths might be.
 */
final class SamplePoint {
  private final Constants constants = new Constants();
  private final Map<Entry, @Nullable EntryFormula> formulas = new HashMap<>();
  private final ExprMemo<double[]> values = new ExprMemo<>(EntryFormula::sources, this::evaluate);
  private final ExprMemo<Boolean> varying = new ExprMemo<>(this::dependsOnAVariable);

  /** {@link EntryFormula#of}, kept because every tie upstream of an entry asks for it again. */
  @Nullable EntryFormula formula(Entry entry) {
    return formulas.computeIfAbsent(entry, EntryFormula::of);
  }

  double value(Entry entry) {
    return values.of(entry.matrix())[entry.index()];
  }

  boolean isConstant(Entry entry) {
    return constants.value(entry.matrix(), entry.index()).isPresent();
  }

  boolean varies(Entry entry) {
    return entry.isPresent() && varying.of(entry.matrix());
  }

  private boolean dependsOnAVariable(Expr expr) {
    return expr.op() instanceof Op.Variable || varying.of(expr.operands()).contains(true);
  }

  private double[] evaluate(Expr expr) {
    return IntStream.range(0, expr.shape().size())
        .mapToDouble(at -> evaluate(new Entry(expr, at)))
        .toArray();
  }

  private double evaluate(Entry entry) {
    OptionalLong known = constants.value(entry.matrix(), entry.index());
    if (known.isPresent()) {
      return entry.matrix().dtype().decode(known.getAsLong());
    } else if (!entry.source().equals(entry)) {
      return value(entry.source());
    }
    EntryFormula formula = EntryFormula.of(entry);
    double value =
        formula == null
            ? Double.NaN
            : formula.apply(formula.operands().stream().mapToDouble(this::value).toArray());
    return Double.isFinite(value) ? value : arbitrary(entry);
  }

  /** A hash between 0.5 and 1.5, with so few digits that sums and products of two are exact. */
  private static double arbitrary(Entry entry) {
    long hash = (entry.matrix().id() * 1_000_003L + entry.index() + 1) * 0x9E3779B97F4A7C15L;
    hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
    return 0.5 + Math.scalb((double) (hash >>> 40), -24);
  }
}
