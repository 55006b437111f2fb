package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.math.Reductions;
import dev.loopless.front.math.Searches;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The functions that combine all items of a collection into one. */
final class ReductionRows {
  /** Combines the entries of one matrix. */
  private interface Reduction {
    Matrix apply(Algebra algebra, Matrix entries);
  }

  private ReductionRows() {}

  static List<Builtin> rows() {
    Builtin reduce =
        Builtin.of(
            "foldl(op, xs; init)",
            "Combines the items from the left with a function of two arguments.",
            ReductionRows::fold);
    return List.of(
        row(
            "sum([f,] xs; dims, init)",
            "The sum of the items, or of `f` of each, in any order.",
            "+",
            Reductions::sum),
        row(
            "prod([f,] xs; dims, init)",
            "The product of the items.",
            "*",
            (algebra, x) -> Reductions.fold(algebra, MUL, x, Matrix.number(x.dtype(), 1))),
        row(
            "maximum([f,] xs; dims, init)",
            "The greatest item; NaN if any is.",
            "max",
            (algebra, x) -> Reductions.fold(algebra, MAX, x, null)),
        row(
            "minimum([f,] xs; dims, init)",
            "The least item; NaN if any is.",
            "min",
            (algebra, x) -> Reductions.fold(algebra, MIN, x, null)),
        row(
            "all([f,] xs; dims)",
            "Whether every item is true.",
            "&",
            (algebra, x) -> Reductions.fold(algebra, AND, bools(algebra, x), Matrix.bool(true))),
        row(
            "any([f,] xs; dims)",
            "Whether some item is true.",
            "|",
            (algebra, x) -> Reductions.fold(algebra, OR, bools(algebra, x), Matrix.bool(false))),
        row(
            "count([f,] xs; dims)",
            "How many items are true.",
            "+",
            (algebra, x) -> Reductions.sum(algebra, bools(algebra, x))),
        reduce,
        reduce.alias("reduce"),
        Builtin.of(
            "mapreduce(f, op, xs; init)",
            "`foldl` of `f` of each item.",
            call ->
                foldLeft(
                    call,
                    call.get(1),
                    call.items(2).stream().map(item -> call.call(call.get(0), item)).toList())),
        Builtin.of(
            "searchsortedfirst(v, x)",
            "The index of the first entry of a sorted vector that is not less than `x`, or one past the end.",
            call -> call.algebra().map(ScalarOp.ADD, rank(call, false), Matrix.integer(1))),
        Builtin.of(
            "searchsortedlast(v, x)",
            "The index of the last entry of a sorted vector that is not greater than `x`, or 0.",
            call -> rank(call, true)),
        Builtin.of(
            "cumsum(xs)",
            "The sums of the first one, two, … items of a vector.",
            ReductionRows::runningSums));
  }

  private static Matrix bools(Algebra algebra, Matrix x) {
    if (x.size() > 0) {
      Bools.require(algebra, "each item", x);
    }
    return x;
  }

  /** {@code operator} combines items that are not numbers. */
  private static Builtin row(
      String signature, String documentation, String operator, Reduction reduction) {
    return Builtin.of(signature, documentation, call -> reduce(call, operator, reduction));
  }

  private static Value reduce(Invocation call, String operator, Reduction reduction) {
    Algebra algebra = call.algebra();
    if (call.count() == 2 && call.get(0) instanceof Matrix) {
      throw algebra.error(
          "the first of two arguments of " + call.name() + " is a function",
          "name a dimension with a keyword: " + call.name() + "(A; dims = 1)");
    }
    Value source = call.get(call.count() - 1);
    if (call.count() == 2) {
      source = Broadcasting.apply(call.get(0), call.onLast());
    }
    source = Conversions.collected(algebra, source);
    Value dims = call.keywords().get("dims");
    if (source instanceof Items list
        && dims == null
        && (call.name().equals("sum") || call.name().equals("prod"))) {
      return foldLeft(call, Builtins.get(operator), list.values());
    }
    Matrix entries = Conversions.matrix(algebra, source, call.name());
    Value init = call.keywords().get("init");
    if (init != null && entries.size() == 0 && dims == null) {
      return init;
    }
    Value result =
        dims == null ? reduction.apply(algebra, entries) : along(algebra, entries, dims, reduction);
    if (init == null) {
      return result;
    }
    return Broadcasting.apply(
        Builtins.get(operator),
        new Invocation(algebra, call.caller(), operator, List.of(init, result), Map.of()));
  }

  private static Value along(Algebra algebra, Matrix matrix, Value dims, Reduction reduction) {
    long dimension = Conversions.integer(algebra, dims, "dims");
    if (dimension != 1 && dimension != 2) {
      throw algebra.error("dims is 1 or 2, but this is " + dimension);
    }
    return Reductions.along(
        algebra, matrix, dimension == 1, line -> reduction.apply(algebra, line));
  }

  private static Value runningSums(Invocation call) {
    Shape shape = Conversions.shapeOf(call.algebra(), call.get(0));
    if (shape.cols() != 1) {
      throw call.algebra().error("cumsum needs a vector, but this is " + call.get(0).describe());
    }
    List<Value> sums = new ArrayList<>();
    for (Value item : call.items(0)) {
      sums.add(sums.isEmpty() ? item : call.call("+", sums.get(sums.size() - 1), item));
    }
    return CollectionRows.like(call, call.get(0), sums);
  }

  private static Value fold(Invocation call) {
    boolean joins =
        call.name().equals("reduce")
            && call.keywords().isEmpty()
            && call.get(1).isList()
            && call.get(0) instanceof Builtin op
            && op.name().matches("hcat|vcat");
    // Julia joins them all at once, and so makes a new array even of one.
    return joins && call.items(1).size() == 1
        ? call.call(call.get(0), call.items(1).get(0))
        : foldLeft(call, call.get(0), call.items(1));
  }

  private static Value foldLeft(Invocation call, Value function, List<Value> items) {
    Value total = call.keywords().get("init");
    for (Value item : items) {
      total = total == null ? item : call.call(function, total, item);
    }
    if (total == null) {
      throw call.algebra().error(call.name() + " of an empty collection needs init");
    }
    return total;
  }

  private static Matrix rank(Invocation call, boolean countsEqual) {
    Matrix sorted = call.matrix(0);
    if (sorted.shape().cols() != 1) {
      throw call.algebra().error(call.name() + " needs a vector, but this is " + sorted.describe());
    }
    return Searches.rank(
        call.algebra(),
        sorted,
        Conversions.scalar(call.algebra(), call.get(1), call.name()),
        countsEqual);
  }
}
