package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.MUL;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.Scalars;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * A sum of products of i32 terms. Wrapping integers are a ring, so equal polynomials have equal
 * bits. Coefficients are kept as longs, and are reduced to 32 bits when a term is built.
 *
 * @param coefficients none is 0; a product is a sorted list of atoms, empty for the constant
 */
record Polynomial(SortedMap<List<UirTerm>, Long> coefficients) {
  static Polynomial constant(long value) {
    return empty().add(List.of(), value);
  }

  static Polynomial atom(UirTerm term) {
    return empty().add(List.of(term), 1);
  }

  int size() {
    return coefficients.size();
  }

  /** The most atoms in one product. */
  int degree() {
    return coefficients.isEmpty() ? 0 : coefficients.lastKey().size();
  }

  Polynomial plus(Polynomial other) {
    Polynomial sum = new Polynomial(new TreeMap<>(coefficients));
    other.coefficients.forEach(sum::add);
    return sum;
  }

  Polynomial times(long factor) {
    return map(coefficient -> coefficient * factor);
  }

  Polynomial times(Polynomial other) {
    Polynomial product = empty();
    coefficients.forEach(
        (left, j) ->
            other.coefficients.forEach(
                (right, k) ->
                    product.add(
                        Stream.concat(left.stream(), right.stream()).sorted().toList(), j * k)));
    return product;
  }

  Polynomial map(LongUnaryOperator change) {
    Polynomial changed = empty();
    coefficients.forEach(
        (product, coefficient) -> changed.add(product, change.applyAsLong(coefficient)));
    return changed;
  }

  Polynomial filter(BiPredicate<List<UirTerm>, Long> keep) {
    Polynomial kept = empty();
    coefficients.forEach(
        (product, coefficient) ->
            kept.add(product, keep.test(product, coefficient) ? coefficient : 0));
    return kept;
  }

  /** With each coefficient as an i32. */
  Polynomial wrapped() {
    return map(coefficient -> Scalars.cast(DType.I64, DType.I32, coefficient));
  }

  /** The range of a linear polynomial without wrapping; that of an i64 if it is far too wide. */
  Interval range() {
    Interval sum = Interval.of(0);
    Interval tractable = new Interval(-(1L << 40), 1L << 40);
    for (Map.Entry<List<UirTerm>, Long> entry : coefficients.entrySet()) {
      Interval atom = entry.getKey().isEmpty() ? Interval.of(1) : entry.getKey().get(0).range();
      long a = atom.min() * entry.getValue();
      long b = atom.max() * entry.getValue();
      sum = new Interval(sum.min() + Math.min(a, b), sum.max() + Math.max(a, b));
      if (!Interval.of(entry.getValue()).isNarrow() || !tractable.contains(sum)) {
        return Interval.full(DType.I64);
      }
    }
    return sum;
  }

  /** A short expression for it: the commonest atom is factored out, then equal coefficients. */
  UirTerm build(UirTerm like) {
    Polynomial reduced = wrapped();
    Map<UirTerm, Integer> counts = new TreeMap<>();
    reduced
        .coefficients
        .keySet()
        .forEach(
            product ->
                product.stream().distinct().forEach(atom -> counts.merge(atom, 1, Integer::sum)));
    UirTerm common =
        counts.entrySet().stream()
            .filter(count -> count.getValue() > 1)
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(null);
    if (common == null) {
      return reduced.sumByCoefficient(like);
    }
    Polynomial cofactor = empty();
    reduced.coefficients.forEach(
        (product, coefficient) -> {
          List<UirTerm> rest = new ArrayList<>(product);
          cofactor.add(rest, rest.remove(common) ? coefficient : 0);
        });
    Polynomial others = reduced.filter((product, coefficient) -> !product.contains(common));
    return common.apply(MUL, cofactor.build(like)).apply(ADD, others.build(like));
  }

  private UirTerm sumByCoefficient(UirTerm like) {
    Map<Long, UirTerm> groups = new LinkedHashMap<>();
    coefficients.forEach(
        (product, coefficient) ->
            product.stream()
                .reduce((x, y) -> x.apply(MUL, y))
                .ifPresent(term -> groups.merge(coefficient, term, (x, y) -> x.apply(ADD, y))));
    UirTerm sum = like.constant(0);
    for (Map.Entry<Long, UirTerm> group : groups.entrySet()) {
      sum = sum.apply(ADD, group.getValue().apply(MUL, group.getKey()));
    }
    return sum.apply(ADD, coefficients.getOrDefault(List.of(), 0L));
  }

  private static Polynomial empty() {
    return new Polynomial(new TreeMap<>(Polynomial::compare));
  }

  private static int compare(List<UirTerm> x, List<UirTerm> y) {
    int order = Integer.compare(x.size(), y.size());
    for (int at = 0; order == 0 && at < x.size(); at++) {
      order = x.get(at).compareTo(y.get(at));
    }
    return order;
  }

  /** Only for a polynomial that is still being built. */
  private Polynomial add(List<UirTerm> product, long coefficient) {
    if (coefficient != 0) {
      coefficients.merge(product, coefficient, (j, k) -> j + k == 0 ? null : j + k);
    }
    return this;
  }
}
