package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.QUOT;
import static dev.loopless.scalar.ScalarOp.REM;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.TRUNC;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.Powers;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scalar functions in terms of the IR's. Each also works on every entry of a matrix. */
public final class ScalarMath {
  private ScalarMath() {}

  /**
   * {@code false} is a strong zero: {@code (x > 0) * log(x)} is never NaN. A language in which it
   * is a plain 0 passes floats.
   */
  public static Matrix multiply(Algebra algebra, Matrix a, Matrix b) {
    if (a.dtype() == DType.BOOL && b.dtype().isFloat()) {
      return masked(algebra, a, b);
    } else if (b.dtype() == DType.BOOL && a.dtype().isFloat()) {
      return masked(algebra, b, a);
    }
    Matrix squaredNorm = squaredNorm(algebra, a, b);
    return squaredNorm != null ? squaredNorm : algebra.map(MUL, a, b);
  }

  private static Matrix masked(Algebra algebra, Matrix mask, Matrix floats) {
    boolean onlyOnes =
        IntStream.range(0, mask.size())
            .mapToObj(mask::cell)
            .allMatch(cell -> cell == Cell.Structural.ZERO || cell.bits() != 0);
    return onlyOnes
        ? algebra.map(MUL, mask, floats)
        : algebra.map(WHERE, mask, floats, algebra.map(COPYSIGN, algebra.real(0), floats));
  }

  /**
   * The product of entries with norm(v) * norm(v) written as v ⋅ v, which is smooth at zero. Null
   * if no entry is such a square.
   */
  public static @Nullable Matrix squaredNorm(Algebra algebra, Matrix a, Matrix b) {
    if (!a.shape().equals(b.shape())
        || (a.whole() != null && !a.isScalar())
        || IntStream.range(0, a.size())
            .noneMatch(at -> isNorm(a, at) && a.cell(at).equals(b.cell(at)))) {
      return null;
    } else if (a.isScalar() && a.cell(0) instanceof Cell.Entry norm) {
      Matrix vector = Matrix.of(norm.source().operand(0));
      return Products.dot(algebra, vector, vector);
    }
    List<Matrix> products =
        IntStream.range(0, a.size())
            .mapToObj(at -> multiply(algebra, a.entry(at), b.entry(at)))
            .toList();
    return Concatenation.scalars(algebra, products, a.shape());
  }

  private static boolean isNorm(Matrix matrix, int at) {
    return matrix.cell(at) instanceof Cell.Entry entry && entry.source().op() instanceof Op.Norm;
  }

  public static Matrix square(Algebra algebra, Matrix x) {
    return multiply(algebra, x, x);
  }

  public static Matrix power(Algebra algebra, Matrix base, Matrix given) {
    if (base.isScalar() && base.cell(0) instanceof Cell.Euler) {
      return algebra.map(ScalarOp.EXP, given);
    }
    Matrix exponent = algebra.plain(given);
    if (!exponent.isScalar() || !exponent.isConstant()) {
      return exponent.isConstant() && exponent.dtype() == DType.I64
          ? powerOfEachEntry(algebra, base, exponent)
          : algebra.map(POW, base, exponent);
    }
    double n = exponent.dtype().decode(exponent.cell(0).bits());
    Matrix x = exponent.dtype().isFloat() || n < 0 ? algebra.floats(base) : base;
    Matrix squaredNorm = n >= 4 && n % 2 == 0 ? squaredNorm(algebra, x, x) : null;
    if (squaredNorm != null) {
      return power(algebra, squaredNorm, algebra.real(n / 2));
    } else if (n == 0) {
      return algebra.pick(x.shape(), Matrix.number(x.dtype(), 1), at -> 0);
    } else if (n == -1 || (n == -2 && !exponent.dtype().isFloat())) {
      return power(algebra, algebra.map(FDIV, algebra.real(1), x), Matrix.integer((long) -n));
    } else if (n == 1 || n == 2 || n == 3 || !x.dtype().isFloat()) {
      long whole = exponent.dtype().isFloat() ? (long) n : exponent.cell(0).bits();
      return Powers.bySquaring(x, whole, (a, b) -> multiply(algebra, a, b));
    }
    return algebra.map(POW, x, exponent);
  }

  private static Matrix powerOfEachEntry(Algebra algebra, Matrix base, Matrix exponent) {
    Shape shape = algebra.broadcast(base.shape(), exponent.shape());
    List<Matrix> powers = new ArrayList<>();
    for (int at = 0; at < shape.size(); at++) {
      powers.add(
          power(
              algebra,
              base.entry(base.shape().broadcastEntry(shape, at)),
              exponent.entry(exponent.shape().broadcastEntry(shape, at))));
    }
    return Concatenation.scalars(algebra, powers, shape);
  }

  public static Matrix fold(Algebra algebra, ScalarOp op, Matrix[] operands) {
    return Arrays.stream(operands).reduce((a, b) -> algebra.map(op, a, b)).orElseThrow();
  }

  /** At ±0 and NaN the result is {@code trunc(x)}, which equals {@code x} there and has slope 0. */
  public static Matrix sign(Algebra algebra, Matrix x) {
    if (x.dtype() == DType.BOOL) {
      return x;
    }
    Matrix zero = Matrix.integer(0);
    Matrix rest = x.dtype().isFloat() ? algebra.map(TRUNC, x) : zero;
    Matrix negative = algebra.map(WHERE, algebra.map(CMPLT, x, zero), Matrix.integer(-1), rest);
    Matrix sign = algebra.map(WHERE, algebra.map(CMPLT, zero, x), Matrix.integer(1), negative);
    return algebra.soundness().spoiledUnless(algebra.soundness().of(x), sign);
  }

  /** The upper bound is tested first, which shows only where the bounds cross. */
  public static Matrix clamp(Algebra algebra, Matrix x, Matrix low, Matrix high) {
    Matrix raised = algebra.map(MAX, x, low);
    Matrix held = algebra.map(MIN, raised, high);
    Matrix ordered = algebra.map(CMPLE, low, high);
    Values known = algebra.known(ordered);
    return known != null && IntStream.range(0, ordered.size()).allMatch(at -> known.get(at) != 0)
        ? held
        : algebra.map(WHERE, algebra.map(CMPLE, x, high), raised, held);
  }

  public static Matrix rem(Algebra algebra, Matrix x, Matrix y) {
    if (!mayDivideByZero(algebra, x, y)) {
      return algebra.map(REM, x, y);
    }
    Matrix zeros = algebra.map(CMPEQ, y, Matrix.integer(0));
    if (algebra.soundness().of(y) != null) {
      // A rounded float is a divisor as the float is: 0 gives NaN.
      return algebra.soundness().spoiledUnless(algebra.map(NOT, zeros), algebra.map(REM, x, y));
    }
    algebra.failIf(
        Reductions.fold(algebra, OR, zeros, Matrix.bool(false)), "integer division by zero");
    return algebra.map(REM, x, y);
  }

  /** The remainder, moved by one divisor where its sign is not the divisor's. */
  public static Matrix mod(Algebra algebra, Matrix x, Matrix y) {
    Matrix zero = Matrix.integer(0);
    Matrix r = rem(algebra, x, y);
    // Adding and subtracting zero give a zero remainder the divisor's sign, and keep slope 1.
    Matrix up = algebra.map(ADD, r, algebra.map(WHERE, algebra.map(CMPLT, r, zero), y, zero));
    Matrix back = algebra.map(WHERE, algebra.map(CMPLT, zero, r), algebra.map(NEG, y), zero);
    Matrix down = algebra.map(NEG, algebra.map(SUB, back, r));
    Matrix result = where(algebra, algebra.map(CMPLT, zero, y), up, down);
    if (result.dtype() == DType.I64 && y.isScalar()) {
      Interval divisor = algebra.ranges().of(y, List.of()).get(0);
      if (divisor.min() > 0) {
        algebra.ranges().declare(result, new Interval(0, divisor.max() - 1));
      }
    }
    return result;
  }

  public static Matrix div(Algebra algebra, Matrix x, Matrix y) {
    Matrix remainder = rem(algebra, x, y);
    if (remainder.dtype().isFloat()) {
      return algebra.map(ROUND, algebra.map(FDIV, algebra.map(SUB, x, remainder), y));
    }
    Matrix quotient = algebra.map(QUOT, x, y);
    algebra.soundness().declare(quotient, algebra.soundness().of(remainder));
    return quotient;
  }

  private static boolean mayDivideByZero(Algebra algebra, Matrix x, Matrix y) {
    return !x.dtype().isFloat()
        && !y.dtype().isFloat()
        && algebra.ranges().of(y, algebra.checks().facts()).stream()
            .anyMatch(range -> range.contains(0));
  }

  /** Rounds floats, and leaves integers as they are. */
  public static Matrix whole(Algebra algebra, ScalarOp rounding, Matrix x) {
    return x.dtype().isFloat() ? algebra.map(rounding, x) : x;
  }

  public static Matrix copysign(Algebra algebra, Matrix x, Matrix y) {
    if (x.dtype().isFloat()) {
      return algebra.map(COPYSIGN, x, y);
    }
    Matrix unit = algebra.map(COPYSIGN, algebra.real(1), y);
    Matrix size = algebra.map(ABS, x);
    return algebra.map(
        WHERE, algebra.map(CMPLT, unit, algebra.real(0)), algebra.map(NEG, size), size);
  }

  public static Matrix where(Algebra algebra, Matrix condition, Matrix a, Matrix b) {

    if (condition.isScalar() && condition.isConstant() && a.shape().equals(b.shape())) {
      return algebra.cast(condition.cell(0).bits() != 0 ? a : b, algebra.common(List.of(a, b)));
    }
    return algebra.map(WHERE, condition, a, b);
  }

  public static Matrix isFinite(Algebra algebra, Matrix x) {
    return algebra.map(CMPLT, algebra.map(ABS, x), algebra.real(Double.POSITIVE_INFINITY));
  }

  public static double epsilon(Algebra algebra) {
    return algebra.floatType().ulp(1);
  }

  /**
   * The gap from |x| to the next float. Adding a little over half of the smallest possible gap
   * rounds up to the next float. Large and small numbers are first scaled by a power of two, so
   * that this neither overflows nor underflows.
   */
  public static Matrix gap(Algebra algebra, Matrix x) {
    double epsilon = epsilon(algebra);
    Matrix size = algebra.map(ABS, algebra.rounded(algebra.floats(x)));
    Matrix isSmall = algebra.map(CMPLT, size, algebra.real(1));
    Matrix scale = algebra.map(WHERE, isSmall, algebra.real(0x1p60), algebra.real(0.5));
    Matrix scaled = algebra.map(MUL, size, scale);
    Matrix nudge = algebra.map(MUL, scaled, algebra.real(epsilon / 2 * (1 + epsilon)));
    Matrix gap = algebra.map(SUB, algebra.map(ADD, scaled, nudge), scaled);
    double least = algebra.floatType() == DType.F32 ? Float.MIN_VALUE : Double.MIN_VALUE;
    return algebra.map(MAX, algebra.map(FDIV, gap, scale), algebra.real(least));
  }
}
