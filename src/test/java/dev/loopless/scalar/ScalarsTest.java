package dev.loopless.scalar;

import static dev.loopless.scalar.DType.BOOL;
import static dev.loopless.scalar.DType.F32;
import static dev.loopless.scalar.DType.F64;
import static dev.loopless.scalar.DType.I32;
import static dev.loopless.scalar.DType.I64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.testing.Precise;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScalarsTest {
  @ParameterizedTest
  @EnumSource(names = {"SIN", "COS", "TAN", "SINH", "COSH", "TANH", "EXP", "EXPM1", "LOG", "LOG1P"})
  void elementaryFunctionsAreWithinTwoUlps(ScalarOp op) {
    DoubleStream anyScale = new Random(1).doubles(300, -8, 6).map(e -> Math.pow(2, e));
    // The C library's tanh is 2.1 units off at this argument.
    for (double x : DoubleStream.concat(anyScale, DoubleStream.of(0.23018412269578722)).toArray()) {
      for (DType dtype : new DType[] {F64, F32}) {
        double rounded = dtype.decode(dtype.encode(x));
        assertThat(Precise.ulpsOff(op, dtype, rounded, onFloats(op, dtype, x, 0)))
            .as("%s(%a) in %s", op, rounded, dtype)
            .isLessThan(2);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          MAX, -0.0, 0.0, 0.0
          MIN, 0.0, -0.0, -0.0
          MAX, 1, NaN, NaN
          MIN, NaN, 1, NaN
          REM, -7, 2, -1
          REM, 1, 0, NaN
          ROUND, 2.5, 0, 2
          ROUND, -0.25, 0, -0.0
          TRUNC, -0.5, 0, -0.0
          COPYSIGN, 3, -0.0, -3
          POW, 1, NaN, 1
          POW, NaN, 0, 1
          POW, -1, Infinity, 1
          POW, -8, 0.5, NaN
          POW, -0.0, -1, -Infinity
          HYPOT, NaN, -Infinity, Infinity
          TANH, -0.0, 0, -0.0
          TANH, -Infinity, 0, -1
          TANH, NaN, 0, NaN
          LOG, 0, 0, -Infinity
          SQRT, -1, 0, NaN
          """)
  void floatsFollowIeee(ScalarOp op, double a, double b, Double expected) {
    assertThat((Object) onFloats(op, F64, a, b)).isEqualTo(expected);
    assertThat((Object) onFloats(op, F32, a, b)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          ADD, I32, 2147483647, 1, -2147483648
          ADD, I64, 2147483647, 1, 2147483648
          DIV, I32, -2147483648, -1, -2147483648
          MOD, I32, -2147483648, -1, 0
          DIV, I32, -7, 2, -3
          QUOT, I64, 5, 0, 0
          REM, I64, 5, 0, 0
          SHL, I32, 3, 31, -2147483648
          SHR, I32, -8, 1, -4
          NOT, BOOL, 1, 0, 0
          """)
  void integersWrap(ScalarOp op, DType dtype, long a, long b, long expected) {
    assertThat(Scalars.apply(op, dtype, a, b, 0)).isEqualTo(expected);
  }

  @Test
  void operationsWithoutAResultSayWhy() {
    assertThatThrownBy(() -> Scalars.apply(ScalarOp.DIV, I32, 1, 0, 0))
        .hasMessage("division by zero");
    assertThatThrownBy(() -> Scalars.apply(ScalarOp.SHL, I32, 1, 32, 0))
        .hasMessage("the shift count 32 is outside 0…31");
    assertThatThrownBy(() -> Scalars.cast(F32, I32, F32.encode(0x1p31)))
        .hasMessage("the value does not fit an i32");
  }

  @Test
  void anF32MultiplyAddRoundsOnce() {
    // The product is a tie between two floats, which only the tiny addend breaks.
    long a = F32.encode(1 + 0x1p-12);
    long fused = Scalars.apply(ScalarOp.FMA, F32, a, a, F32.encode(0x1p-80));
    assertThat(F32.decode(fused)).isEqualTo(1 + 0x1p-11 + 0x1p-23);
  }

  @Test
  void castsRoundOnce() {
    assertThat(F32.decode(Scalars.cast(I64, F32, (1L << 60) + (1L << 36) + 1)))
        .isEqualTo(0x1p60 + 0x1p37);
    assertThat(Scalars.cast(F64, I32, F64.encode(-2147483648.9))).isEqualTo(Integer.MIN_VALUE);
    assertThat(Scalars.cast(F32, BOOL, F32.encode(Double.NaN))).isEqualTo(1);
  }

  @Test
  void bitcastsKeepEveryBitOfANan() {
    for (int bits : new int[] {0x7f800001, 0xffc12345, 0x80000000, 1, -1}) {
      assertThat(Scalars.bitcast(F32, I32, Scalars.bitcast(I32, F32, bits))).isEqualTo(bits);
    }
  }

  private static double onFloats(ScalarOp op, DType dtype, double a, double b) {
    return dtype.decode(Scalars.apply(op, dtype, dtype.encode(a), dtype.encode(b), 0));
  }
}
