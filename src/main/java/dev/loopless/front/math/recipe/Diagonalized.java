package dev.loopless.front.math.recipe;

import java.util.List;

/**
 * {@code left * Diagonal(values) * right'}. The values are NaN on failure.
 *
 * @param ordered whether eigenvalues ascend, or singular values descend
 */
record Diagonalized(Mat left, Mat values, Mat right, boolean ordered) {
  /** The eigenvalues of the matrix with this upper triangle. Left and right are the same. */
  static Diagonalized ofSymmetric(Mat square) {
    Mat a = square.mirrored();
    if (!hasShortcut(a)) {
      return Jacobi.ofSymmetric(a);
    }
    List<Mat> operands = List.of(a.upperTriangle());
    List<Mat> found;
    if (a.rows() == 3) {
      found = ClosedForms.eigen(a).orElse("rotated_eigen", operands, Diagonalized::rotatedEigen);
    } else {
      // Each has its own careful path, so that the values alone need no vectors.
      Tridiagonal reduced = new Tridiagonal(a);
      Mat level = Spectrum.isLevel(a, reduced.values().results().get(0), reduced.spread());
      found =
          List.of(
              reduced
                  .values()
                  .provided(level)
                  .orElse("rotated_values", operands, given -> rotatedEigen(given).subList(0, 1))
                  .get(0),
              reduced
                  .vectors()
                  .provided(level)
                  .orElse("rotated_vectors", operands, given -> rotatedEigen(given).subList(1, 2))
                  .get(0));
    }
    return new Diagonalized(found.get(1), found.get(0), found.get(1), /* ordered= */ true);
  }

  /** The singular values of a matrix that is not wide. */
  static Diagonalized ofGeneral(Mat a) {
    boolean isTall = a.rows() > a.cols();
    if (hasShortcut(isTall ? a.transposed().times(a) : a) && !(isTall && a.cols() == 3)) {
      List<Mat> found =
          (a.cols() == 3 ? ClosedForms.svd(a) : GramSvd.of(a))
              .orElse("rotated_svd", List.of(a), Diagonalized::rotatedSvd);
      return new Diagonalized(found.get(0), found.get(1), found.get(2), /* ordered= */ true);
    } else if (!isTall) {
      return Jacobi.ofGeneral(a);
    }
    Householder qr = new Householder(a, a.cols());
    Diagonalized square = ofGeneral(qr.reduced());
    return new Diagonalized(
        qr.basis().times(square.left), square.values, square.right, square.ordered);
  }

  /** Rotations need no loop at 2×2, and make use of blocks that no entry couples. */
  private static boolean hasShortcut(Mat square) {
    return square.forSpeed()
        && square.rows() > 2
        && square.rows() <= Tridiagonal.MAX_SIZE
        && square.plus(square.transposed()).expr().pattern().inverse().isDense();
  }

  private static List<Mat> rotatedEigen(List<Mat> given) {
    Diagonalized found = ofSymmetric(given.get(0)).ascending();
    return List.of(found.values, found.right);
  }

  private static List<Mat> rotatedSvd(List<Mat> given) {
    Diagonalized found = ofGeneral(given.get(0)).descending();
    return List.of(found.left, found.values, found.right);
  }

  Diagonalized ascending() {
    return sortedBy(values);
  }

  Diagonalized descending() {
    return sortedBy(values.negated());
  }

  /** With the signs that every target gives its vectors. */
  Diagonalized signed() {
    Mat signs = Spectrum.signs(right);
    return new Diagonalized(left.scaled(signs), values, right.scaled(signs), ordered);
  }

  private Diagonalized sortedBy(Mat keys) {
    if (ordered) {
      return this;
    }
    Mat sorting = Spectrum.sorting(keys);
    return new Diagonalized(
        left.times(sorting),
        sorting.transposed().times(values),
        right.times(sorting),
        /* ordered= */ true);
  }
}
