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
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class DerivativePropertiesTest {
  private static final double STEP = 1e-6;

  @Property(tries = 80, seed = "1", shrinking = ShrinkingMode.OFF)
  void everyModeAgreesWithFiniteDifferences(@ForAll long seed) {
    RandomKernel random = new RandomKernel(seed);
    check(random, "f", "[x; A[:]; B[:]; s]", List.of(0, 1, 2, 3));
  }

  @Property(tries = 30, seed = "2", shrinking = ShrinkingMode.OFF)
  void soDoSecondDerivatives(@ForAll long seed, @ForAll boolean hessian) {
    RandomKernel random = new RandomKernel(seed);
    check(random, hessian ? "deriv(sum(f), [x; s])" : "jacobian(f, A)", "[x; s]", List.of(0, 3));
  }

  private static void check(RandomKernel random, String f, String variables, List<Integer> varied) {
    Kernel kernel = elaborate(random.returning("jacobian(" + f + ", " + variables + ")"));
    double[] forward = inMode(kernel, SweepMode.FORWARD, random);
    assertClose(inMode(kernel, SweepMode.BACKWARD, random), forward, 1e-11, random);
    for (int lanes : List.of(1, 4)) {
      Kernel cheapest = Differentiator.differentiate(kernel, lanes).kernel();
      assertClose(evaluate(cheapest, random.values()), forward, 1e-11, random);
    }
    // Entries vary independently, so the differences are taken with no structure declared.
    Kernel dense = Kernels.STAGES.simplified(elaborate(random.denseReturning(f)));
    double[] along = new Random(forward.length).doubles(columns(random, varied), -1, 1).toArray();
    double[] above =
        Kernels.entries(Kernels.STAGES.interpret(dense, moved(random, varied, along, STEP)));
    double[] below =
        Kernels.entries(Kernels.STAGES.interpret(dense, moved(random, varied, along, -STEP)));
    double[] measured = new double[above.length];
    double[] predicted = new double[above.length];
    for (int row = 0; row < above.length; row++) {
      measured[row] = (above[row] - below[row]) / (2 * STEP);
      for (int col = 0; col < along.length; col++) {
        predicted[row] += forward[row + col * above.length] * along[col];
      }
    }
    assertClose(predicted, measured, 1e-6, random);
  }

  private static double[] inMode(Kernel kernel, SweepMode mode, RandomKernel random) {
    return evaluate(Differentiator.differentiate(kernel, mode).kernel(), random.values());
  }

  private static int columns(RandomKernel random, List<Integer> varied) {
    return varied.stream().mapToInt(argument -> random.values().get(argument).shape().size()).sum();
  }

  /** The arguments, with the varied ones moved a step along a direction. */
  private static List<Values> moved(
      RandomKernel random, List<Integer> varied, double[] along, double step) {
    List<Values> moved = new ArrayList<>(random.values());
    int col = 0;
    for (int argument : varied) {
      double[] entries = Kernels.entries(List.of(moved.get(argument)));
      for (int entry = 0; entry < entries.length; entry++) {
        entries[entry] += step * along[col++];
      }
      moved.set(argument, Kernels.values(moved.get(argument).shape(), entries));
    }
    return moved;
  }
}
