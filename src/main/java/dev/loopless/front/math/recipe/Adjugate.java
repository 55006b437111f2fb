package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.FMA;

import java.util.List;

/**
 * Inverts a matrix of up to 4×4 by its cofactors, with one division and no pivot. As for a
 * determinant, the error is a few roundings times the product of the columns' lengths over the
 * determinant.
 */
final class Adjugate {
  static final int MAX_SIZE = 4;

  /** How many times smaller than the product of the columns' lengths the determinant may be. */
  private static final double MAX_CANCELLATION = 256;

  private Adjugate() {}

  static Shortcut inverse(Mat a, boolean inLanes) {
    Mat cofactors = cofactors(a, inLanes);
    Mat terms = a.row(0).scaled(cofactors.row(0));
    // Everything waits for this sum, so its halves are kept apart.
    Mat determinant =
        a.cols() < MAX_SIZE
            ? terms.sum()
            : terms.left(2).sum().plusAsWritten(terms.colsFrom(2).sum());
    Mat lengths = productOfSquaredLengths(a);
    Mat allowed = determinant.scaled(MAX_CANCELLATION);
    // With this product in range, so is the product of any three lengths, which bounds a cofactor.
    Mat inRange = a.number(16 * a.leastNormal()).below(lengths);
    return new Shortcut(
        inRange.and(lengths.below(allowed.scaled(allowed))),
        List.of(cofactors.transposed().scaled(determinant.reciprocal())));
  }

  /** Columns are paired as in the minors, so that this is 0 if one of those underflows. */
  private static Mat productOfSquaredLengths(Mat a) {
    if (a.cols() < MAX_SIZE) {
      return a.squaredLengths().fold(Mat::scaled);
    }
    Mat evenFirst = a.arrange(4, 4, (i, j) -> a.at(i, j % 2 * 2 + j / 2)).squaredLengths();
    return evenFirst.top(2).scaled(evenFirst.rowsFrom(2)).fold(Mat::scaled);
  }

  static Mat cofactors(Mat a, boolean inLanes) {
    return switch (a.rows()) {
      case 1 -> a.number(1);
      case 2 -> a.arrange(2, 2, (i, j) -> (i == j ? a : a.negated()).at(1 - i, 1 - j));
      case 3 ->
          cycled(a, 1, 1).scaled(cycled(a, 2, 2)).minus(cycled(a, 2, 1).scaled(cycled(a, 1, 2)));
      default -> ofFour(a, inLanes);
    };
  }

  /** Its entries from so many rows and columns further on. */
  private static Mat cycled(Mat a, int down, int right) {
    return a.arrange(3, 3, (i, j) -> a.at((i + down) % 3, (j + right) % 3));
  }

  /**
   * The cofactors of column j are expanded along its neighbour {@code j ^ 1}, so two columns share
   * the minors of the other two. The rows {@code i, i ^ 1, i ^ 2, i ^ 3} are an even permutation
   * for every i, so no sign depends on i.
   */
  private static Mat ofFour(Mat a, boolean inLanes) {
    Mat signed = a.arrange(4, 4, (i, j) -> (j % 2 == 1 ? a : a.negated()).at(i, j));
    Mat sum = a.zeros(4, 4);
    for (int k = 1; k <= 3; k++) {
      int flip = k;
      Mat minors = minors(a, k % 3 + 1, (k + 1) % 3 + 1, inLanes);
      Mat neighbours = a.arrange(4, 4, (i, j) -> signed.at(i ^ flip, j ^ 1));
      sum = sum.plus(neighbours.scaled(a.arrange(4, 4, (i, j) -> minors.at(i, 1 - j / 2))));
    }
    return sum;
  }

  /**
   * At (i, j), the minor of rows {@code i ^ first, i ^ second} and columns {@code 2j, 2j + 1}. Half
   * of them are the others negated. Lanes compute those too, which is cheaper than moving them.
   */
  private static Mat minors(Mat a, int first, int second, boolean inLanes) {
    Mat up = ofPairs(a, second, 0).scaled(ofPairs(a, first, 1));
    if (inLanes && a.expr().pattern().isDense()) {
      return ofPairs(a, first, 0).map(FMA, ofPairs(a, second, 1), up.negated());
    }
    int flip = first ^ second;
    Mat all = ofPairs(a, first, 0).scaled(ofPairs(a, second, 1)).minus(up);
    return a.arrange(4, 2, (i, j) -> i < (i ^ flip) ? all.at(i, j) : all.negated().at(i ^ flip, j));
  }

  private static Mat ofPairs(Mat a, int flip, int col) {
    return a.arrange(4, 2, (i, j) -> a.at(i ^ flip, 2 * j + col));
  }
}
