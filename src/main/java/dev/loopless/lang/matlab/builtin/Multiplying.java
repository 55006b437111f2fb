package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.math.Decompositions;
import dev.loopless.front.math.Formula;
import dev.loopless.front.math.MatrixFunctions;
import dev.loopless.front.math.Products;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** MATLAB's products and powers. */
final class Multiplying {
  private Multiplying() {}

  static Numbers entries(BuiltinCall call, Numbers a, Numbers b) {
    Algebra algebra = call.algebra();
    Function<Matrix[], Matrix> product =
        x -> {
          List<Matrix> factors = keepingNaN(algebra, List.of(x));
          return ScalarMath.multiply(algebra, factors.get(0), factors.get(1));
        };
    boolean mayWrap =
        Stream.of(a, b)
                .mapToDouble(
                    each -> each.type().isInteger() ? each.type().greatest() : Integer.MAX_VALUE)
                .reduce(1, (x, y) -> x * y)
            > 0x1p63;
    return mayWrap
        ? Pointwise.arithmetic(call.in(), List.of(a, b), product)
        : EntryRows.whole(call, List.of(a, b), product);
  }

  /** A structural zero would wipe out a known NaN or infinity, so beside one it is a plain 0. */
  static List<Matrix> keepingNaN(Algebra algebra, List<Matrix> factors) {
    if (factors.stream()
        .noneMatch(
            factor ->
                factor.whole() == null
                    && factor.dtype().isFloat()
                    && factor.hasCell(cell -> !Double.isFinite(DType.F64.decode(cell.bits()))))) {
      return factors;
    }
    return factors.stream()
        .map(
            factor -> {
              Pattern present = Algebra.pattern(factor);
              return algebra.table(
                  factor.shape(),
                  factor.dtype(),
                  at -> present.has(at) ? factor.cell(at) : new Cell.Constant(0));
            })
        .toList();
  }

  static Numbers chain(BuiltinCall call) {
    List<Numbers> factors = call.allNumbers();
    if (factors.stream().anyMatch(each -> each.type().isInteger() || !each.dims().isMatrix())) {
      return factors.stream()
          .reduce(
              (a, b) ->
                  a.dims().isScalar() || b.dims().isScalar()
                      ? entries(call, a, b)
                      : product(call, List.of(a, b)))
          .orElseThrow();
    }
    return product(call, factors);
  }

  private static Numbers product(BuiltinCall call, List<Numbers> factors) {
    Dims dims = Dims.SCALAR;
    for (Numbers factor : factors) {
      Dims next = factor.dims();
      if (!dims.isScalar() && !next.isScalar() && dims.cols() != next.rows()) {
        throw call.in().error("cannot multiply a " + dims + " array by a " + next + " one");
      }
      dims = dims.isScalar() ? next : next.isScalar() ? dims : Dims.of(dims.rows(), next.cols());
    }
    return call.with(factors)
        .floats(
            Products.chain(
                call.algebra(),
                keepingNaN(call.algebra(), factors.stream().map(call::matrix).toList())));
  }

  static Numbers entryPower(BuiltinCall call) {
    Algebra algebra = call.algebra();
    return Pointwise.arithmetic(
        call.in(),
        call.allNumbers(),
        x -> {
          if (algebra.known(x[0]) != null && algebra.known(x[1]) != null) {
            ComplexResults.refuseIf(
                call, ComplexResults.hasComplexPower(call.formula(x[0]), call.formula(x[1])));
          }
          return ScalarMath.power(algebra, x[0], x[1]);
        });
  }

  static Numbers power(BuiltinCall call) {
    Algebra algebra = call.algebra();
    if (call.get(0).dims().isScalar() && call.get(1).dims().isScalar()) {
      return entryPower(call);
    }
    Matrix base = call.square(0);
    Matrix exponent = call.square(1);
    if (base.isScalar()) {
      return (Numbers)
          call.builtin(
              "expm", call.builtin("times", call.builtin("log", call.get(0)), call.get(1)));
    } else if (!exponent.isScalar()) {
      throw call.in()
          .error(
              "in A ^ p one of the two must be a scalar; write .^ for the power of each element");
    } else if (base.size() == 0) {
      return call.floats(base);
    }
    Values known = algebra.known(exponent);
    if (known != null && known.number(0) % 1 == 0 && Math.abs(known.number(0)) <= 0x1p53) {
      return call.floats(Products.power(algebra, base, (long) known.number(0)));
    } else if (!Decompositions.isSymmetric(algebra, base)) {
      Formula p = call.formula(exponent);
      algebra.failIf(
          p.apply(ScalarOp.TRUNC).is(p).and(p.isFinite()).not().matrix(),
          "the power of a matrix that is not known to be symmetric must be whole");
      return call.floats(Products.power(algebra, base, exponent));
    }
    return call.floats(MatrixFunctions.power(algebra, base, exponent));
  }
}
