package dev.loopless.lower.formula;

import dev.loopless.matrix.Op.Rounding;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds scalars, folding what the arithmetic rules allow: absent terms always, and in what the
 * user wrote only steps that change no bit.
 */
public final class ScalarBuilder {
  private final ScalarGraph graph;

  public ScalarBuilder(ScalarGraph graph) {
    this.graph = graph;
  }

  public Scalar number(DType dtype, double number) {
    return graph.constant(dtype, dtype.encode(number));
  }

  public Scalar apply(ScalarOp op, Scalar... operands) {
    return apply(op, Rounding.AS_WRITTEN, operands);
  }

  public Scalar apply(ScalarOp op, Rounding rounding, Scalar... operands) {
    Scalar a = operands[0];
    Scalar b = operands[Math.min(1, operands.length - 1)];
    return switch (op) {
      case ADD -> sum(a.dtype(), List.of(term(0, a), term(1, b)), rounding);
      case SUB -> sum(a.dtype(), List.of(term(0, a), term(1, negate(b))), rounding);
      case MUL -> multiply(a, b, rounding);
      case NEG -> negate(a);
      case FDIV -> divide(a, b, rounding);
      case RECIP -> divide(number(a.dtype(), 1), a, rounding);
      case WHERE -> choose(a, b, operands[2]);
      case ABS, COS, COSH -> folded(op, a.unsigned());
      case AND, OR -> connect(op, a, b);
      default -> folded(op, operands);
    };
  }

  /** The k-th term of a sum at the current site. */
  public Term term(int k, Scalar value) {
    return Term.plus(graph.role(k), number(value.dtype(), 1), value);
  }

  public Scalar multiply(Scalar a, Scalar b, Rounding rounding) {
    return sum(a.dtype(), List.of(Term.plus(graph.role(0), a, b)), rounding);
  }

  public Scalar negate(Scalar a) {
    if (a.isConstant()) {
      return a.isAbsent() ? a : folded(ScalarOp.NEG, a);
    }
    return a.isNegation() ? a.unsigned() : graph.negation(a);
  }

  public Scalar cast(Scalar a, DType dtype) {
    if (a.dtype() == dtype) {
      return a;
    }
    if (!a.isConstant()) {
      return graph.cast(a, dtype);
    }
    return a.isAbsent()
        ? graph.absent(dtype)
        : graph.constant(dtype, Scalars.cast(a.dtype(), dtype, a.value()));
  }

  public Scalar lookup(LookupTable table, Scalar index) {
    return index.isConstant()
        ? graph.constant(table.dtype(), table.at(index.value()))
        : graph.lookup(table, index);
  }

  /** As written, a sum is one product or two lone factors, so that it is one IEEE operation. */
  public Scalar sum(DType dtype, List<Term> given, Rounding rounding) {
    List<Term> terms = new ArrayList<>(given.size());
    Scalar constant = graph.absent(dtype);
    long constantRole = 0;
    for (Term term : given) {
      if (term.left().isAbsent() || term.right().isAbsent()) {
        continue;
      }
      if (term.left().isConstant() && term.right().isConstant()) {
        Scalar value = signed(term.negative(), folded(ScalarOp.MUL, term.left(), term.right()));
        constant = constant.isAbsent() ? value : folded(ScalarOp.ADD, constant, value);
        constantRole = term.role();
      } else {
        terms.add(withSignOutside(rounding == Rounding.FREE ? withOneConstant(term) : term));
      }
    }
    if (terms.isEmpty()) {
      return constant;
    }
    if (!constant.isAbsent()
        && (rounding != Rounding.FREE || dtype.decode(constant.value()) != 0)) {
      terms.add(withSignOutside(Term.plus(constantRole, number(dtype, 1), constant)));
    }
    Term first = terms.get(0);
    if (terms.size() > 1) {
      return marked(graph.sum(terms), rounding);
    }
    return signed(
        first.negative(),
        first.isProduct()
            ? marked(
                graph.sum(List.of(Term.plus(first.role(), first.left(), first.right()))), rounding)
            : first.loneFactor());
  }

  private static Scalar marked(Scalar sum, Rounding rounding) {
    sum.asWritten |= rounding == Rounding.AS_WRITTEN;
    return sum;
  }

  /** {@code c * (d * x)} becomes {@code (c * d) * x}, unless {@code c * d} leaves the range. */
  private Term withOneConstant(Term term) {
    Scalar outer = term.left().isConstant() ? term.left() : term.right();
    Scalar other = term.left().isConstant() ? term.right() : term.left();
    if (!outer.isConstant()
        || Math.abs(outer.dtype().decode(outer.value())) == 1
        || other.unsigned().asWritten
        || !(other.unsigned().formula() instanceof Formula.Sum sum && sum.isOneProduct())) {
      return term;
    }
    Term inner = sum.terms().get(0);
    Scalar scale = inner.left().isConstant() ? inner.left() : inner.right();
    if (!scale.isConstant() || !isModest(outer) || !isModest(scale)) {
      return term;
    }
    Scalar both = folded(ScalarOp.MUL, outer, scale);
    Scalar rest =
        signed(
            other.isNegation() != inner.negative(),
            inner.left().isConstant() ? inner.right() : inner.left());
    return term.left().isConstant()
        ? new Term(term.role(), term.negative(), both, rest)
        : new Term(term.role(), term.negative(), rest, both);
  }

  private static boolean isModest(Scalar constant) {
    return Math.abs(Math.getExponent(constant.dtype().decode(constant.value()))) < 60;
  }

  private Term withSignOutside(Term term) {
    boolean left = isNegative(term.left());
    boolean right = isNegative(term.right());
    return new Term(
        term.role(),
        term.negative() ^ left ^ right,
        signed(left, term.left()),
        signed(right, term.right()));
  }

  private static boolean isNegative(Scalar a) {
    return a.isNegation() || (a.isConstant() && a.dtype().decode(a.value()) < 0);
  }

  private Scalar signed(boolean negative, Scalar a) {
    return negative ? negate(a) : a;
  }

  private Scalar divide(Scalar a, Scalar b, Rounding rounding) {
    if (a.isAbsent()) {
      return a;
    }
    if (!a.isOne() && (rounding == Rounding.FREE || hasExactReciprocal(b))) {
      return multiply(a, apply(ScalarOp.RECIP, b), rounding);
    }
    return signed(
        a.isNegation() != b.isNegation(), folded(ScalarOp.FDIV, a.unsigned(), b.unsigned()));
  }

  private static boolean hasExactReciprocal(Scalar b) {
    if (!b.isConstant() || !isModest(b)) {
      return false;
    }
    double size = Math.abs(b.dtype().decode(b.value()));
    return size == Math.scalb(1.0, Math.getExponent(size));
  }

  private Scalar choose(Scalar condition, Scalar yes, Scalar no) {
    if (condition.isConstant()) {
      return condition.value() != 0 ? yes : no;
    }
    return yes.equals(no) ? yes : folded(ScalarOp.WHERE, condition, yes, no);
  }

  private Scalar connect(ScalarOp op, Scalar a, Scalar b) {
    if (a.dtype() != DType.BOOL || a.isConstant() == b.isConstant()) {
      return a.equals(b) ? plain(a) : folded(op, a, b);
    }
    Scalar known = a.isConstant() ? a : b;
    return known.isOne() == (op == ScalarOp.OR) ? plain(known) : a.isConstant() ? b : a;
  }

  private Scalar folded(ScalarOp op, Scalar... operands) {
    List<Scalar> plain = new ArrayList<>(operands.length);
    long[] values = new long[3];
    boolean known = true;
    for (int i = 0; i < operands.length; i++) {
      plain.add(plain(operands[i]));
      known &= operands[i].isConstant();
      values[i] = known ? operands[i].value() : 0;
    }
    DType dtype = operands[operands.length - 1].dtype();
    return known
        ? graph.constant(
            op.result(dtype), Scalars.apply(op, dtype, values[0], values[1], values[2]))
        : graph.apply(op, plain);
  }

  /** Outside sums and products, a structural zero is an ordinary 0. */
  public Scalar plain(Scalar a) {
    return a.isAbsent() ? number(a.dtype(), 0) : a;
  }
}
