package dev.loopless.structure;

import dev.loopless.matrix.AlgebraVisitor;
import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.ScalarOp;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Proves symmetry: an expression is symmetric if it and its transpose have the same {@link Form}.
 * With S symmetric, {@code (A * S) * A'} has the factors A, S, A'; transposing each and reversing
 * the list gives A, S, A' again. Products and solves are flattened, as they may be reassociated.
 * Elementwise arithmetic may not be, so there only the operands of {@code a + b} and the like are
 * sorted.
 */
public final class Symmetry implements AlgebraVisitor<Form> {
  /** A longer form becomes one factor; repeated squaring would double it every time. */
  private static final int MAX_FORM = 64;

  private final Constants constants;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final ExprMemo<Form> forms = new ExprMemo<>(this::form);

  Symmetry(Constants constants) {
    this.constants = constants;
  }

  /** Whether an expression's value is symmetric, even one that is yet to be differentiated. */
  public static boolean isProved(Expr expr) {
    return expr.isMirrored() || new Symmetry(new Constants()).holds(expr);
  }

  boolean holds(Expr expr) {
    return isDiagonal(expr) || (expr.shape().isSquare() && forms.of(expr).isSymmetric());
  }

  private Form form(Expr expr) {
    return expr.shape().isScalar() ? new Form(List.of(number(expr)), List.of()) : expr.accept(this);
  }

  @Override
  public Form opaque(Expr expr) {
    return Form.of(factor(expr, number(expr), number(List.of(expr))));
  }

  @Override
  public Form input(Expr expr, Op.Input op) {
    return op.structure() == Structure.SYMMETRIC
        ? Form.of(factor(expr, number(expr), number(expr)))
        : opaque(expr);
  }

  @Override
  public Form constant(Expr expr, Op.Constant op) {
    return Form.of(byEntries(expr));
  }

  @Override
  public Form variable(Expr expr, Op.Variable op) {
    return forms.of(expr.operand(0));
  }

  @Override
  public Form directions(Expr expr, Op.Directions op) {
    return forms.of(expr.operand(0));
  }

  @Override
  public Form gather(Expr expr, Op.Gather op) {
    return Form.of(byEntries(expr));
  }

  @Override
  public Form transpose(Expr expr, Op.Transpose op) {
    return forms.of(expr.operand(0)).transposed();
  }

  @Override
  public Form elementwise(Expr expr, Op.Elementwise op) {
    return bounded(expr, scaledOrApplied(expr, op.op()));
  }

  @Override
  public Form cast(Expr expr, Op.Cast op) {
    return Form.of(applied(op, expr.operands(), expr));
  }

  @Override
  public Form product(Expr expr, Op.Product op) {
    return bounded(expr, forms.of(expr.operands()).stream().reduce(Form::times).orElseThrow());
  }

  @Override
  public Form solve(Expr expr, Op.Solve op) {
    Form inverse = Form.of(applied(op, List.of(expr.operand(0)), expr.operand(0)));
    boolean alone = constants.isIdentity(expr.operand(1));
    return bounded(expr, alone ? inverse : inverse.times(forms.of(expr.operand(1))));
  }

  @Override
  public Form cofactors(Expr expr, Op.Cofactors op) {
    return Form.of(applied(op, expr.operands(), expr));
  }

  private Form scaledOrApplied(Expr expr, ScalarOp op) {
    if (op == ScalarOp.NEG) {
      return forms.of(expr.operand(0)).scaled(number(op));
    }
    for (int side : expr.scalingOperands()) {
      if (expr.operand(side).shape().isScalar()) {
        return forms.of(expr.operand(1 - side)).scaled(number(List.of(op, expr.operand(side))));
      }
    }
    return Form.of(applied(op, expr.operands(), expr));
  }

  /** {@code f(A)}, where {@code f(A)' = f(A')}. It is diagonal if {@code like} is. */
  private Form.Factor applied(Object function, List<Expr> operands, Expr like) {
    List<Form.Factor> factors = operands.stream().map(this::whole).toList();
    Stream<Integer> straight = factors.stream().map(Form.Factor::number);
    Stream<Integer> flipped = factors.stream().map(Form.Factor::transposedNumber);
    boolean sort = function instanceof ScalarOp op && op.isCommutative();
    return factor(
        like,
        number(List.of(function, (sort ? straight.sorted() : straight).toList())),
        number(List.of(function, (sort ? flipped.sorted() : flipped).toList())));
  }

  /** A matrix known by the list of its entries, so that {@code [a b; b c]} equals its transpose. */
  private Form.Factor byEntries(Expr expr) {
    Shape shape = expr.shape();
    Map<Expr, Form.Factor> sources = new HashMap<>();
    long[] straight = new long[shape.size()];
    long[] flipped = new long[shape.size()];
    for (int at = 0; at < straight.length; at++) {
      straight[at] = expr.pattern().has(at) ? name(new Entry(expr, at).source(), sources) : -1;
      flipped[shape.mirror(at)] = straight[at];
    }
    return factor(
        expr,
        number(List.of(shape.rows(), LongBuffer.wrap(straight))),
        number(List.of(shape.cols(), LongBuffer.wrap(flipped))));
  }

  /** A number for an entry, which is the same for {@code A[i, j]} and {@code A'[j, i]}. */
  private long name(Entry entry, Map<Expr, Form.Factor> sources) {
    OptionalLong value = constants.value(entry.matrix(), entry.index());
    if (value.isPresent()) {
      return (long) number(List.of(entry.matrix().dtype(), value)) << 32;
    }
    Form.Factor source = sources.computeIfAbsent(entry.matrix(), this::whole);
    return Math.min(
        (long) source.number() << 32 | entry.index(),
        (long) source.transposedNumber() << 32 | entry.matrix().shape().mirror(entry.index()));
  }

  private Form bounded(Expr expr, Form form) {
    return form.length() > MAX_FORM ? Form.of(whole(expr, form)) : form;
  }

  private Form.Factor whole(Expr expr) {
    return whole(expr, forms.of(expr));
  }

  private Form.Factor whole(Expr expr, Form form) {
    return form.scalings().isEmpty() && form.factors().size() == 1
        ? form.factors().get(0)
        : factor(expr, number(form), number(form.transposed()));
  }

  private static Form.Factor factor(Expr expr, int number, int transposedNumber) {
    boolean diagonal = isDiagonal(expr);
    return new Form.Factor(number, diagonal ? number : transposedNumber, diagonal);
  }

  private static boolean isDiagonal(Expr expr) {
    return expr.shape().isSquare() && expr.pattern().fits(Structure.DIAGONAL);
  }

  /** Equal descriptions of a value get equal numbers. */
  private int number(Object description) {
    return numbers.computeIfAbsent(description, unused -> numbers.size());
  }
}
