package dev.loopless.front.math;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Arithmetic on each entry of a matrix, spelt in the order in which it is read. */
public record Formula(Algebra algebra, Matrix matrix) {
  public Formula of(Matrix other) {
    return new Formula(algebra, other);
  }

  public Formula of(double number) {
    return of(algebra.real(number));
  }

  public Formula apply(ScalarOp op) {
    return of(algebra.map(op, matrix));
  }

  public Formula apply(ScalarOp op, Formula y) {
    return of(algebra.map(op, matrix, y.matrix));
  }

  /** With a whole number, an integer stays one. */
  public Formula apply(ScalarOp op, double y) {
    boolean isWhole = !matrix.dtype().isFloat() && y == (long) y;
    return apply(op, isWhole ? of(Matrix.integer((long) y)) : of(y));
  }

  public Formula plus(Formula y) {
    return apply(ADD, y);
  }

  public Formula plus(double y) {
    return apply(ADD, y);
  }

  public Formula minus(Formula y) {
    return apply(SUB, y);
  }

  public Formula minus(double y) {
    return apply(SUB, y);
  }

  public Formula times(Formula y) {
    return apply(MUL, y);
  }

  public Formula times(double y) {
    return apply(MUL, y);
  }

  public Formula over(Formula y) {
    return apply(FDIV, y);
  }

  public Formula over(double y) {
    return apply(FDIV, y);
  }

  public Formula floats() {
    return of(algebra.floats(matrix));
  }

  public Formula inverse() {
    return of(1).over(this);
  }

  public Formula negated() {
    return apply(NEG);
  }

  public Formula abs() {
    return apply(ABS);
  }

  /** 1 or -1, never 0, so that folding an odd function by it keeps the slope at 0. */
  public Formula side() {
    return below(0).choose(of(-1), of(1));
  }

  public Formula below(Formula y) {
    return apply(CMPLT, y);
  }

  public Formula below(double y) {
    return apply(CMPLT, y);
  }

  public Formula above(double y) {
    return of(y).below(floats());
  }

  public Formula is(Formula y) {
    return apply(CMPEQ, y);
  }

  public Formula is(double y) {
    return apply(CMPEQ, y);
  }

  public Formula isNaN() {
    return matrix.dtype().isFloat() ? is(this).not() : of(Matrix.bool(false));
  }

  public Formula isFinite() {
    return of(ScalarMath.isFinite(algebra, floats().matrix));
  }

  public Formula not() {
    return apply(NOT);
  }

  /**
   * Here and in the next two, one known truth decides at once, so the result may be a scalar that
   * stands for all entries.
   */
  public Formula and(Formula y) {
    return !isOneConstant() ? apply(AND, y) : holds() ? y : this;
  }

  public Formula or(Formula y) {
    return !isOneConstant() ? apply(OR, y) : holds() ? this : y;
  }

  public Formula choose(Formula then, Formula otherwise) {
    return !isOneConstant()
        ? of(algebra.map(WHERE, matrix, then.matrix, otherwise.matrix))
        : holds() ? then : otherwise;
  }

  private boolean isOneConstant() {
    return matrix.isScalar() && matrix.isConstant();
  }

  private boolean holds() {
    return matrix.cell(0).bits() != 0;
  }

  /** NaN wherever a condition fails. */
  public Formula onlyIf(Formula condition) {
    return condition.isOneConstant() && condition.holds()
        ? this
        : of(algebra.map(WHERE, condition.matrix, matrix, algebra.real(Double.NaN)));
  }

  /**
   * Moved to a value that only rounding parts it from, where a condition holds. It keeps its slope.
   */
  public Formula snapped(Formula condition, Formula target) {
    return condition.choose(
        plus(of(SuppliedSlopes.ignored(algebra, target.minus(this).matrix))), this);
  }

  public Formula entry(int at) {
    return of(matrix.entry(at));
  }

  public int size() {
    return matrix.size();
  }

  public Formula sum() {
    return of(Reductions.sum(algebra, matrix));
  }

  public Formula any() {
    return of(Reductions.fold(algebra, OR, matrix, Matrix.bool(false)));
  }

  public Formula all() {
    return of(Reductions.fold(algebra, AND, matrix, Matrix.bool(true)));
  }

  /** A column of scalars. */
  public Formula column(int length, IntFunction<Formula> scalar) {
    Shape shape = algebra.shape(length, 1);
    return of(
        length == 0
            ? algebra.zeros(matrix.dtype(), shape)
            : Concatenation.scalars(
                algebra,
                IntStream.range(0, length).mapToObj(at -> scalar.apply(at).matrix).toList(),
                shape));
  }

  /** So many entries from one on, as a column. */
  public Formula slice(int first, int length) {
    return of(algebra.pick(new Shape(length, 1), matrix, at -> first + at));
  }

  public Formula reversed() {
    return of(algebra.pick(matrix.shape(), matrix, at -> size() - 1 - at));
  }

  /** The differences of neighbours, as a column. */
  public Formula steps() {
    int count = Math.max(0, size() - 1);
    return slice(1, count).minus(slice(0, count));
  }

  /** The column of the first entry, that combined with the second, and so on. */
  public Formula running(BinaryOperator<Formula> step) {
    List<Formula> totals = new ArrayList<>();
    for (int at = 0; at < size(); at++) {
      totals.add(at == 0 ? entry(0) : step.apply(totals.get(at - 1), entry(at)));
    }
    return column(size(), totals::get);
  }
}
