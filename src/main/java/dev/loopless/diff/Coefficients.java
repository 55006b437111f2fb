package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The slopes on the edges of an {@link EntryGraph}. They are hash-consed formulas, not expressions,
 * because most that are tried are thrown away. Known factors are kept apart, where they can cancel.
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

    Coefficient scaled(double by) {
      return new Coefficient(factor * by, formula);
    }
  }

  private sealed interface Formula {}

  private record Leaf(Entry entry) implements Formula {}

  private record Pair(ScalarOp op, Coefficient left, Coefficient right) implements Formula {}

  private static final int NO_FORMULA = -1;

  private final List<Formula> formulas = new ArrayList<>();
  private final Map<Formula, Integer> numbers = new HashMap<>();

  Coefficients copy() {
    Coefficients copy = new Coefficients();
    formulas.forEach(copy::intern);
    return copy;
  }

  Coefficient of(Entry entry) {
    return intern(new Leaf(entry));
  }

  Coefficient reciprocal(Coefficient a) {
    Coefficient rest =
        a.isKnown() ? Coefficient.ONE : intern(new Pair(ScalarOp.FDIV, Coefficient.ONE, bare(a)));
    return rest.scaled(1 / a.factor);
  }

  Coefficient times(Coefficient a, Coefficient b) {
    if (a.isKnown() || b.isKnown()) {
      return a.isKnown() ? b.scaled(a.factor) : a.scaled(b.factor);
    }
    return intern(product(a, b)).scaled(a.factor * b.factor);
  }

  /** Whether a product needs no new multiplication. */
  boolean hasProduct(Coefficient a, Coefficient b) {
    return a.isUnit()
        || b.isUnit()
        || (a.isKnown() && b.isKnown())
        || numbers.containsKey(product(a, b));
  }

  Coefficient plus(Coefficient a, Coefficient b) {
    if (a.formula == b.formula) {
      return new Coefficient(a.factor + b.factor, a.formula);
    }
    Coefficient first = a.formula < b.formula ? a : b;
    Coefficient second = a.formula < b.formula ? b : a;
    boolean alike = Math.abs(a.factor) == Math.abs(b.factor) && a.factor != 0;
    double common = alike ? first.factor : Math.copySign(1, first.factor);
    return intern(new Pair(ScalarOp.ADD, over(first, common), over(second, common))).scaled(common);
  }

  /** The operations that computing all of these takes. */
  long cost(Collection<Coefficient> wanted) {
    BitSet live = live(wanted);
    Set<Coefficient> scalings = new HashSet<>();
    List<Coefficient> used = new ArrayList<>(wanted);
    long operations = 0;
    for (int number = live.nextSetBit(0); number >= 0; number = live.nextSetBit(number + 1)) {
      if (formulas.get(number) instanceof Pair pair) {
        operations++;
        used.addAll(List.of(pair.left, pair.right));
      }
    }
    for (Coefficient each : used) {
      if (!each.isKnown() && Math.abs(each.factor) != 1) {
        scalings.add(new Coefficient(Math.abs(each.factor), each.formula));
      }
    }
    return operations + scalings.size();
  }

  /** Each of these as a scalar expression. */
  Map<Coefficient, Expr> build(Collection<Coefficient> wanted, Graph graph) {
    Expr[] built = new Expr[formulas.size()];
    for (int number : live(wanted).stream().toArray()) {
      Formula formula = formulas.get(number);
      built[number] =
          formula instanceof Pair pair
              ? graph.elementwise(
                  pair.op,
                  Op.Rounding.FREE,
                  scalar(pair.left, built, graph),
                  scalar(pair.right, built, graph))
              : graph.assemble(graph.floatType(), Shape.SCALAR, at -> ((Leaf) formula).entry);
    }
    Map<Coefficient, Expr> scalars = new HashMap<>();
    wanted.forEach(each -> scalars.put(each, scalar(each, built, graph)));
    return scalars;
  }

  /** Whether the float type holds every known factor of these, which are multiplied as doubles. */
  boolean fit(Collection<Coefficient> wanted, DType dtype) {
    List<Coefficient> used = new ArrayList<>(wanted);
    for (int number : live(wanted).stream().toArray()) {
      if (formulas.get(number) instanceof Pair pair) {
        used.addAll(List.of(pair.left, pair.right));
      }
    }
    int range = dtype == DType.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    return used.stream()
        .allMatch(each -> each.factor == 0 || Math.abs(Math.getExponent(each.factor)) < range / 2);
  }

  private static Expr scalar(Coefficient coefficient, Expr[] built, Graph graph) {
    if (coefficient.isKnown()) {
      return graph.scalar(graph.floatType(), coefficient.factor);
    }
    Expr value = built[coefficient.formula];
    if (Math.abs(coefficient.factor) != 1) {
      Expr size = graph.scalar(graph.floatType(), Math.abs(coefficient.factor));
      value = graph.elementwise(ScalarOp.MUL, Op.Rounding.FREE, size, value);
    }
    return coefficient.factor < 0
        ? graph.elementwise(ScalarOp.NEG, Op.Rounding.FREE, value)
        : value;
  }

  private BitSet live(Collection<Coefficient> wanted) {
    BitSet live = new BitSet();
    wanted.forEach(each -> mark(each, live));
    for (int number = live.length() - 1; number >= 0; number = live.previousSetBit(number - 1)) {
      if (formulas.get(number) instanceof Pair pair) {
        mark(pair.left, live);
        mark(pair.right, live);
      }
    }
    return live;
  }

  private static void mark(Coefficient coefficient, BitSet live) {
    if (!coefficient.isKnown()) {
      live.set(coefficient.formula);
    }
  }

  private static Pair product(Coefficient a, Coefficient b) {
    return a.formula < b.formula
        ? new Pair(ScalarOp.MUL, bare(a), bare(b))
        : new Pair(ScalarOp.MUL, bare(b), bare(a));
  }

  private static Coefficient bare(Coefficient a) {
    return new Coefficient(1, a.formula);
  }

  private static Coefficient over(Coefficient a, double divisor) {
    return new Coefficient(a.factor / divisor, a.formula);
  }

  private Coefficient intern(Formula formula) {
    Integer number = numbers.putIfAbsent(formula, formulas.size());
    if (number == null) {
      number = formulas.size();
      formulas.add(formula);
    }
    return new Coefficient(1, number);
  }
}
