package dev.loopless.verify.numeric;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.verify.numeric.Differences.Entry;
import dev.loopless.verify.numeric.Differences.Judgement;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;

/**
 * Holds every derivative in a kernel, nested ones too, to finite differences. One random direction
 * tests all columns of a Jacobian at once.
 */
public final class DerivativeCheck {
  /** Each try runs all derivatives, so a kernel with very many gets fewer samples for each. */
  private static final int TRIES = 400;

  private final Probes probes;
  private final CompiledProbes compiled;

  /**
   * Both compilers must give f64, column after column.
   *
   * @param tested compiles the derivatives
   * @param trusted compiles the functions that are differenced
   */
  public DerivativeCheck(
      Kernel elaborated, Function<Kernel, Routine> tested, Function<Kernel, Routine> trusted) {
    probes = Probes.of(elaborated);
    compiled = new CompiledProbes(probes, tested, trusted);
  }

  public static boolean appliesTo(Kernel elaborated) {
    return !Probes.of(elaborated).derivatives().isEmpty();
  }

  public Verdict verdict(List<Sample> samples, long seed) {
    Random random = new Random(seed);
    int count = probes.derivatives().size();
    int right = 0;
    int undecided = 0;
    for (Sample sample :
        samples.stream().filter(Sample::isOrdinary).limit(Math.max(1, TRIES / count)).toList()) {
      ProbedPoint point = new ProbedPoint(compiled, sample.in(DType.F64));
      for (int index = 0; index < count; index++) {
        double[] weights = new double[probes.derivatives().get(index).shape().cols()];
        for (int col = 0; col < weights.length; col++) {
          weights[col] = (random.nextBoolean() ? 1 : -1) * (1 + random.nextDouble()) / 2;
        }
        List<Entry> entries = Differences.judge(point.line(index, weights));
        for (int row = 0; row < entries.size(); row++) {
          switch (entries.get(row).judgement()) {
            case RIGHT -> right++;
            case UNDECIDED -> undecided++;
            case WRONG -> {
              return Verdict.failed(
                  locate(point, index, row, entries.get(row)), compiled.symbolic, sample);
            }
          }
        }
      }
    }
    return Verdict.passed(
        right
            + " slopes agree with finite differences"
            + (undecided == 0 ? "" : "; " + undecided + " undecided"));
  }

  /** Looks for one column that is wrong by itself, which makes a clearer message. */
  private Diagnostic locate(ProbedPoint point, int index, int row, Entry mixed) {
    Expr derivative = probes.derivatives().get(index);
    Picks directions = ((Op.Jacobian) derivative.op()).directions();
    for (int col = 0; col < directions.size(); col++) {
      double[] weights = new double[directions.size()];
      weights[col] = 1;
      Entry entry = Differences.judge(point.line(index, weights)).get(row);
      if (entry.judgement() == Judgement.WRONG) {
        Expr variable = point.variable(index, col);
        String name = ((Op.Variable) variable.op()).name();
        String by =
            variable.shape().isScalar() ? name : name + "[" + (directions.entry(col) + 1) + "]";
        return mismatch(derivative, row, "by " + by, entry, point.scale(index, col));
      }
    }
    return mismatch(derivative, row, "along a random direction", mixed, 1);
  }

  private static Diagnostic mismatch(
      Expr derivative, int row, String by, Entry entry, double scale) {
    return Diagnostic.error(derivative.origin(), "this derivative differs from finite differences")
        .withNote(
            null,
            String.format(
                Locale.ROOT,
                "the slope of entry %d %s is %.7g, but differences give %.7g",
                row + 1,
                by,
                entry.slope() / scale,
                entry.difference() / scale));
  }
}
