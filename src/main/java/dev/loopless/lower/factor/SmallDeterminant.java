package dev.loopless.lower.factor;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A determinant by Laplace's expansion, which needs no division and no pivot. Its error is a few
 * roundings of the product of the columns' lengths, so it serves unless the result is much smaller
 * than that product, or the product leaves the range of floats.
 */
final class SmallDeterminant {
  private static final int MAX_SIZE = 4;

  /** How many times smaller than the product of the columns' lengths the result may be. */
  private static final double MAX_CANCELLATION = 256;

  private final ScalarGraph graph;
  private final ScalarBuilder math;
  private final Entries matrix;
  private final DType dtype;
  private final int size;

  SmallDeterminant(ScalarGraph graph, Entries matrix) {
    this.graph = graph;
    this.matrix = matrix;
    math = new ScalarBuilder(graph);
    dtype = matrix.get(0).dtype();
    size = matrix.shape().rows();
  }

  /** The determinant of a triangular matrix is a plain product, which cannot cancel. */
  static boolean suits(Pattern matrix) {
    return matrix.shape().rows() <= MAX_SIZE
        && !matrix.fits(Structure.LOWER_TRIANGULAR)
        && !matrix.fits(Structure.UPPER_TRIANGULAR);
  }

  /** The expansion where it is accurate, and elsewhere a value that is only then computed. */
  Scalar orElse(Scalar careful) {
    graph.step(false);
    Scalar fast = math.plain(minor(IntStream.range(0, size).boxed().toList()));
    Scalar lengths = squaredLengths();
    Scalar allowed = product(fast, math.number(dtype, MAX_CANCELLATION));
    Scalar accurate =
        math.apply(
            ScalarOp.AND,
            math.apply(ScalarOp.CMPLT, math.number(dtype, 0), lengths),
            math.apply(ScalarOp.CMPLT, lengths, product(allowed, allowed)));
    if (accurate.isConstant()) {
      return accurate.isOne() ? fast : careful;
    }
    return graph.fallback(math.apply(ScalarOp.NOT, accurate), careful, fast);
  }

  /**
   * The determinant of some rows and as many of the last columns. The rows are taken in rotation,
   * as in a cross product, so that the slope of a 3×3 determinant finds its minors computed.
   */
  private Scalar minor(List<Integer> rows) {
    int count = rows.size();
    int col = size - count;
    if (count == 1) {
      return matrix.get(rows.get(0), col);
    } else if (count == 2) {
      Scalar down = freeProduct(matrix.get(rows.get(0), col), matrix.get(rows.get(1), col + 1));
      Scalar up = freeProduct(matrix.get(rows.get(1), col), matrix.get(rows.get(0), col + 1));
      return math.apply(ScalarOp.SUB, Rounding.FREE, down, up);
    }
    List<Term> terms = new ArrayList<>();
    List<Integer> rotated = new ArrayList<>(rows);
    for (int k = 0; k < count; k++) {
      boolean isOdd = k * (count - 1) % 2 == 1;
      Scalar rest = minor(rotated.subList(1, count));
      terms.add(new Term(graph.role(k), isOdd, matrix.get(rotated.get(0), col), rest));
      Collections.rotate(rotated, -1);
    }
    return math.sum(dtype, terms, Rounding.FREE);
  }

  /** From the last column on, as the minors are built: if one of them underflows, this is 0. */
  private Scalar squaredLengths() {
    Scalar all = math.number(dtype, 1);
    for (int col = size - 1; col >= 0; col--) {
      List<Term> squares = new ArrayList<>();
      for (int row = 0; row < size; row++) {
        squares.add(Term.plus(graph.role(row), matrix.get(row, col), matrix.get(row, col)));
      }
      all = product(all, math.sum(dtype, squares, Rounding.FREE));
    }
    return all;
  }

  private Scalar freeProduct(Scalar a, Scalar b) {
    return math.multiply(a, b, Rounding.FREE);
  }

  private Scalar product(Scalar a, Scalar b) {
    return math.multiply(a, b, Rounding.AS_WRITTEN);
  }
}
