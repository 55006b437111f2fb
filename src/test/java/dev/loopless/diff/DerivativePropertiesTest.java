package dev.loopless.diff;

import static dev.loopless.testing.Kernels.assertClose;
import static dev.loopless.testing.Kernels.elaborate;
import static dev.loopless.testing.Kernels.evaluate;

import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Values;
import dev.loopless.testing.Kernels;
import dev.loopless.testing.RandomKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class DerivativePropertiesTest {
  private static final double STEP = 1e-6;

  @Property(tries = 120, seed = "1", shrinking = ShrinkingMode.OFF)
  void everyModeAgreesWithFiniteDifferences(@ForAll long seed) {
    RandomKernel random = new RandomKernel(seed);
    check(random, "f", "[x; A[:]; B[:]; s]", List.of(0, 1, 2, 3));
  }

  @Property(tries = 50, seed = "2", shrinking = ShrinkingMode.OFF)
  void soDoSecondDerivatives(@ForAll long seed, @ForAll boolean hessian) {
    RandomKernel random = new RandomKernel(seed);
    check(random, hessian ? "deriv(sum(f), [x; s])" : "jacobian(f, A)", "[x; s]", List.of(0, 3));
  }

  private static void check(RandomKernel random, String f, String variables, List<Integer> varied) {
    Kernel kernel = elaborate(random.returning("jacobian(" + f + ", " + variables + ")"));
    double[] forward = inMode(kernel, Mode.FORWARD, random);
    assertClose(inMode(kernel, Mode.BACKWARD, random), forward, 1e-11, random);
    for (int lanes : List.of(1, 4)) {
      Kernel cheapest = Differentiator.differentiate(kernel, lanes).kernel();
      assertClose(evaluate(cheapest, random.values()), forward, 1e-11, random);
    }
    // Entries vary independently, so the differences are taken with no structure declared.
    Kernel dense = Kernels.STAGES.simplified(elaborate(random.denseReturning(f)));
    assertClose(differences(dense, random.values(), varied), forward, 1e-6, random);
  }

  private static double[] inMode(Kernel kernel, Mode mode, RandomKernel random) {
    return evaluate(Differentiator.differentiate(kernel, mode).kernel(), random.values());
  }

  private static double[] differences(Kernel function, List<Values> point, List<Integer> varied) {
    DoubleStream.Builder jacobian = DoubleStream.builder();
    for (int argument : varied) {
      for (int entry = 0; entry < point.get(argument).shape().size(); entry++) {
        double[] above =
            Kernels.entries(
                Kernels.STAGES.interpret(function, moved(point, argument, entry, STEP)));
        double[] below =
            Kernels.entries(
                Kernels.STAGES.interpret(function, moved(point, argument, entry, -STEP)));
        for (int row = 0; row < above.length; row++) {
          jacobian.add((above[row] - below[row]) / (2 * STEP));
        }
      }
    }
    return jacobian.build().toArray();
  }

  private static List<Values> moved(List<Values> point, int argument, int entry, double step) {
    double[] entries = Kernels.entries(List.of(point.get(argument)));
    entries[entry] += step;
    List<Values> moved = new ArrayList<>(point);
    moved.set(argument, Kernels.values(point.get(argument).shape(), entries));
    return moved;
  }
}
