package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the tie of each switch, and the ties at which each entry may have a kink: {@code abs(x) +
 * max(y, 1)} may have one at x = 0 and one at y = 1.
 */
final class Ties {
  /** A kink is followed through this many operations, which keeps the work linear. */
  private static final int MAX_DISTANCE = 16;

  /** An entry with more ties than this, such as a long sum, is taken to have none. */
  private static final int MAX_TIES = 64;

  private static final Comparator<Entry> AGE =
      Comparator.comparingInt((Entry entry) -> entry.matrix().id()).thenComparingInt(Entry::index);

  private record Side(Tie tie, int sign) {}

  private final SamplePoint samples = new SamplePoint();
  private final Map<Entry, Entry> smoothed = new HashMap<>();
  private final Map<Side, Approach> approaches = new HashMap<>();
  private final ExprMemo<Boolean> kinked = new ExprMemo<>(EntryFormula::sources, this::hasKinks);

  /** For each entry, its ties, and how many operations lie between it and each switch. */
  private final ExprMemo<List<Map<Tie, Integer>>> distances =
      new ExprMemo<>(
          expr -> kinked.of(expr) ? EntryFormula.sources(expr) : List.of(), this::measure);

  /** Whether any entry of an expression may have ties. */
  boolean mayHave(Expr expr) {
    return kinked.of(expr);
  }

  Set<Tie> of(Entry entry) {
    return distances(entry).keySet();
  }

  Approach approach(Tie tie, int side) {
    return approaches.computeIfAbsent(
        new Side(tie, side), key -> new Approach(tie, side, samples, smoothed));
  }

  /** The entries of the vector whose norm is 0 at a radial tie. */
  List<Entry> components(Tie tie) {
    Entry norm = smoothed.getOrDefault(tie.quantity(), tie.quantity());
    return Objects.requireNonNull(EntryFormula.of(norm)).operands();
  }

  /** Records that an entry has the value of another, but none of the kinks of its operands. */
  void close(Entry smooth, Entry plain) {
    smoothed.put(smooth, plain);
  }

  private boolean hasKinks(Expr expr) {
    return expr.op() instanceof Op.Norm
        || expr.is(ScalarOp.HYPOT)
        || (expr.op() instanceof Op.Elementwise each && EntryFormula.isSwitch(each.op()))
        || kinked.of(EntryFormula.sources(expr)).contains(true);
  }

  private Map<Tie, Integer> distances(Entry entry) {
    Entry plain = smoothed.get(entry);
    if (plain != null) {
      boolean isNorm = of(plain).contains(new Tie(plain, 0, true));
      return isNorm ? Map.of(new Tie(entry, 0, true), 0) : Map.of();
    }
    List<Map<Tie, Integer>> all = distances.of(entry.matrix());
    return all.isEmpty() ? Map.of() : all.get(entry.index());
  }

  private List<Map<Tie, Integer>> measure(Expr expr) {
    return IntStream.range(
            0, kinked.of(expr) && EntryFormula.covers(expr) ? expr.shape().size() : 0)
        .mapToObj(at -> measure(new Entry(expr, at)))
        .toList();
  }

  private Map<Tie, Integer> measure(Entry entry) {
    EntryFormula formula = EntryFormula.of(entry);
    if (formula == null) {
      return Map.of();
    }
    Map<Tie, Integer> found = new LinkedHashMap<>();
    for (Entry operand : formula.operands()) {
      distances(operand).forEach((tie, distance) -> found.merge(tie, distance + 1, Math::min));
    }
    found.values().removeIf(distance -> distance > MAX_DISTANCE);
    if (found.size() > MAX_TIES) {
      found.clear();
    }
    for (boolean second : List.of(false, true)) {
      own(entry, formula, second).ifPresent(tie -> found.put(tie, 0));
    }
    return found.isEmpty() ? Map.of() : found;
  }

  /**
   * A switch's own tie. {@code abs(x) = 1} and {@code x * y = 0} have a {@code second} solution.
   */
  private Optional<Tie> own(Entry entry, EntryFormula formula, boolean second) {
    if (!samples.varies(entry) || !formula.operand(0).matrix().dtype().isFloat()) {
      return Optional.empty();
    } else if (formula.op() == ScalarOp.HYPOT) {
      boolean padded =
          formula.operands().stream().anyMatch(x -> samples.isConstant(x) && samples.value(x) != 0);
      return padded ? Optional.empty() : Optional.of(new Tie(entry, 0, true));
    } else if (!EntryFormula.isSwitch(formula.op())) {
      return Optional.empty();
    }
    List<Tie> guesses = new ArrayList<>();
    if (formula.op() == ScalarOp.ABS || formula.op() == ScalarOp.COPYSIGN) {
      trace(formula.operand(formula.operands().size() - 1), 0, second, MAX_DISTANCE, guesses);
    } else {
      // The two operands of max(x, 2x) meet at 0; those of max(x, y) wherever the other one is.
      int moving = moving(formula);
      trace(formula.operand(moving), 0, second, MAX_DISTANCE, guesses);
      trace(
          formula.operand(moving),
          samples.value(formula.operand(1 - moving)),
          second,
          MAX_DISTANCE,
          guesses);
    }
    return guesses.stream()
        .filter(tie -> new Approach(tie, 1, samples, smoothed).switches(entry))
        .findFirst();
  }

  /**
   * Guesses what makes an entry equal a target: for {@code 2x - 2} and 0, first x at 1, then {@code
   * 2x} at 2, then the entry itself at 0.
   */
  private void trace(Entry entry, double target, boolean second, int depth, List<Tie> guesses) {
    EntryFormula formula = EntryFormula.of(entry);
    if (formula != null && depth > 0 && entry.matrix().op() instanceof Op.Elementwise) {
      boolean otherFactor =
          second
              && formula.op() == ScalarOp.MUL
              && target == 0
              && formula.operands().stream().allMatch(samples::varies);
      int moving = otherFactor ? 1 - moving(formula) : moving(formula);
      double before =
          solve(formula, moving, second && formula.op() == ScalarOp.ABS ? -target : target);
      if (Double.isFinite(before) && samples.varies(formula.operand(moving))) {
        trace(formula.operand(moving), before, second, depth - 1, guesses);
      }
    }
    guesses.add(new Tie(entry, target, false));
  }

  /** The operand to solve for: the last to be computed of those that vary. */
  private int moving(EntryFormula formula) {
    if (formula.operands().size() != 2 || !samples.varies(formula.operand(1))) {
      return 0;
    }
    boolean firstIsLater =
        formula.op() == ScalarOp.FDIV || AGE.compare(formula.operand(0), formula.operand(1)) > 0;
    return firstIsLater && samples.varies(formula.operand(0)) ? 0 : 1;
  }

  /** The value of one operand that gives a result, or NaN. */
  private double solve(EntryFormula formula, int moving, double target) {
    double other = samples.value(formula.operand(formula.operands().size() - 1 - moving));
    return switch (formula.op()) {
      case ABS, MAX, MIN -> target;
      case NEG -> -target;
      case ADD -> target - other;
      case SUB -> moving == 0 ? target + other : other - target;
      case MUL -> target / other;
      case FDIV -> moving == 0 ? target * other : other / target;
      case EXP -> StrictMath.log(target);
      case LOG -> StrictMath.exp(target);
      case SIN, TAN, ASIN, ATAN, SINH, TANH, EXPM1, LOG1P -> target == 0 ? 0 : Double.NaN;
      default -> Double.NaN;
    };
  }
}
