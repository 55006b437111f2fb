package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values and slopes of entries just to one side of a tie, with other unknowns at the {@link
 * SamplePoint}. Just below x = 0, {@code abs(x)} is 0 and grows by 1 for each unit away.
 */
final class Approach {
  /**
   * One entry next to the tie.
   *
   * @param slope its change for a unit step away from the tie
   * @param size the sum of the magnitudes that went into the slope, which its error is relative to
   * @param switches the switches at this tie that it depends on; at a radial tie, the norm
   */
  record Limit(double value, double slope, double size, Set<Entry> switches) {
    static Limit fixed(double value) {
      return new Limit(value, 0, 0, Set.of());
    }
  }

  /** Anything further up from the entry that was asked for is taken to be fixed. */
  private static final int MAX_DEPTH = 40;

  /** The relative step of the differences that give the slopes of elementary functions. */
  private static final double STEP = 1e-6;

  private final Tie tie;
  private final int side;
  private final SamplePoint samples;
  private final Map<Entry, Entry> smoothed;
  private final Map<Entry, Limit> limits = new HashMap<>();
  private final Map<Entry, Boolean> firstIsGreater = new HashMap<>();

  /**
   * Looks from above (1), from below (-1), or at the tie itself (0).
   *
   * @param smoothed entries that have the value of another, but none of its kinks
   */
  Approach(Tie tie, int side, SamplePoint samples, Map<Entry, Entry> smoothed) {
    this.tie = tie;
    this.side = side;
    this.samples = samples;
    this.smoothed = smoothed;
  }

  Limit of(Entry entry) {
    return of(entry, MAX_DEPTH);
  }

  /** Whether an entry is itself a switch at this tie. */
  boolean switches(Entry entry) {
    return of(entry).switches.contains(entry);
  }

  /** Of a switch: whether its first operand is above its second, or its tested one above 0. */
  boolean isAbove(Entry tied) {
    return firstIsGreater.getOrDefault(tied, false);
  }

  private Limit of(Entry entry, int depth) {
    Limit limit = limits.get(entry);
    if (limit == null) {
      limit = find(entry, depth);
      limits.put(entry, limit);
    }
    return limit;
  }

  private Limit find(Entry entry, int depth) {
    if (entry.equals(tie.quantity())) {
      return new Limit(tie.at(), side, 1, tie.radial() ? Set.of(entry) : Set.of());
    }
    Entry plain = smoothed.get(entry);
    if (plain != null) {
      Limit limit = of(plain, depth);
      return new Limit(limit.value, limit.slope, limit.size, Set.of());
    }
    boolean follows = depth > 0 && entry.matrix().id() > tie.quantity().matrix().id();
    EntryFormula formula = follows ? samples.formula(entry) : null;
    if (formula == null) {
      return Limit.fixed(samples.value(entry));
    }
    List<Limit> x = new ArrayList<>();
    formula.operands().forEach(operand -> x.add(of(operand, depth - 1)));
    if (formula.op() == ScalarOp.WHERE) {
      Limit chosen = x.get(x.get(0).value != 0 ? 1 : 2);
      return new Limit(chosen.value, chosen.slope, chosen.size, union(List.of(x.get(0), chosen)));
    }
    return EntryFormula.isSwitch(formula.op())
        ? ofSwitch(entry, formula.op(), x)
        : ofSmooth(entry, formula, x);
  }

  private Limit ofSwitch(Entry entry, ScalarOp op, List<Limit> x) {
    boolean signed = op == ScalarOp.ABS || op == ScalarOp.COPYSIGN;
    Limit a = x.get(0);
    Limit b = x.get(x.size() - 1);
    double gap = signed ? b.value : a.value - b.value;
    double drift = signed ? b.slope : a.slope - b.slope;
    boolean tied = gap == 0 && drift != 0 && !tie.radial();
    double lead = tied ? drift : gap;
    Set<Entry> switches = new LinkedHashSet<>(tied ? union(x) : Set.of());
    if (tied) {
      switches.add(entry);
      firstIsGreater.put(entry, lead > 0);
    }
    if (op == ScalarOp.CMPLT || op == ScalarOp.CMPLE) {
      boolean holds = lead < 0 || (lead == 0 && op == ScalarOp.CMPLE);
      return new Limit(holds ? 1 : 0, 0, 0, switches);
    }
    Limit winner = signed || (op == ScalarOp.MAX ? lead >= 0 : lead <= 0) ? a : b;
    switches.addAll(winner.switches);
    boolean isNegative = (a.value != 0 ? a.value : a.slope) < 0;
    double sign = signed && isNegative != (op == ScalarOp.COPYSIGN && lead < 0) ? -1 : 1;
    return new Limit(sign * winner.value, sign * winner.slope, winner.size, switches);
  }

  private Limit ofSmooth(Entry entry, EntryFormula formula, List<Limit> x) {
    double[] at = x.stream().mapToDouble(Limit::value).toArray();
    double value = formula.apply(at);
    double slope = 0;
    double size = 0;
    for (int i = 0; i < at.length && entry.matrix().dtype().isFloat(); i++) {
      if (x.get(i).size != 0) {
        double partial = partial(formula, at, value, i);
        slope += partial * x.get(i).slope;
        size += Math.abs(partial) * x.get(i).size;
      }
    }
    return new Limit(value, slope, size, union(x));
  }

  private double partial(EntryFormula formula, double[] x, double value, int i) {
    return switch (formula.op()) {
      case ADD -> 1;
      case SUB -> i == 0 ? 1 : -1;
      case MUL -> x[1 - i];
      case FDIV -> (i == 0 ? 1 : -value) / x[1];
      case HYPOT -> x[i] / value;
      case FLOOR, CEIL, TRUNC, ROUND -> 0;
      case POW -> x[0] == 0 ? powerAtZero(formula, x[1]) : difference(formula, x, i);
      default -> difference(formula, x, i);
    };
  }

  /** NaN unless the power has a second derivative, whatever the arguments are. */
  private double powerAtZero(EntryFormula formula, double exponent) {
    return samples.isConstant(formula.operand(1)) && exponent >= 2 ? 0 : Double.NaN;
  }

  private static double difference(EntryFormula formula, double[] x, int i) {
    double h = x[i] == 0 ? STEP : STEP * Math.abs(x[i]);
    double[] above = x.clone();
    double[] below = x.clone();
    above[i] += h;
    below[i] -= h;
    return (formula.apply(above) - formula.apply(below)) / (2 * h);
  }

  private static Set<Entry> union(List<Limit> limits) {
    Set<Entry> all = Set.of();
    for (Limit limit : limits) {
      if (all.isEmpty()) {
        all = limit.switches; // Most entries only pass a set on, so it is shared and never changed.
      } else if (!all.containsAll(limit.switches)) {
        all = new LinkedHashSet<>(all);
        all.addAll(limit.switches);
      }
    }
    return all;
  }
}
