package dev.loopless.structure;

import static dev.loopless.testing.Kernels.STAGES;
import static dev.loopless.testing.Kernels.assertClose;
import static dev.loopless.testing.Kernels.elaborate;
import static dev.loopless.testing.Kernels.entries;
import static dev.loopless.testing.Kernels.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.testing.RandomKernel;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class SimplifierPropertiesTest {
  private static final String RESULTS = "f, deriv(f, x), deriv(sum(f), A)";

  @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
  void simplifiedEqualsUnsimplified(@ForAll long seed) {
    RandomKernel random = new RandomKernel(seed);
    Kernel plain = STAGES.differentiated(elaborate(random.returning(RESULTS))).kernel();
    Kernel simplified = MatrixSimplifier.simplify(plain).kernel();
    List<Values> results = STAGES.interpret(simplified, random.values());
    assertClose(entries(results), entries(STAGES.interpret(plain, random.values())), 1e-11, random);
    for (int i = 0; i < results.size(); i++) {
      assertHas(results.get(i), simplified.outputs().get(i).structure(), random);
    }
  }

  @Property(tries = 80, seed = "2", shrinking = ShrinkingMode.OFF)
  void aDeclaredStructureChangesNoAnswer(@ForAll long seed) {
    RandomKernel random = new RandomKernel(seed);
    assertClose(
        evaluate(elaborate(random.returning(RESULTS)), random.values()),
        evaluate(elaborate(random.denseReturning(RESULTS)), random.values()),
        1e-11,
        random);
  }

  @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
  void everyStageReadsBack(@ForAll long seed) {
    RandomKernel random = new RandomKernel(seed);
    Kernel kernel = elaborate(random.returning(RESULTS));
    double[] expected = evaluate(kernel, random.values());
    for (Kernel stage :
        List.of(kernel, STAGES.differentiated(kernel).kernel(), STAGES.simplified(kernel))) {
      String printed = MatexprPrinter.print(stage);
      assertClose(evaluate(elaborate(printed), random.values()), expected, 1e-11, random + printed);
    }
  }

  private static void assertHas(Values values, Structure structure, RandomKernel about) {
    Shape shape = values.shape();
    for (int at = 0; at < shape.size(); at++) {
      if (structure.isZero(shape.row(at), shape.col(at))) {
        assertThat(values.get(at)).as("%s", about).isZero();
      } else if (structure == Structure.SYMMETRIC) {
        assertThat(values.get(at)).as("%s", about).isEqualTo(values.get(shape.mirror(at)));
      }
    }
  }
}
