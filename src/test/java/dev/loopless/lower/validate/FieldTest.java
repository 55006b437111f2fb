package dev.loopless.lower.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.scalar.DType;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FieldTest {
  private static final BigInteger PRIME = BigInteger.TWO.pow(61).subtract(BigInteger.ONE);

  @Test
  void arithmeticIsThatOfBigIntegers() {
    long last = PRIME.longValue() - 1;
    List<BigInteger> elements =
        LongStream.concat(LongStream.of(1, 2, 1L << 60, last), new Random(1).longs(60, 1, last))
            .mapToObj(BigInteger::valueOf)
            .toList();
    for (BigInteger a : elements) {
      assertThat(Field.inverse(a.longValue())).isEqualTo(a.modInverse(PRIME).longValue());
      for (BigInteger b : elements) {
        assertThat(Field.multiply(a.longValue(), b.longValue()))
            .isEqualTo(a.multiply(b).mod(PRIME).longValue());
        assertThat(Field.subtract(a.longValue(), b.longValue()))
            .isEqualTo(a.subtract(b).mod(PRIME).longValue());
      }
    }
  }

  @Test
  void exactArithmeticOnFloatsHoldsInTheField() {
    assertThat(Field.add(of(0.75), of(-2.5))).isEqualTo(of(-1.75));
    assertThat(Field.multiply(of(Double.MIN_VALUE), of(0x3p1000))).isEqualTo(of(0x3p-74));
    assertThat(of(-0.0)).isZero();
    assertThat(of(-7)).isEqualTo(Field.of(DType.I64, -7));
    assertThat(Field.multiply(of(0.1), of(3))).isNotEqualTo(of(0.1 * 3));
  }

  private static long of(double number) {
    return Field.of(DType.F64, DType.F64.encode(number));
  }
}
