package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.XOR;

import dev.loopless.front.math.Formula;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.ColonRange;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operators, under the names of their functions. */
final class ArithmeticRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "plus(A, B)",
              "`A + B`. Strings are joined.",
              call -> hasString(call) ? joined(call) : sum(call)),
          row("minus(A, B)", "`A - B`.", call -> whole(call, SUB)),
          row("uplus(A)", "`+A`.", call -> EntryRows.whole(call, call.allNumbers(), x -> x[0])),
          row("uminus(A)", "`-A`.", call -> whole(call, NEG)),
          row(
              "times(A, B)",
              "`A .* B`.",
              call -> Multiplying.entries(call, call.numbers(0), call.numbers(1))),
          EntryRows.binary("rdivide(A, B)", "`A ./ B`.", Formula::over),
          EntryRows.binary("ldivide(A, B)", "`A .\\ B`.", (a, b) -> b.over(a)),
          row("power(A, B)", "`A .^ B`.", Multiplying::entryPower),
          row(
              "mtimes(A, B, more...)",
              "`A * B`. A chain is associated the cheapest way.",
              Multiplying::chain),
          row(
              "mldivide(A, B)",
              "`A \\ B`. A tall `A` gives least squares, and a wide one the basic solution of pivoted QR. Without full rank the result is NaN or infinite.",
              call -> Dividing.left(call, call.numbers(0), call.numbers(1))),
          row(
              "mrdivide(B, A)",
              "`B / A`, which is `(A' \\ B')'`.",
              call -> Dividing.right(call, call.numbers(0), call.numbers(1))),
          row(
              "mpower(A, p)",
              "`A ^ p`. Unless `p` is whole and known, a matrix `A` must be symmetric.",
              Multiplying::power),
          row("transpose(A)", "`A.'`.", ArithmeticRows::transposed),
          row("ctranspose(A)", "`A'`.", ArithmeticRows::transposed),
          row(
              "colon(first, step?, last)",
              "`first:step:last`.",
              call -> ColonRange.row(call.in(), call.arguments())),
          row(
              "eq(A, B)",
              "`A == B`, also of strings and of handle objects.",
              ArithmeticRows::equal),
          row("ne(A, B)", "`A ~= B`.", call -> call.builtin("not", equal(call))),
          row("lt(A, B)", "`A < B`.", call -> compared(call, Formula::below)),
          row("le(A, B)", "`A <= B`.", call -> compared(call, (a, b) -> a.apply(CMPLE, b))),
          row("gt(A, B)", "`A > B`.", call -> compared(call, (a, b) -> b.below(a))),
          row("ge(A, B)", "`A >= B`.", call -> compared(call, (a, b) -> b.apply(CMPLE, a))),
          row("and(A, B)", "`A & B`.", call -> logic(call, AND)),
          row("or(A, B)", "Where either is not zero.", call -> logic(call, OR)),
          row("xor(A, B)", "Where just one is not zero.", call -> logic(call, XOR)),
          row("not(A)", "`~A`.", call -> logic(call, NOT)),
          row(
              "bsxfun(f, A, B)",
              "`f` of two arrays that are expanded to one size.",
              ArithmeticRows::expanding));

  private ArithmeticRows() {}

  private static Numbers whole(BuiltinCall call, ScalarOp op) {
    return EntryRows.whole(call, call.allNumbers(), x -> call.algebra().map(op, x));
  }

  private static Numbers logic(BuiltinCall call, ScalarOp op) {
    Algebra algebra = call.algebra();
    return Pointwise.map(
        call.in(),
        NumberClass.LOGICAL,
        call.allNumbers(),
        x ->
            algebra.map(
                op, Stream.of(x).map(each -> Casts.truths(algebra, each)).toArray(Matrix[]::new)));
  }

  /** Integers are compared as such, and a double with a single as a single. */
  private static Numbers compared(BuiltinCall call, BinaryOperator<Formula> test) {
    Algebra algebra = call.algebra();
    List<Numbers> sides = call.allNumbers();
    boolean areWhole =
        sides.stream().anyMatch(side -> !side.type().isFloat())
            && sides.stream().allMatch(side -> EntryRows.isWhole(algebra, side));
    NumberClass floats =
        sides.stream().anyMatch(side -> side.type() == NumberClass.SINGLE)
                && sides.stream().noneMatch(side -> side.type().isInteger())
            ? NumberClass.SINGLE
            : NumberClass.DOUBLE;
    UnaryOperator<Formula> alike =
        x ->
            x.of(
                areWhole
                    ? EntryRows.integers(algebra, x.matrix())
                    : Casts.of(call.in(), x.matrix(), Dims.of(x.matrix().shape()), floats).data());
    return Pointwise.map(
        call.in(),
        NumberClass.LOGICAL,
        sides,
        EntryRows.onPair(call, (a, b) -> test.apply(alike.apply(a), alike.apply(b))));
  }

  private static Datum equal(BuiltinCall call) {
    Container a = Container.as(Container.Sort.HANDLE, call.get(0));
    Container b = Container.as(Container.Sort.HANDLE, call.get(1));
    if (hasString(call)) {
      return sameItems(call, strings(call, 0), strings(call, 1), Datum::text);
    }
    return a != null && b != null
        ? sameItems(call, a, b, item -> item)
        : compared(call, Formula::is);
  }

  private static Numbers sameItems(
      BuiltinCall call, Container a, Container b, Function<Datum, Object> key) {
    Dims dims = Pointwise.meet(call.in(), a.dims(), b.dims());
    return Numbers.truths(
        call.algebra(),
        dims,
        at -> key.apply(item(a, dims, at)).equals(key.apply(item(b, dims, at))));
  }

  private static Datum item(Container array, Dims expanded, int at) {
    return array.items().get(Pointwise.source(array.dims(), expanded, at));
  }

  private static boolean hasString(BuiltinCall call) {
    return call.arguments().stream()
        .anyMatch(each -> Container.as(Container.Sort.STRING, each) != null);
  }

  private static Container strings(BuiltinCall call, int index) {
    Container given = Container.as(Container.Sort.STRING, call.get(index));
    return given != null ? given : Container.string(call.text(index));
  }

  private static Datum joined(BuiltinCall call) {
    List<Datum> sides =
        call.arguments().stream()
            .map(
                each ->
                    each instanceof Numbers && each.text().isEmpty()
                        ? call.builtin("string", each)
                        : each)
            .toList();
    if (sides.contains(Opaque.RUN_TIME_TEXT)) {
      return Opaque.RUN_TIME_TEXT;
    }
    Container a = strings(call.with(sides), 0);
    Container b = strings(call.with(sides), 1);
    Dims dims = Pointwise.meet(call.in(), a.dims(), b.dims());
    return new Container(
        Container.Kind.STRING,
        dims,
        IntStream.range(0, dims.flat(call.algebra()).size())
            .<Datum>mapToObj(
                at ->
                    Numbers.chars(
                        item(a, dims, at).text().orElseThrow()
                            + item(b, dims, at).text().orElseThrow()))
            .toList());
  }

  private static Datum transposed(BuiltinCall call) {
    Grid array = call.grid(0);
    if (!array.dims().isMatrix()) {
      throw call.in().error("a " + array.dims() + " array has no transpose");
    }
    Shape flipped = array.dims().flat(call.algebra()).transposed();
    return array instanceof Numbers numbers
        ? Numbers.of(call.algebra().transpose(numbers.data()), numbers.type())
        : array.rearranged(call.in(), Dims.of(flipped), flipped::mirror);
  }

  private static Datum expanding(BuiltinCall call) {
    Dims dims = Pointwise.meet(call.in(), call.get(1).dims(), call.get(2).dims());
    return call.caller()
        .call(
            call.get(0),
            List.of(
                Pointwise.expanded(call.in(), call.numbers(1), dims),
                Pointwise.expanded(call.in(), call.numbers(2), dims)),
            1)
        .get(0);
  }

  /** Two triangles that make up a matrix are only put together, which shows if it is symmetric. */
  private static Datum sum(BuiltinCall call) {
    if (call.get(0) instanceof Numbers a
        && call.get(1) instanceof Numbers b
        && a.type().isFloat()
        && a.type() == b.type()
        && a.dims().equals(b.dims())
        && a.dims().rows() > 1
        && a.data().shape().isSquare()) {
      Pattern inA = Algebra.pattern(a.data());
      Pattern inB = Algebra.pattern(b.data());
      if (IntStream.range(0, a.data().size()).noneMatch(at -> inA.has(at) && inB.has(at))) {
        return a.with(
            call.algebra()
                .table(
                    a.data().shape(),
                    a.data().dtype(),
                    at -> (inA.has(at) ? a : b).data().cell(at)));
      }
    }
    return whole(call, ADD);
  }
}
