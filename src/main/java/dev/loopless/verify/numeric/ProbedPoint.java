package dev.loopless.verify.numeric;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Semantics;
import dev.loopless.verify.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A kernel's derivatives at one sample, and the lines through it that they can be judged on. */
final class ProbedPoint {
  /** Incommensurable, so that a slope that oscillates is not met in phase at all of them. */
  private static final double[] PARTS_OF_A_STEP = {
    1, -1 / Math.sqrt(2), 1 / Math.sqrt(3), -1 / Math.sqrt(5), 1 / Math.E, -1 / Math.PI
  };

  private final Probes probes;
  private final CompiledProbes compiled;
  private final Sample sample;
  private final List<double[]> outputs;

  ProbedPoint(CompiledProbes compiled, Sample sample) {
    this.probes = compiled.probes;
    this.compiled = compiled;
    this.sample = sample;
    outputs = compiled.symbolic.outputs(sample, Semantics.STANDARD);
  }

  /** The variable that a column of a derivative belongs to. */
  Expr variable(int index, int col) {
    return probes.derivatives().get(index).operand(directions(index).operand(col));
  }

  /** The unit of a column's steps: its entry's size, raised towards 1 if its neighbours allow. */
  double scale(int index, int col) {
    double[] value = outputs.get(probes.variableOutput(variable(index, col)));
    double largest = Noise.magnitude(value);
    return largest == 0
        ? 1
        : Math.min(largest, Math.max(1, Math.abs(value[directions(index).entry(col)])));
  }

  /** The line along a weighted sum of a derivative's columns. */
  Line line(int index, double[] weights) {
    double[] direction = new double[weights.length];
    for (int col = 0; col < weights.length; col++) {
      direction[col] = weights[col] * scale(index, col);
    }
    return new Along(index, direction);
  }

  private Picks directions(int index) {
    return ((Op.Jacobian) probes.derivatives().get(index).op()).directions();
  }

  private final class Along implements Line {
    private final int index;
    private final double[] direction;

    Along(int index, double[] direction) {
      this.index = index;
      this.direction = direction;
    }

    @Override
    public Point at(double step) {
      Decisions decisions = new Decisions();
      double[] values = compiled.nudged.outputs(moved(step), decisions).get(index);
      return new Point(values, decisions.digest());
    }

    @Override
    public Slope slope() {
      return new Slope(
          combine(outputs.get(index), term -> term), combine(outputs.get(index), Math::abs));
    }

    @Override
    public double[] excuse(double step) {
      double[] doubt = Noise.of(compiled.symbolic, sample).get(index);
      double[] here = jacobianAt(0);
      for (double part : PARTS_OF_A_STEP) {
        double[] there = jacobianAt(part * step);
        Arrays.setAll(doubt, i -> doubt[i] + Noise.distance(here[i], there[i]));
      }
      double[] excuse = combine(doubt, Math::abs);
      double[] noise = Noise.of(compiled.nudged, moved(step)).get(index);
      boolean comparable = nudgedIsAccurate();
      Arrays.setAll(
          excuse, i -> comparable ? excuse[i] + noise[i] / step : Double.POSITIVE_INFINITY);
      return excuse;
    }

    /** A nudge costs a matrix its structure, and the general algorithm may lose every digit. */
    private boolean nudgedIsAccurate() {
      double[] general = at(0).values();
      double[] structured = outputs.get(probes.functionOutput(index));
      double tolerance = Differences.TOLERANCE * Noise.magnitude(structured);
      return IntStream.range(0, general.length)
          .noneMatch(i -> Math.abs(general[i] - structured[i]) > tolerance);
    }

    private double[] jacobianAt(double step) {
      return compiled.nudgedSymbolic().outputs(moved(step), Semantics.STANDARD).get(index);
    }

    /** A Jacobian times the direction, with a function applied to each term. */
    private double[] combine(double[] jacobian, DoubleUnaryOperator function) {
      double[] sums = new double[probes.derivatives().get(index).shape().rows()];
      for (int col = 0; col < direction.length; col++) {
        for (int row = 0; row < sums.length && direction[col] != 0; row++) {
          sums[row] += function.applyAsDouble(jacobian[row + col * sums.length] * direction[col]);
        }
      }
      return sums;
    }

    private Sample moved(double step) {
      List<Values> nudges = new ArrayList<>();
      for (Expr variable : probes.variables()) {
        double[] nudge = new double[variable.shape().size()];
        for (int col = 0; col < direction.length; col++) {
          if (variable(index, col).equals(variable)) {
            nudge[directions(index).entry(col)] += step * direction[col];
          }
        }
        nudges.add(new Values(variable.shape(), DType.F64, at -> DType.F64.encode(nudge[at])));
      }
      return sample.followedBy(nudges);
    }
  }
}
