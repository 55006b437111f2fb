package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The slopes on the edges of an {@link EntryGraph}. They are hash-consed formulas, not expressions,
 * because most that are tried are thrown away. Known factors are kept apart, so that {@code 2a *
 * 0.5b} costs one multiplication.
 */
final class Coefficients {
  /** A known factor times a formula, which is known by its number. */
  record Coefficient(double factor, int formula) {
    static final Coefficient ONE = known(1);

    static Coefficient known(double factor) {
      return new Coefficient(factor, NO_FORMULA);
    }

    boolean isKnown() {
      return formula == NO_FORMULA;
    }

    /** Whether multiplying by it is free. */
    boolean isUnit() {
      return isKnown() && Math.abs(factor) == 1;
    }

    /** Whether the product of two such factors is finite and not zero, even in single precision. */
    boolean isModest() {
      return Math.abs(Math.getExponent(factor)) < Float.MAX_EXPONENT / 2;
    }

    Coefficient scaled(double by) {
      return new Coefficient(factor * by, formula);
    }
  }

  private sealed interface Formula {}

  private record Leaf(Entry entry) implements Formula {}

  /** One operation, on operands that are known or have a factor of ±1. */
  private record Pair(ScalarOp op, Coefficient left, Coefficient right) implements Formula {}

  private static final int NO_FORMULA = -1;

  private final List<Formula> formulas = new ArrayList<>();
  private final Map<Formula, Integer> numbers = new HashMap<>();

  /** How many edges and needed formulas use each formula. */
  private int[] holders = new int[16];

  /** The operands that {@link #hold} has yet to count. It is empty between calls. */
  private final Deque<Coefficient> pending = new ArrayDeque<>();

  private int operations;

  Coefficients copy() {
    Coefficients copy = new Coefficients();
    copy.formulas.addAll(formulas);
    copy.numbers.putAll(numbers);
    copy.holders = holders.clone();
    copy.operations = operations;
    return copy;
  }

  /** The operations that computing every held coefficient takes. */
  int operations() {
    return operations;
  }

  Coefficient of(Entry entry) {
    return intern(new Leaf(entry));
  }

  Coefficient reciprocal(Coefficient a) {
    return a.isKnown() && a.isModest()
        ? Coefficient.known(1 / a.factor)
        : pair(ScalarOp.FDIV, Coefficient.ONE, a);
  }

  Coefficient times(Coefficient a, Coefficient b) {
    if (!a.isUnit() && !b.isUnit() && !(a.isModest() && b.isModest())) {
      return pair(ScalarOp.MUL, a, b);
    } else if (a.isKnown() || b.isKnown()) {
      return a.isKnown() ? b.scaled(a.factor) : a.scaled(b.factor);
    }
    // Both operands have been paid for with their factors, so those stay inside unless they cancel.
    boolean cancel = Math.abs(a.factor * b.factor) == 1;
    double left = cancel ? a.factor : Math.copySign(1, a.factor);
    double right = cancel ? b.factor : Math.copySign(1, b.factor);
    return a.formula <= b.formula
        ? pair(ScalarOp.MUL, over(a, left), over(b, right)).scaled(left * right)
        : times(b, a);
  }

  Coefficient plus(Coefficient a, Coefficient b) {
    if (a.formula >= b.formula) {
      return a.formula == b.formula ? new Coefficient(a.factor + b.factor, a.formula) : plus(b, a);
    }
    boolean alike = Math.abs(a.factor) == Math.abs(b.factor) && a.factor != 0;
    double common = alike ? a.factor : Math.copySign(1, a.factor);
    return pair(ScalarOp.ADD, over(a, common), over(b, common)).scaled(common);
  }

  /** Counts one more user of a coefficient, or with -1 one fewer. */
  void hold(Coefficient coefficient, int change) {
    for (Coefficient next = coefficient; next != null; next = pending.poll()) {
      int number = signOutside(next).formula;
      if (number == NO_FORMULA) {
        continue;
      }
      int before = holders[number];
      holders[number] += change;
      if ((before == 0 || before + change == 0) && formulas.get(number) instanceof Pair pair) {
        operations += change;
        pending.push(pair.left);
        pending.push(pair.right);
      }
    }
  }

  /** How many more operations it would take to hold some coefficients in place of others. */
  int priceOfExchange(List<Coefficient> dropped, List<Coefficient> made) {
    exchange(dropped, made);
    int after = operations;
    exchange(made, dropped);
    return after - operations;
  }

  private void exchange(List<Coefficient> dropped, List<Coefficient> made) {
    made.forEach(each -> hold(each, 1));
    dropped.forEach(each -> hold(each, -1));
  }

  /** Gives each held coefficient as a scalar expression. */
  Function<Coefficient, Expr> build(Graph graph) {
    Expr[] built = new Expr[formulas.size()];
    Function<Coefficient, Expr> scalar =
        coefficient -> {
          Coefficient signed = signOutside(coefficient);
          if (signed.isKnown()) {
            return graph.scalar(graph.floatType(), signed.factor);
          }
          Expr value = built[signed.formula];
          return signed.factor < 0 ? graph.free(ScalarOp.NEG, value) : value;
        };
    for (int number = 0; number < built.length; number++) {
      Formula formula = formulas.get(number);
      if (holders[number] > 0) {
        built[number] =
            formula instanceof Pair pair
                ? graph.free(pair.op, scalar.apply(pair.left), scalar.apply(pair.right))
                : graph.scalar(((Leaf) formula).entry);
      }
    }
    return scalar;
  }

  /** The same number as plus or minus one formula, unless it is known. */
  private Coefficient signOutside(Coefficient a) {
    double size = Math.abs(a.factor);
    return a.isKnown() || size == 1
        ? a
        : intern(new Pair(ScalarOp.MUL, Coefficient.known(size), new Coefficient(1, a.formula)))
            .scaled(Math.copySign(1, a.factor));
  }

  private Coefficient pair(ScalarOp op, Coefficient left, Coefficient right) {
    return intern(new Pair(op, signOutside(left), signOutside(right)));
  }

  private static Coefficient over(Coefficient a, double divisor) {
    return new Coefficient(a.factor / divisor, a.formula);
  }

  private Coefficient intern(Formula formula) {
    Integer number = numbers.putIfAbsent(formula, formulas.size());
    if (number == null) {
      number = formulas.size();
      formulas.add(formula);
      if (number == holders.length) {
        holders = Arrays.copyOf(holders, 2 * number);
      }
    }
    return new Coefficient(1, number);
  }
}
