package dev.loopless.lower.validate;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.Term;
import java.util.List;

/** The value in the field of every scalar of an expansion, from its formula before any fusing. */
final class ScalarValues implements Formula.Visitor<Long> {
  private final long[] values;
  private final long[][] buffers;

  ScalarValues(List<Scalar> scalars, long[][] buffers) {
    this.buffers = buffers;
    values = new long[scalars.size()];
    for (Scalar scalar : scalars) {
      values[scalar.id()] = scalar.unfused().accept(scalar, this);
    }
  }

  long of(Scalar scalar) {
    return values[scalar.id()];
  }

  @Override
  public Long constant(Scalar scalar, Formula.Constant formula) {
    return Field.of(scalar.dtype(), formula.value());
  }

  @Override
  public Long load(Scalar scalar, Formula.Load formula) {
    return buffers[formula.input()][formula.offset()];
  }

  @Override
  public Long negation(Scalar scalar, Formula.Negation formula) {
    return Field.negate(of(formula.operand()));
  }

  @Override
  public Long sum(Scalar scalar, Formula.Sum formula) {
    long total = 0;
    for (Term term : formula.terms()) {
      long product = Field.multiply(of(term.left()), of(term.right()));
      total = term.negative() ? Field.subtract(total, product) : Field.add(total, product);
    }
    return total;
  }

  @Override
  public Long apply(Scalar scalar, Formula.Apply formula) {
    List<Scalar> operands = formula.operands();
    return FieldOps.apply(
        formula.op(),
        of(operands.get(0)),
        operands.size() > 1 ? of(operands.get(1)) : 0,
        operands.size() > 2 ? of(operands.get(2)) : 0);
  }

  @Override
  public Long cast(Scalar scalar, Formula.Cast formula) {
    return FieldOps.cast(scalar.dtype(), of(formula.operand()));
  }

  @Override
  public Long lookup(Scalar scalar, Formula.Lookup formula) {
    return FieldOps.lookup(formula.table(), of(formula.index()));
  }

  @Override
  public Long fallback(Scalar scalar, Formula.Fallback formula) {
    return FieldOps.choose(of(formula.rarely()), of(formula.slow()), of(formula.fast()));
  }

  @Override
  public Long refusal(Scalar scalar, Formula.Refusal formula) {
    // No result needs a refused value.
    return 0L;
  }

  @Override
  public Long call(Scalar scalar, Formula.Call formula) {
    return FieldOps.call(
        formula.callee().body().name(),
        formula.callee().isLoop(),
        formula.operands().stream().mapToLong(this::of));
  }

  @Override
  public Long result(Scalar scalar, Formula.Result formula) {
    return FieldOps.result(of(formula.call()), formula.result(), formula.entry());
  }
}
