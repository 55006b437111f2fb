package dev.loopless.lower.formula;

import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;

/** How a {@link Scalar} gets its value. */
public sealed interface Formula {
  <R> R accept(Scalar scalar, Visitor<R> visitor);

  /** One method for each kind of formula. */
  interface Visitor<R> {
    R constant(Scalar scalar, Constant formula);

    R load(Scalar scalar, Load formula);

    R negation(Scalar scalar, Negation formula);

    R sum(Scalar scalar, Sum formula);

    R apply(Scalar scalar, Apply formula);

    R cast(Scalar scalar, Cast formula);

    R lookup(Scalar scalar, Lookup formula);

    R fallback(Scalar scalar, Fallback formula);

    R refusal(Scalar scalar, Refusal formula);

    R call(Scalar scalar, Call formula);

    R result(Scalar scalar, Result formula);
  }

  default List<Scalar> operands() {
    return List.of();
  }

  /** A number. A structural zero is an absent one. */
  record Constant(long value, boolean absent) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.constant(scalar, this);
    }
  }

  /** An input's entry, which a symmetric input holds in two cells. Otherwise they are equal. */
  record Load(int input, int offset, int mirrorOffset) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.load(scalar, this);
    }
  }

  /** A sign change, which costs nothing where a sum or a product takes it up. */
  record Negation(Scalar operand) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.negation(scalar, this);
    }

    @Override
    public List<Scalar> operands() {
      return List.of(operand);
    }
  }

  /**
   * Every addition, subtraction and multiplication: a sum of one or more products. Signs are kept
   * in the terms and never in their factors. Any term may be negative, even the only one.
   */
  record Sum(List<Term> terms) implements Formula {
    public Sum {
      for (Term term : terms) {
        if (term.left().isNegation() || term.right().isNegation()) {
          throw new IllegalArgumentException("a factor carries a sign");
        }
      }
    }

    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.sum(scalar, this);
    }

    public boolean isOneProduct() {
      return terms.size() == 1 && terms.get(0).isProduct();
    }

    @Override
    public List<Scalar> operands() {
      List<Scalar> factors = new ArrayList<>(2 * terms.size());
      for (Term term : terms) {
        factors.add(term.left());
        factors.add(term.right());
      }
      return factors;
    }
  }

  /** Any other scalar operation. */
  record Apply(ScalarOp op, @Override List<Scalar> operands) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.apply(scalar, this);
    }
  }

  /** A conversion to the scalar's own dtype. */
  record Cast(Scalar operand) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.cast(scalar, this);
    }

    @Override
    public List<Scalar> operands() {
      return List.of(operand);
    }
  }

  /** The cell of a table. */
  record Lookup(LookupTable table, Scalar index) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.lookup(scalar, this);
    }

    @Override
    public List<Scalar> operands() {
      return List.of(index);
    }
  }

  /** A choice whose condition hardly ever holds. */
  record Fallback(Scalar rarely, Scalar slow, Scalar fast) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.fallback(scalar, this);
    }

    @Override
    public List<Scalar> operands() {
      return List.of(rarely, slow, fast);
    }
  }

  /** No value: the kernel is refused if a result needs it. */
  record Refusal(Diagnostic reason) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.refusal(scalar, this);
    }
  }

  /** One run of a subroutine on every entry of its arguments. Only a {@link Result} reads it. */
  record Call(Subroutine callee, @Override List<Scalar> operands) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.call(scalar, this);
    }
  }

  /** One entry of one result of a {@link Call}. */
  record Result(Scalar call, int result, int entry) implements Formula {
    @Override
    public <R> R accept(Scalar scalar, Visitor<R> visitor) {
      return visitor.result(scalar, this);
    }

    @Override
    public List<Scalar> operands() {
      return List.of(call);
    }
  }
}
