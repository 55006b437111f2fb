package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.List;

/** The errors of a top-level kernel call that depend on the values of its arguments. */
final class Hazards {
  private final Elaborator in;
  private final List<Matrix> conditions = new ArrayList<>();
  private final List<Diagnostic> errors = new ArrayList<>();

  Hazards(Elaborator in) {
    this.in = in;
  }

  /** Notes an error that happens if a condition holds and the present expression is reached. */
  void add(Matrix condition, Diagnostic error) {
    conditions.add(in.flow.reachedAnd(condition));
    errors.add(error);
  }

  /** Throws the first error that happens on these arguments. */
  void check(Kernel kernel, List<Values> arguments) {
    if (errors.isEmpty()) {
      return;
    }
    Algebra algebra = in.algebra;
    Matrix flags =
        algebra.table(
            algebra.shape(conditions.size(), 1), DType.BOOL, at -> conditions.get(at).cell(0));
    Kernel.Port port =
        new Kernel.Port("result", kernel.span(), algebra.expr(flags), Structure.DENSE, false);
    Kernel test = new Kernel("", kernel.span(), "", kernel.graph(), kernel.inputs(), List.of(port));
    algebra.steps().takeEvaluation(test);
    Values happened = in.session.evaluator().evaluate(test, arguments).get(0);
    for (int at = 0; at < errors.size(); at++) {
      if (happened.get(at) != 0) {
        throw new DiagnosticException(errors.get(at));
      }
    }
  }
}
