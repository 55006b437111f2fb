package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Built-ins that make arrays, and that convert between subscripts and linear indices. */
final class CreationRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          row(
              "zeros(sizes...)",
              "Structural zeros. A class name or `'like', x` may follow the sizes.",
              Requested.forEachSize(0, call -> filled(call, Requested.of(call), at -> false))),
          row(
              "ones(sizes...)",
              "Ones, likewise.",
              Requested.forEachSize(0, call -> filled(call, Requested.of(call), at -> true))),
          row(
              "eye(sizes...)",
              "An identity matrix, likewise.",
              Requested.forEachSize(0, CreationRows::eye)),
          row("speye(sizes...)", "The same as `eye`.", CreationRows::eye),
          row(
              "true(sizes...)",
              "Logical ones.",
              Requested.forEachSize(0, call -> filled(call, logical(call), at -> true))),
          row(
              "false(sizes...)",
              "Logical zeros.",
              Requested.forEachSize(
                  0, call -> call.builtin("not", filled(call, logical(call), at -> true)))),
          row(
              "cell(sizes...)",
              "Cells that hold `[]`.",
              call ->
                  Container.cells(List.of())
                      .rearranged(
                          call.in(),
                          call.count() == 0 ? Dims.EMPTY : Requested.dims(call, 0, call.count()),
                          at -> -1)),
          row(
              "sparse(A, j?, v?, m?, n?)",
              "A full matrix with structural zeros, from a matrix, two sizes, or known indices and their values.",
              CreationRows::sparse),
          row(
              "spalloc(m, n, count?)",
              "Structural zeros.",
              call ->
                  Numbers.zeros(call.algebra(), Requested.dims(call, 0, 2), NumberClass.DOUBLE)),
          row("full(A)", "`A`, since every matrix is full.", call -> call.numbers(0)),
          row("magic(n)", "The magic square of an order from 3 on.", CreationRows::magic),
          row(
              "linspace(a, b, n?)",
              "A row of `n` evenly spaced numbers, 100 by default.",
              call -> spaced(call, 100)),
          row(
              "logspace(a, b, n?)",
              "Powers of 10 with evenly spaced exponents, 50 by default.",
              CreationRows::logspace),
          new MatlabBuiltin(
              "[X, Y, Z] = meshgrid(x, y?, z?)",
              "Grids in which `x` runs along the rows.",
              call -> grids(call, true)),
          new MatlabBuiltin(
              "[grids...] = ndgrid(x, more...)",
              "Grids in which each vector runs along its own dimension.",
              call -> grids(call, false)),
          row(
              "toeplitz(column, row?)",
              "The matrix that is constant along each diagonal.",
              CreationRows::toeplitz),
          row(
              "hankel(column, row?)",
              "The matrix that is constant along each antidiagonal.",
              CreationRows::hankel),
          row(
              "vander(v)",
              "The falling powers of a vector, as columns.",
              call ->
                  call.builtin(
                      "power",
                      column(call, 0),
                      Numbers.of(
                          call.algebra(),
                          Dims.of(1, call.dims(0).count()),
                          at -> call.dims(0).count() - 1 - at))),
          row(
              "sub2ind(sizes, i, more...)",
              "The linear indices of subscripts.",
              CreationRows::linear),
          new MatlabBuiltin(
              "[subscripts...] = ind2sub(sizes, index)",
              "The subscripts of linear indices.",
              CreationRows::subscripts));

  private CreationRows() {}

  private static Requested logical(BuiltinCall call) {
    return new Requested(Requested.of(call).dims(), NumberClass.LOGICAL);
  }

  private static Numbers filled(BuiltinCall call, Requested asked, IntPredicate isOne) {
    return Casts.to(call.in(), call.number(1), asked.type())
        .rearranged(call.in(), asked.dims(), at -> isOne.test(at) ? 0 : -1);
  }

  private static Numbers eye(BuiltinCall call) {
    Requested asked = Requested.of(call);
    Dims dims = asked.dims();
    if (!dims.isMatrix()) {
      throw call.in().error("an identity matrix has two dimensions");
    }
    return filled(call, asked, at -> at % dims.rows() == at / dims.rows());
  }

  private static Datum sparse(BuiltinCall call) {
    MatlabContext in = call.in();
    if (call.count() == 1) {
      return Joining.along(in, 0, List.of(call.numbers(0)));
    } else if (call.count() == 2) {
      return Numbers.zeros(in.algebra, Requested.dims(call, 0, 2), NumberClass.DOUBLE);
    }
    int[] rows = call.integers(0);
    int[] cols = call.integers(1);
    Numbers values = call.numbers(2);
    Dims dims =
        call.count() == 5
            ? Requested.dims(call, 3, 5)
            : Dims.of(IntStream.of(rows).max().orElse(0), IntStream.of(cols).max().orElse(0));
    int[] counts =
        IntStream.of(rows.length, cols.length, values.dims().count())
            .filter(n -> n != 1)
            .distinct()
            .toArray();
    if (call.count() == 4
        || counts.length > 1
        || IntStream.of(rows).anyMatch(i -> i < 1 || i > dims.rows())
        || IntStream.of(cols).anyMatch(j -> j < 1 || j > dims.cols())) {
      throw in.error("the indices, values and sizes of sparse do not agree");
    }
    Shape shape = dims.flat(in.algebra);
    Map<Integer, Matrix> sums = new HashMap<>();
    for (int at = 0; at < (counts.length == 0 ? 1 : counts[0]); at++) {
      sums.merge(
          shape.entry(rows[at % rows.length] - 1, cols[at % cols.length] - 1),
          in.algebra.floats(values.data().entry(at % values.dims().count())),
          (a, b) -> in.algebra.map(ADD, a, b));
    }
    return Casts.of(
        in,
        in.algebra.table(
            shape,
            in.algebra.floatType(),
            at -> sums.containsKey(at) ? sums.get(at).cell(0) : Cell.Structural.ZERO),
        dims,
        values.type());
  }

  private static Numbers spaced(BuiltinCall call, int usualCount) {
    Algebra algebra = call.algebra();
    if (!call.arguments().stream().allMatch(each -> each.dims().isScalar())) {
      throw call.in().error("each argument of " + call.name() + " must be one number");
    }
    int count = call.count() == 3 ? (int) Math.max(0, call.known(2).number(0)) : usualCount;
    Dims dims = Dims.of(1, count);
    Matrix first = call.numbers(0).floats(algebra);
    Matrix last = call.numbers(1).floats(algebra);
    Matrix steps =
        algebra.map(MUL, Numbers.of(algebra, dims, at -> at).data(), algebra.map(SUB, last, first));
    Matrix inner =
        algebra.map(ADD, first, algebra.map(FDIV, steps, algebra.real(Math.max(1, count - 1))));
    return Casts.of(
        call.in(),
        algebra.table(
            inner.shape(),
            inner.dtype(),
            at -> at == count - 1 ? last.cell(0) : at == 0 ? first.cell(0) : inner.cell(at)),
        dims,
        NumberClass.ofArithmetic(call.in(), call.allNumbers().subList(0, 2)));
  }

  private static Datum logspace(BuiltinCall call) {
    List<Datum> arguments = new ArrayList<>(call.arguments());
    // An end of pi is the last number itself.
    Values end = call.algebra().known(call.numbers(1).data());
    if (end != null && end.shape().isScalar() && end.number(0) == Math.PI) {
      arguments.set(1, call.number(Math.log10(Math.PI)));
    }
    return call.builtin("power", call.number(10), spaced(call.with(arguments), 50));
  }

  private static List<Grid> grids(BuiltinCall call, boolean swaps) {
    int rank = call.count() == 1 ? Math.max(2, call.outputs()) : call.count();
    if (call.outputs() > rank) {
      throw call.in().error(call.name() + " needs a vector for each output");
    } else if (!swaps && call.count() == 1 && call.outputs() <= 1) {
      return List.of(column(call, 0));
    }
    IntUnaryOperator axis = at -> swaps && at < 2 ? 1 - at : at;
    Dims dims =
        Dims.of(
            IntStream.range(0, rank)
                .map(axis)
                .map(at -> call.dims(at % call.count()).count())
                .toArray());
    return IntStream.range(0, Math.max(1, call.outputs()))
        .mapToObj(
            which ->
                call.grid(which % call.count())
                    .rearranged(call.in(), dims, at -> dims.position(at, axis.applyAsInt(which))))
        .toList();
  }

  private static Grid column(BuiltinCall call, int index) {
    return call.grid(index).reshaped(call.in(), Dims.of(call.dims(index).count(), 1));
  }

  private static Datum hankel(BuiltinCall call) {
    int rows = call.dims(0).count();
    Grid last = column(call, call.count() - 1);
    return ((Grid) Joining.along(call.in(), 0, List.of(column(call, 0), last)))
        .rearranged(
            call.in(),
            Dims.of(rows, last.dims().count()),
            at ->
                at % rows + at / rows < rows
                    ? at % rows + at / rows
                    : call.count() == 1 ? -1 : at % rows + at / rows + 1);
  }

  private static Datum toeplitz(BuiltinCall call) {
    List<Datum> edges = List.of(column(call, 0), column(call, call.count() - 1));
    int rows = edges.get(0).dims().count();
    return ((Grid) Joining.along(call.in(), 0, edges))
        .rearranged(
            call.in(),
            Dims.of(rows, edges.get(1).dims().count()),
            at -> at % rows >= at / rows ? at % rows - at / rows : rows + at / rows - at % rows);
  }

  /** Positions that count from 0, checked to be whole and within an extent. */
  private static Matrix positions(BuiltinCall call, int index, int extent) {
    Algebra algebra = call.algebra();
    Matrix given = call.numbers(index).floats(algebra);
    Matrix held =
        ScalarMath.clamp(algebra, algebra.map(FLOOR, given), algebra.real(1), algebra.real(extent));
    call.in()
        .raiseIf(
            call.formula(given).is(call.formula(held)).all().not().matrix(),
            "",
            call.role(index) + " is outside 1:" + extent);
    return algebra.map(SUB, given, algebra.real(1));
  }

  private static Datum linear(BuiltinCall call) {
    Algebra algebra = call.algebra();
    Dims dims = Dims.of(call.integers(0)).seenBy(call.count() - 1);
    Dims size =
        call.from(1).stream()
            .map(Datum::dims)
            .filter(each -> !each.isScalar())
            .findFirst()
            .orElse(Dims.SCALAR);
    Matrix index = algebra.real(1);
    for (int axis = 0; axis < call.count() - 1; axis++) {
      if (!call.dims(axis + 1).isScalar() && !call.dims(axis + 1).equals(size)) {
        throw call.in().error("the subscripts of sub2ind must have one size, or be scalars");
      }
      index =
          algebra.map(
              ADD,
              index,
              algebra.map(
                  MUL,
                  positions(call, axis + 1, dims.extent(axis)),
                  algebra.real(dims.stride(axis))));
    }
    return new Numbers(index, size, NumberClass.DOUBLE);
  }

  private static List<Numbers> subscripts(BuiltinCall call) {
    Algebra algebra = call.algebra();
    Dims dims = Dims.of(call.integers(0));
    Matrix one = algebra.real(1);
    Matrix rest = algebra.map(SUB, call.numbers(1).floats(algebra), one);
    List<Matrix> found = new ArrayList<>();
    for (int axis = 0; axis < call.outputs() - 1; axis++) {
      // The half keeps a quotient that is whole from being rounded to just below.
      Matrix extent = algebra.real(dims.extent(axis));
      Matrix above =
          algebra.map(FLOOR, algebra.map(FDIV, algebra.map(ADD, rest, algebra.real(0.5)), extent));
      found.add(algebra.map(SUB, rest, algebra.map(MUL, above, extent)));
      rest = above;
    }
    found.add(rest);
    return found.stream()
        .map(each -> new Numbers(algebra.map(ADD, each, one), call.dims(1), NumberClass.DOUBLE))
        .toList();
  }

  private static Numbers magic(BuiltinCall call) {
    int n = call.integer(0);
    if (n < 3) {
      throw call.unknownOption(0);
    }
    return Numbers.of(
        call.algebra(), Dims.of(call.algebra().shape(n, n)), at -> magic(n, at % n, at / n));
  }

  /**
   * One entry, by the Siamese method, by complements, or by Strachey's exchanges between quarters.
   */
  private static int magic(int n, int row, int col) {
    if (n % 2 == 1) {
      return n * ((row + col + (n + 1) / 2) % n) + (row + 2 * col + 1) % n + 1;
    } else if (n % 4 == 0) {
      int counted = row * n + col + 1;
      return (row + 1) % 4 / 2 == (col + 1) % 4 / 2 ? n * n + 1 - counted : counted;
    }
    int half = n / 2;
    int width = n / 4;
    int first = row % half == width ? 1 : 0;
    boolean isExchanged = col > n - width || (col >= first && col < first + width);
    boolean isLower = (row >= half) != isExchanged;
    int quarter = col < half ? (isLower ? 3 : 0) : (isLower ? 1 : 2);
    return magic(half, row % half, col % half) + quarter * half * half;
  }
}
