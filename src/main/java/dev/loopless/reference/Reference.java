package dev.loopless.reference;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.Semantics;
import java.util.Arrays;
import java.util.List;

/**
 * The reference evaluator's answer for some expressions of an elaborated kernel.
 *
 * @param results the entries of each, by columns. One that the language leaves open is NaN: a slope
 *     at a kink, or what comes of a singular solve or a failed factorization.
 * @param allFinite whether every number on the way was finite, in branches not taken too
 * @param steps how much work it took
 */
public record Reference(List<double[]> results, boolean allFinite, long steps) {
  /**
   * Every operation rounds to its expression's own dtype.
   *
   * @throws dev.loopless.source.DiagnosticException if the work passes a limit
   */
  public static Reference evaluate(List<Expr> exprs, List<Values> arguments, Semantics semantics) {
    Calculator calculator = new Calculator(semantics);
    Evaluation evaluation = new Evaluation(arguments, calculator);
    evaluation.compute(Expr.reachable(exprs));
    List<double[]> results =
        exprs.stream()
            .map(
                expr ->
                    Arrays.stream(evaluation.entries(expr))
                        .mapToDouble(new DualArithmetic(expr.dtype(), calculator)::number)
                        .toArray())
            .toList();
    return new Reference(results, calculator.allFinite(), calculator.steps());
  }
}
