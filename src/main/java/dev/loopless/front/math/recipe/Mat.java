package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression with its graph, so that recipes read as formulas. Arithmetic on entries broadcasts,
 * and may be fused and reordered. Rows and columns are counted from 0.
 *
 * @param forSpeed whether what is made of it may try a {@link Shortcut}
 */
record Mat(Graph graph, Expr expr, boolean forSpeed) {
  /** Something for each place of a matrix. */
  interface Places<T> {
    T at(int row, int col);
  }

  /** The entry for each place, or null for a structural zero. */
  interface Arrangement {
    @Nullable Entry at(int row, int col);
  }

  /** Other expressions of its graph. */
  List<Mat> with(List<Expr> others) {
    return others.stream().map(this::with).toList();
  }

  Mat with(Expr other) {
    return new Mat(graph, other, forSpeed);
  }

  int rows() {
    return expr.shape().rows();
  }

  int cols() {
    return expr.shape().cols();
  }

  boolean has(int row, int col) {
    return expr.pattern().has(row, col);
  }

  boolean isAbsent() {
    return expr.pattern().isEmpty();
  }

  boolean isMostlyPresent() {
    return 2 * expr.pattern().count() > expr.shape().size();
  }

  double epsilon() {
    return graph.floatType().ulp(1);
  }

  boolean isSingle() {
    return graph.floatType() == DType.F32;
  }

  /** The smallest number with all its digits. */
  double leastNormal() {
    return isSingle() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
  }

  Mat number(double number) {
    return with(graph.scalar(graph.floatType(), number));
  }

  Mat column(int rows, IntToDoubleFunction number) {
    DType dtype = graph.floatType();
    return with(
        graph.constant(
            new Values(new Shape(rows, 1), dtype, at -> dtype.encode(number.applyAsDouble(at)))));
  }

  Mat zeros(int rows, int cols) {
    return with(graph.zeros(graph.floatType(), graph.shape(rows, cols)));
  }

  Mat identity(int size) {
    return with(graph.identity(graph.floatType(), size));
  }

  Mat node(Op op, Mat... others) {
    return with(
        graph.node(op, Stream.concat(Stream.of(this), Stream.of(others)).map(Mat::expr).toList()));
  }

  /** A recipe's result for this and further operands. */
  Mat through(Recipe recipe, Mat... others) {
    return node(new Op.ByRecipe(recipe), others);
  }

  Mat map(ScalarOp op, Mat... others) {
    return node(new Op.Elementwise(op, Op.Rounding.FREE), others);
  }

  Mat plus(Mat other) {
    return map(ADD, other);
  }

  Mat plus(double number) {
    return plus(number(number));
  }

  /** A sum that is neither reordered nor merged into another. */
  Mat plusAsWritten(Mat other) {
    return node(new Op.Elementwise(ADD, Op.Rounding.AS_WRITTEN), other);
  }

  Mat minus(Mat other) {
    return map(SUB, other);
  }

  Mat negated() {
    return map(NEG);
  }

  Mat abs() {
    return map(ABS);
  }

  /** Entry by entry. */
  Mat scaled(Mat other) {
    return map(MUL, other);
  }

  Mat scaled(double number) {
    return scaled(number(number));
  }

  /** A true division of entries, which holds where the divisor's reciprocal would overflow. */
  Mat over(Mat divisor) {
    return node(new Op.Elementwise(FDIV, Op.Rounding.AS_WRITTEN), divisor);
  }

  Mat reciprocal() {
    return number(1).over(this);
  }

  /** The root and the division run side by side. */
  Mat inverseRoot() {
    return map(SQRT).scaled(reciprocal());
  }

  /** For a positive number: whether its square and that one's reciprocal have all their digits. */
  Mat hasSafeSquare() {
    double tiny = Math.sqrt(leastNormal());
    return number(tiny).below(this).and(below(number(1 / tiny)));
  }

  /** 0 for each finite entry, and NaN for any other. */
  Mat nanUnlessFinite() {
    return node(new Op.Elementwise(SUB, Op.Rounding.AS_WRITTEN), this);
  }

  Mat below(Mat other) {
    return map(CMPLT, other);
  }

  Mat atMost(Mat other) {
    return map(CMPLE, other);
  }

  Mat equalTo(Mat other) {
    return map(CMPEQ, other);
  }

  Mat isZero() {
    return equalTo(number(0));
  }

  Mat not() {
    return map(NOT);
  }

  Mat and(Mat other) {
    return map(AND, other);
  }

  Mat or(Mat other) {
    return map(OR, other);
  }

  /** For a condition: one matrix where it holds, and the other elsewhere. */
  Mat choose(Mat then, Mat otherwise) {
    return map(WHERE, then, otherwise);
  }

  /** Cheaper than a minimum, since it need not pass NaN on. */
  Mat lesser(Mat other) {
    return below(other).choose(this, other);
  }

  Mat nanWhere(Mat condition) {
    return condition.choose(number(Double.NaN), this);
  }

  Mat nanUnless(Mat condition) {
    return condition.choose(this, number(Double.NaN));
  }

  /** For a condition: 1 where it holds, else 0. */
  Mat indicator() {
    return choose(number(1), number(0));
  }

  Mat sum() {
    return node(new Op.Sum());
  }

  Mat rowSums() {
    return times(column(cols(), row -> 1));
  }

  /** The squared length of each column, as a column. */
  Mat squaredLengths() {
    return scaled(this).transposed().rowSums();
  }

  /** The abs changes no value. It keeps the rows' sums from merging into one long chain. */
  Mat sumOfSquares() {
    return scaled(this).rowSums().abs().sum();
  }

  /** Whether every entry is finite and not negative. One sum tests them all, a vector at a time. */
  Mat isNonNegative() {
    return abs().node(new Op.Elementwise(SUB, Op.Rounding.AS_WRITTEN), this).sum().isZero();
  }

  /** 1 or -1 for each entry, even for a zero. */
  Mat signs() {
    return number(1).map(COPYSIGN, this);
  }

  Mat norm() {
    return node(new Op.Norm());
  }

  /** Combines the entries of a column in a balanced tree. */
  Mat fold(BinaryOperator<Mat> combine) {
    int half = rows() / 2;
    return half == 0 ? this : combine.apply(top(half).fold(combine), rowsFrom(half).fold(combine));
  }

  /** The largest magnitude in a column. */
  Mat largest() {
    return abs().fold((a, b) -> a.map(MAX, b));
  }

  /** The matrix product. */
  Mat times(Mat other) {
    return node(new Op.Product(), other);
  }

  /** {@code this \ sides}. */
  Mat solve(Mat sides) {
    return node(new Op.Solve(Op.Method.LU), sides);
  }

  /** {@code this / square}. */
  Mat timesInverse(Mat square) {
    return square.transposed().solve(transposed()).transposed();
  }

  Mat transposed() {
    return with(graph.transpose(expr));
  }

  /** The symmetric matrix with its upper triangle. */
  Mat mirrored() {
    return with(graph.symmetric(expr));
  }

  Mat symmetricPart() {
    return expr.isMirrored() ? this : plus(transposed()).scaled(0.5);
  }

  Entry at(int row, int col) {
    return new Entry(expr, expr.shape().entry(row, col));
  }

  /** A matrix of entries with this one's dtype. */
  Mat arrange(int rows, int cols, Arrangement entries) {
    Shape shape = graph.shape(rows, cols);
    return with(
        graph.assemble(expr.dtype(), shape, at -> entries.at(shape.row(at), shape.col(at))));
  }

  Mat block(int top, int left, int rows, int cols) {
    return arrange(rows, cols, (row, col) -> at(top + row, left + col));
  }

  Mat entry(int row, int col) {
    return block(row, col, 1, 1);
  }

  Mat row(int row) {
    return block(row, 0, 1, cols());
  }

  Mat col(int col) {
    return block(0, col, rows(), 1);
  }

  Mat top(int rows) {
    return block(0, 0, rows, cols());
  }

  Mat left(int cols) {
    return block(0, 0, rows(), cols);
  }

  Mat rowsFrom(int row) {
    return block(row, 0, rows() - row, cols());
  }

  Mat colsFrom(int col) {
    return block(0, col, rows(), cols() - col);
  }

  /** The main diagonal, as a column. */
  Mat diagonal() {
    return arrange(Math.min(rows(), cols()), 1, (row, col) -> at(row, row));
  }

  /** Itself with structural zeros in the places that fail a test. */
  Mat only(Places<Boolean> kept) {
    return arrange(rows(), cols(), (row, col) -> kept.at(row, col) ? at(row, col) : null);
  }

  Mat upperTriangle() {
    return only((row, col) -> row <= col);
  }

  Mat belowDiagonal() {
    return only((row, col) -> row > col);
  }

  Mat offDiagonal() {
    return only((row, col) -> row != col);
  }

  /** Itself with a block written over it. */
  Mat replacing(int top, int left, Mat block) {
    return arrange(
        rows(),
        cols(),
        (row, col) ->
            row >= top && row < top + block.rows() && col >= left && col < left + block.cols()
                ? block.at(row - top, col - left)
                : at(row, col));
  }

  /** {@code [this other]}. */
  Mat beside(Mat other) {
    return arrange(
        rows(),
        cols() + other.cols(),
        (row, col) -> col < cols() ? at(row, col) : other.at(row, col - cols()));
  }

  /** {@code [this; other]}. */
  Mat onTopOf(Mat other) {
    return arrange(
        rows() + other.rows(),
        cols(),
        (row, col) -> row < rows() ? at(row, col) : other.at(row - rows(), col));
  }
}
