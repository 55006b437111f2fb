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
 * @param excusesNaN whether right code may give NaN where these are finite: some number on the way
 *     was not finite or was left open, if only in a branch not taken, or a determinant nearly
 *     vanished
 * @param steps how much work it took
 */
public record Reference(List<double[]> results, boolean excusesNaN, long steps) {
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
    return new Reference(results, calculator.excusesNaN(), calculator.steps());
  }
}
