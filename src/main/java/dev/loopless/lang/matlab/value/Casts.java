package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.TRUNC;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.math.Reductions;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import java.util.List;
import java.util.Objects;

/** Converts arrays between MATLAB's classes. */
public final class Casts {
  /** Up to here every integer is a double. We compute 64-bit integers as doubles, so no further. */
  private static final double EXACT = 0x1p53;

  private static final String TOO_LARGE = "a 64-bit integer of 2^53 or more is not supported";

  private Casts() {}

  public static Numbers to(MatlabContext in, Numbers numbers, NumberClass type) {
    return numbers.type() == type ? numbers : of(in, numbers.data(), numbers.dims(), type);
  }

  /** Computed numbers of any dtype, as an array of a class. Integers round and saturate. */
  public static Numbers of(MatlabContext in, Matrix data, Dims dims, NumberClass type) {
    Algebra algebra = in.algebra;
    Matrix converted =
        switch (type) {
          case DOUBLE -> algebra.floats(data);
          case SINGLE -> single(algebra, algebra.floats(data));
          case LOGICAL -> truths(algebra, data);
          case CHAR -> characters(in, data);
          default -> integers(algebra, algebra.plain(data), type);
        };
    return new Numbers(converted, dims, type);
  }

  /** Where numbers are not zero. */
  public static Matrix truths(Algebra algebra, Matrix data) {
    return data.dtype() == DType.BOOL
        ? data
        : algebra.map(NOT, algebra.map(CMPEQ, data, Matrix.number(data.dtype(), 0)));
  }

  /** Constants are rounded. Numbers of run time keep the digits of the program's float type. */
  private static Matrix single(Algebra algebra, Matrix floats) {
    return floats.whole() != null
        ? floats
        : algebra.table(
            floats.shape(),
            floats.dtype(),
            at ->
                floats.cell(at) instanceof Cell.Constant number
                    ? new Cell.Constant(DType.F32.encode(DType.F64.decode(number.bits())))
                    : floats.cell(at));
  }

  private static Matrix characters(MatlabContext in, Matrix data) {
    Values codes = in.known(Numbers.of(in.algebra, data), "a character");
    return in.algebra.table(
        data.shape(), DType.I64, at -> new Cell.Constant((char) codes.number(at)));
  }

  /** To the nearest whole number, with halves going away from zero. */
  public static Matrix rounded(Algebra algebra, Matrix floats) {
    Matrix whole = algebra.map(TRUNC, floats);
    Matrix goesOn =
        algebra.map(CMPLE, algebra.real(0.5), algebra.map(ABS, algebra.map(SUB, floats, whole)));
    return algebra.map(
        WHERE, goesOn, algebra.map(ADD, whole, ScalarMath.sign(algebra, floats)), whole);
  }

  private static Matrix integers(Algebra algebra, Matrix data, NumberClass type) {
    Interval range =
        new Interval(
            (long) Math.max(type.least(), -EXACT), (long) Math.min(type.greatest(), EXACT));
    if (data.size() == 0) {
      return algebra.zeros(DType.I64, data.shape());
    } else if (data.dtype() == DType.BOOL) {
      return algebra.cast(data, DType.I64);
    }
    Matrix whole = data.dtype().isFloat() ? wholeNumbers(algebra, rounded(algebra, data)) : data;
    if (algebra.ranges().of(whole, List.of()).stream().allMatch(range::contains)
        && type.bits() < Long.SIZE) {
      return whole;
    }
    Matrix held =
        algebra.map(
            MIN, algebra.map(MAX, whole, Matrix.integer(range.min())), Matrix.integer(range.max()));
    if (type.bits() == Long.SIZE) {
      Matrix isCut = algebra.map(CMPEQ, algebra.map(ABS, held), Matrix.integer((long) EXACT));
      algebra.failIf(Reductions.fold(algebra, OR, isCut, null), TOO_LARGE);
    }
    return held;
  }

  /** Whole floats as integers that stop at ±2^53. NaN is 0. */
  private static Matrix wholeNumbers(Algebra algebra, Matrix whole) {
    Matrix held =
        algebra.map(MIN, algebra.map(MAX, whole, algebra.real(-EXACT)), algebra.real(EXACT));
    Matrix finite = algebra.map(WHERE, algebra.map(CMPEQ, whole, whole), held, algebra.real(0));
    return finite.isConstant()
        ? Objects.requireNonNull(algebra.narrow(finite, DType.I64))
        : algebra.node(new Op.Cast(DType.I64), finite);
  }
}
