package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.flow.Merging;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.math.SortingNetwork;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that put numbers in order, by comparisons that do not depend on their outcomes. */
final class OrderRows {
  /** An item, what it is compared by, and where it started. */
  private record Ranked(Value item, Matrix key, Matrix index) {}

  private OrderRows() {}

  static List<Builtin> rows() {
    return List.of(
        Builtin.scalar(
            "isless(x, y)",
            "The order of `sort`: as `<`, but `-0.0` is below `0.0` and NaN is above all.",
            (algebra, x) -> isLess(algebra, x[0], x[1])),
        Builtin.of(
            "findmax([f,] xs)",
            "The greatest item of a vector, or value of `f`, and its first index. NaN wins.",
            call -> found(call, true)),
        Builtin.of(
            "findmin([f,] xs)",
            "The least item of a vector, or value of `f`, and its first index. NaN wins.",
            call -> found(call, false)),
        Builtin.of(
            "argmax([f,] xs)",
            "The first index of the greatest item, or the item at which `f` is greatest.",
            call -> argument(call, true)),
        Builtin.of(
            "argmin([f,] xs)",
            "The first index of the least item, or the item at which `f` is least.",
            call -> argument(call, false)),
        Builtin.of(
            "extrema([f,] xs)",
            "The tuple of `minimum` and `maximum`.",
            call ->
                Items.tuple(
                    Stream.of("minimum", "maximum")
                        .map(name -> call.call(name, call.arguments().toArray(Value[]::new)))
                        .toList())),
        Builtin.of(
            "minmax(x, y)",
            "The tuple of `min` and `max`.",
            call ->
                Items.tuple(
                    Stream.of("min", "max")
                        .map(name -> call.call(name, call.get(0), call.get(1)))
                        .toList())),
        Builtin.of(
            "sort(xs; by, rev)",
            "The items of a vector or a tuple in rising order, by a sorting network. Equal ones keep their order.",
            call ->
                CollectionRows.like(
                    call, call.get(0), sorted(call).stream().map(Ranked::item).toList())),
        Builtin.of(
            "sortperm(xs; by, rev)",
            "The indices that sort a vector.",
            call ->
                CollectionRows.like(
                    call, call.get(0), sorted(call).stream().<Value>map(Ranked::index).toList())));
  }

  private static Matrix isLess(Algebra algebra, Matrix a, Matrix b) {
    Matrix less = algebra.map(CMPLT, a, b);
    if (!algebra.common(List.of(a, b)).isFloat()) {
      return less;
    }
    Matrix one = algebra.real(1);
    Matrix signs =
        algebra.map(
            CMPLT, ScalarMath.copysign(algebra, one, a), ScalarMath.copysign(algebra, one, b));
    Matrix zeros = algebra.map(AND, algebra.map(CMPEQ, a, b), signs);
    Matrix onlyB =
        algebra.map(AND, algebra.map(CMPEQ, a, a), algebra.map(NOT, algebra.map(CMPEQ, b, b)));
    return algebra.map(OR, less, algebra.map(OR, zeros, onlyB));
  }

  private static List<Ranked> ranked(Invocation call, Value collection, @Nullable Value by) {
    if (Conversions.shapeOf(call.algebra(), collection).cols() != 1) {
      throw call.algebra()
          .error(
              call.name() + " needs a vector or a tuple, but this is " + collection.describe(),
              "write vec(A) for all its entries");
    }
    List<Ranked> all = new ArrayList<>();
    for (Value item : collection.items(call.algebra())) {
      Matrix key =
          Conversions.scalar(call.algebra(), by == null ? item : call.call(by, item), call.name());
      all.add(new Ranked(item, key, Matrix.integer(all.size() + 1)));
    }
    return all;
  }

  private static Ranked choose(Algebra algebra, Matrix condition, Ranked a, Ranked b) {
    return new Ranked(
        Merging.choose(algebra, condition, a.item, b.item),
        (Matrix) Merging.choose(algebra, condition, a.key, b.key),
        (Matrix) Merging.choose(algebra, condition, a.index, b.index));
  }

  private static Ranked best(Invocation call, boolean greatest) {
    Algebra algebra = call.algebra();
    // Negation turns the order round but leaves NaN on top. Integers are compared as they are.
    BinaryOperator<Matrix> loses =
        (a, b) ->
            greatest
                ? isLess(algebra, a, b)
                : algebra.common(List.of(a, b)).isFloat()
                    ? isLess(algebra, algebra.map(ScalarOp.NEG, a), algebra.map(ScalarOp.NEG, b))
                    : isLess(algebra, b, a);
    return ranked(call, call.get(call.count() - 1), call.count() == 2 ? call.get(0) : null).stream()
        .reduce((a, b) -> choose(algebra, loses.apply(a.key, b.key), b, a))
        .orElseThrow(() -> algebra.error(call.name() + " needs at least one item"));
  }

  private static Value found(Invocation call, boolean greatest) {
    Ranked best = best(call, greatest);
    return Items.tuple(List.of(best.key, best.index));
  }

  private static Value argument(Invocation call, boolean greatest) {
    Ranked best = best(call, greatest);
    return call.count() == 2 ? best.item : best.index;
  }

  private static List<Ranked> sorted(Invocation call) {
    Algebra algebra = call.algebra();
    Value by = call.keywords().get("by");
    List<Ranked> all = ranked(call, call.get(0), by);
    Matrix falls =
        Bools.condition(algebra, call.keywords().getOrDefault("rev", Matrix.bool(false)));
    boolean isReversed = Conversions.known(algebra, falls, "rev").get(0) != 0;
    // Numbers that neither precedes are the same, so their order shows only in what goes with them.
    boolean tiesShow = by != null || call.name().equals("sortperm");
    SortingNetwork.run(
        all.size(),
        (earlier, later) -> {
          Ranked a = all.get(earlier);
          Ranked b = all.get(later);
          Matrix first = isReversed ? b.key : a.key;
          Matrix second = isReversed ? a.key : b.key;
          Matrix swaps = isLess(algebra, second, first);
          if (tiesShow) {
            Matrix cameLater = algebra.map(CMPLT, b.index, a.index);
            swaps =
                algebra.map(
                    OR,
                    swaps,
                    algebra.map(AND, cameLater, algebra.map(NOT, isLess(algebra, first, second))));
          }
          all.set(earlier, choose(algebra, swaps, b, a));
          all.set(later, choose(algebra, swaps, a, b));
        });
    return all;
  }
}
