package dev.loopless.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.abi.Parameter;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.testing.RandomMatrices;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import dev.loopless.uir.check.UirChecker;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class LoweringTest {
  @Property(tries = 250, seed = "1", shrinking = ShrinkingMode.OFF)
  void everyTargetComputesTheTextbookAnswer(
      @ForAll long seed, @ForAll Layout layout, @ForAll boolean single) {
    DType dtype = single ? DType.F32 : DType.F64;
    RandomMatrices random = new RandomMatrices(seed, dtype);
    Textbook textbook = new Textbook(random.arguments);
    for (Target target : List.of(Target.PORTABLE, Target.AVX2, Target.AVX512, Target.NEON)) {
      Lowered lowered = Lowering.lower(random.kernel, "random", target, layout);
      UirChecker.verify(lowered.kernel());
      List<long[]> after =
          Interpreter.run(lowered.kernel(), lowered.signature().pack(random.arguments));
      int slot = random.arguments.size();
      for (Expr result : random.kernel.results()) {
        Parameter stored = lowered.signature().parameters().get(slot);
        Shape shape = result.shape();
        double[] got = new double[shape.size()];
        for (int at = 0; at < got.length; at++) {
          int offset = stored.cell(at);
          got[at] = dtype.decode(after.get(slot)[offset]) + 0.0;
        }
        assertThat(got).as("%s", target).isEqualTo(textbook.value(result));
        slot++;
      }
    }
  }
}
