package dev.loopless.verify.numeric;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Subroutine;
import dev.loopless.reference.Reference;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.Diagnostic;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Holds some results of a kernel's lowered code to the reference evaluator, entry by entry. */
public final class ReferenceCheck {
  /** No further sample is begun once the reference evaluator has taken this many steps. */
  private static final long ENOUGH_STEPS = 200_000_000;

  /** A difference of so many last places of a result's largest entry is rounding in any case. */
  private static final int TRIFLING_ULPS = 4;

  /** A branch on a knife's edge goes the other way in about half of all noisy runs. */
  private static final int MOST_NOISY_RUNS = 24;

  private final Kernel kernel;
  private final List<Integer> outputs;
  private final List<Expr> results;
  private final DType floatType;
  private final Tally tally;
  private final Random sides = new Random(1);
  private long steps;

  private ReferenceCheck(Kernel kernel, List<Integer> outputs) {
    this.kernel = kernel;
    this.outputs = outputs;
    results = outputs.stream().map(kernel.results()::get).toList();
    floatType = kernel.graph().floatType();
    tally = new Tally(outputs.stream().map(kernel.written()::get).toList());
  }

  /** The positions of the results that are computed from a derivative, or of the others. */
  public static List<Integer> outputs(Kernel elaborated, boolean derivatives) {
    return IntStream.range(0, elaborated.written().size())
        .filter(at -> hasDerivative(elaborated.written().get(at).value()) == derivatives)
        .boxed()
        .toList();
  }

  private static boolean hasDerivative(Expr result) {
    return Subroutine.everythingBehind(List.of(result)).stream()
        .anyMatch(expr -> expr.op() instanceof Op.Jacobian);
  }

  /**
   * Compares on the samples that are ordinary, up to the first mismatch.
   *
   * @param outputs the positions of the results to check
   * @param routines each a lowering of the kernel
   */
  public static Verdict verdict(
      Kernel elaborated, List<Integer> outputs, List<Routine> routines, List<Sample> samples) {
    return new ReferenceCheck(elaborated, outputs).on(routines, samples);
  }

  private Verdict on(List<Routine> routines, List<Sample> samples) {
    List<Sample> ordinary = samples.stream().filter(Sample::isOrdinary).toList();
    int tried = 0;
    for (; tried < ordinary.size() && steps < ENOUGH_STEPS; tried++) {
      Sample sample = ordinary.get(tried);
      Reference right = reference(sample, Semantics.STANDARD);
      Noise doubt =
          new Noise(
              right.results(),
              noisy -> reference(sample, tiesOpen(noisy)).results(),
              /* lowered= */ false);
      for (Routine routine : routines) {
        Optional<Diagnostic> mismatch = compare(routine, sample, right, doubt);
        if (mismatch.isPresent()) {
          return Verdict.failed(mismatch.get(), routine, sample);
        }
      }
    }
    return tally.verdict(tried < ordinary.size() ? ", on the first " + tried + " inputs" : "");
  }

  private Reference reference(Sample sample, Semantics semantics) {
    Reference reference = Reference.evaluate(results, sample.arguments(), semantics);
    steps += reference.steps();
    return reference;
  }

  /** Exactly where a comparison switches, a derivative may be that of either side. */
  private Semantics tiesOpen(Semantics semantics) {
    if (results.stream().noneMatch(ReferenceCheck::hasDerivative)) {
      return semantics;
    }
    return (op, dtype, a, b, c) ->
        (op == ScalarOp.CMPLT || op == ScalarOp.CMPLE)
                && dtype.isFloat()
                && dtype.decode(a) == dtype.decode(b)
            ? sides.nextInt(2)
            : semantics.apply(op, dtype, a, b, c);
  }

  private List<double[]> run(Routine routine, Sample sample, Semantics semantics) {
    List<double[]> all = routine.results(sample, semantics);
    return outputs.stream().map(all::get).toList();
  }

  private Optional<Diagnostic> compare(
      Routine routine, Sample sample, Reference reference, Noise ofReference) {
    List<double[]> found = run(routine, sample, Semantics.STANDARD);
    Noise ofCode = new Noise(found, noisy -> run(routine, sample, noisy), /* lowered= */ true);
    double halfTheDigits = Math.sqrt(floatType.ulp(1));
    double least = floatType == DType.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    for (int result = 0; result < results.size(); result++) {
      double[] wanted = reference.results().get(result);
      double largest = Noise.magnitude(wanted);
      for (int at = 0; at < wanted.length; at++) {
        double got = found.get(result)[at];
        double right = wanted[at];
        double distance = Math.abs(got - right);
        if (!Double.isFinite(right) || (!Double.isFinite(got) && reference.excusesNaN())) {
          // 0 * Inf arises in one order of evaluation and not in another.
          tally.undecided(Double.isFinite(got) || Double.isFinite(right));
        } else if (distance
            <= halfTheDigits * Math.abs(right) + TRIFLING_ULPS * floatType.ulp(largest) + least) {
          tally.agreed(result, at, right);
        } else {
          double toExplain = Double.isFinite(got) ? distance : Math.abs(right) + least;
          if (!isRounding(toExplain, result, at, ofCode, ofReference)) {
            return Optional.of(mismatch(routine, result, at, got, right));
          } else if (distance <= halfTheDigits * Math.max(1, largest)) {
            // A result that cancels to nothing but rounding has no size of its own to go by.
            tally.agreed(result, at, right);
          } else {
            tally.undecided(true);
          }
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isRounding(
      double distance, int result, int at, Noise ofCode, Noise ofReference) {
    while (!Noise.explains(ofCode.moved(result, at) + ofReference.moved(result, at), distance)) {
      // The code is by far the cheaper to run, so it goes first.
      Noise next = ofCode.runs() < MOST_NOISY_RUNS ? ofCode : ofReference;
      if (next.runs() == MOST_NOISY_RUNS) {
        return false;
      }
      next.runAgain();
    }
    return true;
  }

  private Diagnostic mismatch(Routine routine, int result, int at, double got, double right) {
    Shape shape = results.get(result).shape();
    List<String> indices = new ArrayList<>(List.of(String.valueOf(shape.row(at) + 1)));
    if (shape.cols() > 1) {
      indices.add(String.valueOf(shape.col(at) + 1));
    }
    return Diagnostic.error(
            routine.span(), "the code of " + routine.name() + " differs from the reference")
        .withNote(
            null,
            "%s%s is %s, but should be %s"
                .formatted(
                    kernel.written().get(outputs.get(result)).name(),
                    shape.isScalar() ? "" : indices,
                    floatType.text(floatType.encode(got)),
                    floatType.text(floatType.encode(right))));
  }
}
