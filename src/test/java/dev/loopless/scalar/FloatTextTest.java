package dev.loopless.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class FloatTextTest {
  @ParameterizedTest
  @CsvFileSource(resources = "julia-floats.csv")
  void printsAsJuliaDoes(DType dtype, String hexadecimal, String julia) {
    assertThat(FloatText.shortest(Double.parseDouble(hexadecimal), dtype)).isEqualTo(julia);
  }

  @Test
  void everyFloatReadsBack() {
    for (long bits : new Random(1).longs(500).toArray()) {
      double wide = Double.longBitsToDouble(bits);
      float narrow = Float.intBitsToFloat((int) bits);
      if (Double.isFinite(wide) && Float.isFinite(narrow)) {
        assertThat(Double.parseDouble(FloatText.shortest(wide, DType.F64))).isEqualTo(wide);
        assertThat(Float.parseFloat(FloatText.shortest(narrow, DType.F32))).isEqualTo(narrow);
      }
    }
  }

  @Test
  void anF32SurvivesBeingReadAsADoubleFirst() {
    // Its shortest digits, 7.038531e-26, round to the next float by way of a double.
    float awkward = 7.038531e-26f;
    String text = FloatText.shortest(awkward, DType.F32);
    assertThat((float) Double.parseDouble(text)).isEqualTo(awkward);
    assertThat(Float.parseFloat(text)).isEqualTo(awkward);
  }
}
