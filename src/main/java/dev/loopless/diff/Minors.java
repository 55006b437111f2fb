package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;

/** The expressions that the derivatives of a square matrix's determinant are made of. */
final class Minors {
  /** Up to this size, second derivatives go through every minor, at a cost that grows as n⁵. */
  private static final int MAX_SIZE_BY_MINORS = 6;

  private final Graph graph;
  private final Expr matrix;
  private final Shape shape;

  Minors(Graph graph, Expr matrix) {
    this.graph = graph;
    this.matrix = matrix;
    shape = matrix.shape();
  }

  /** Whether each cofactor has at most two terms, and so cancels no more than its LU would. */
  boolean areShort() {
    return shape.rows() <= 3;
  }

  /** The determinant by its first column, if the minors {@link #areShort}. */
  Expr expansion() {
    Expr cofactors =
        switch (shape.rows()) {
          case 1 -> graph.scalar(matrix.dtype(), 1);
          case 2 -> signed(column(1, 1));
          default ->
              graph.free(
                  ScalarOp.SUB,
                  graph.free(ScalarOp.MUL, column(1, 1), column(2, 2)),
                  graph.free(ScalarOp.MUL, column(1, 2), column(2, 1)));
        };
    return graph.product(graph.transpose(column(0, 0)), cofactors);
  }

  boolean areFew() {
    return shape.rows() <= MAX_SIZE_BY_MINORS;
  }

  /** The cofactors, each as a determinant of its own. */
  Expr signedDeterminants() {
    Op determinant = new Op.Determinant(Op.Method.LU, false);
    return signed(
        graph.assemble(
            matrix.dtype(),
            shape,
            at -> new Entry(graph.node(determinant, without(shape.row(at), shape.col(at))), 0)));
  }

  /**
   * The inverse, or NaN where the condition number would leave less than a third of the digits of a
   * second derivative, whose two terms are that many times larger than their difference.
   */
  Expr inverseUnlessNearlySingular() {
    DType dtype = matrix.dtype();
    Expr inverse = graph.inverse(Op.Method.LU, matrix);
    Expr condition =
        graph.free(
            ScalarOp.MUL, graph.node(new Op.Norm(), matrix), graph.node(new Op.Norm(), inverse));
    Expr limit = graph.scalar(dtype, StrictMath.pow(dtype.ulp(1), -2.0 / 3));
    Expr oneOrNaN =
        graph.free(
            ScalarOp.WHERE,
            graph.free(ScalarOp.CMPLE, condition, limit),
            graph.scalar(dtype, 1),
            graph.scalar(dtype, Double.NaN));
    return graph.free(ScalarOp.MUL, oneOrNaN, inverse);
  }

  /** A column, starting from a row and wrapping around. */
  private Expr column(int col, int firstRow) {
    int n = shape.rows();
    return graph.gather(new Shape(n, 1), matrix, row -> shape.entry((firstRow + row) % n, col));
  }

  private Expr without(int row, int col) {
    Shape minor = new Shape(shape.rows() - 1, shape.cols() - 1);
    return graph.gather(
        minor,
        matrix,
        at -> shape.entry(skipping(row, minor.row(at)), skipping(col, minor.col(at))));
  }

  private static int skipping(int skipped, int index) {
    return index < skipped ? index : index + 1;
  }

  /** With the signs of a chessboard. */
  private Expr signed(Expr minors) {
    Expr negated = graph.free(ScalarOp.NEG, minors);
    return graph.assemble(
        matrix.dtype(),
        minors.shape(),
        at -> new Entry((shape.row(at) + shape.col(at)) % 2 == 0 ? minors : negated, at));
  }
}
