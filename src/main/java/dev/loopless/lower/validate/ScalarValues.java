package dev.loopless.lower.validate;

import dev.loopless.lower.expand.Formula;
import dev.loopless.lower.expand.Scalar;
import dev.loopless.lower.expand.Term;
import java.util.List;

/** The value in the field of every scalar of an expansion, from its formula before any fusing. */
final class ScalarValues {
  private final long[] values;
  private final long[][] buffers;

  ScalarValues(List<Scalar> scalars, long[][] buffers) {
    this.buffers = buffers;
    values = new long[scalars.size()];
    for (Scalar scalar : scalars) {
      values[scalar.id()] = compute(scalar);
    }
  }

  long of(Scalar scalar) {
    return values[scalar.id()];
  }

  private long compute(Scalar scalar) {
    Formula formula = scalar.unfused();
    if (formula instanceof Formula.Sum sum) {
      long total = 0;
      for (Term term : sum.terms()) {
        long product = Field.multiply(of(term.left()), of(term.right()));
        total = term.negative() ? Field.subtract(total, product) : Field.add(total, product);
      }
      return total;
    }
    if (formula instanceof Formula.Constant constant) {
      return Field.of(scalar.dtype(), constant.value());
    }
    if (formula instanceof Formula.Load load) {
      return buffers[load.input()][load.offset()];
    }
    if (formula instanceof Formula.Negation negation) {
      return Field.negate(of(negation.operand()));
    }
    if (formula instanceof Formula.Apply apply) {
      List<Scalar> operands = apply.operands();
      return FieldOps.apply(
          apply.op(),
          of(operands.get(0)),
          operands.size() > 1 ? of(operands.get(1)) : 0,
          operands.size() > 2 ? of(operands.get(2)) : 0);
    }
    if (formula instanceof Formula.Cast cast) {
      return FieldOps.cast(scalar.dtype(), of(cast.operand()));
    }
    if (formula instanceof Formula.Fallback choice) {
      return FieldOps.choose(of(choice.rarely()), of(choice.slow()), of(choice.fast()));
    }
    // No result needs a refused value.
    return 0;
  }
}
