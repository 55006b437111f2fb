package dev.loopless.reference;

import static dev.loopless.reference.Quantity.Special.ABSENT;

import dev.loopless.scalar.ScalarOp;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.stream.IntStream;

/** Textbook factorizations of a square matrix. All matrices are stored by columns. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SquareSystem(DualArithmetic math, int n, Quantity[] entries) {
  /**
   * What Gaussian elimination leaves.
   *
   * @param rows an upper triangle, with the right-hand sides beside it
   * @param unknowns which unknown each of the triangle's columns stands for
   * @param swaps how many times two rows or two columns changed places
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Echelon(Quantity[][] rows, Integer[] unknowns, int swaps) {}

  Quantity[] solve(Quantity[] right) {
    Echelon echelon = eliminate(right);
    Quantity[] solution = new Quantity[right.length];
    for (int col = 0; col * n < right.length; col++) {
      for (int k = n - 1; k >= 0; k--) {
        Quantity[] row = echelon.rows[k];
        Quantity rest = row[n + col];
        for (int j = k + 1; j < n; j++) {
          rest = math.minus(rest, math.times(row[j], solution[echelon.unknowns[j] + col * n]));
        }
        solution[echelon.unknowns[k] + col * n] = divide(rest, row[k]);
      }
    }
    return solution;
  }

  /** Nothing is divided by the last pivot, so the slopes are right one short of full rank too. */
  Quantity determinant(boolean logarithm) {
    Echelon echelon = eliminate(new Quantity[0]);
    double sign = echelon.swaps % 2 == 0 ? 1 : -1;
    Quantity total = logarithm ? ABSENT : math.of(sign);
    for (int k = 0; k < n; k++) {
      Quantity pivot = echelon.rows[k][k];
      sign *= Math.signum(math.number(pivot));
      total =
          logarithm
              ? math.plus(total, math.apply(ScalarOp.LOG, math.apply(ScalarOp.ABS, pivot)))
              : math.times(total, pivot);
    }
    if (n > 0 && isNearlySingular(echelon)) {
      math.calculator().excuseNaN();
    }
    return logarithm && !(sign > 0) ? math.calculator().open() : total;
  }

  /** Where the language lets higher derivatives of a large determinant be NaN, with a margin. */
  private boolean isNearlySingular(Echelon echelon) {
    double ratio = math.number(echelon.rows[n - 1][n - 1]) / math.number(echelon.rows[0][0]);
    return !(Math.abs(ratio) > Math.cbrt(math.dtype().ulp(1)));
  }

  /** The lower Cholesky factor, from the upper triangle, if every pivot is positive. */
  Optional<Quantity[]> cholesky() {
    Quantity[] factor = new Quantity[n * n];
    Arrays.fill(factor, ABSENT);
    for (int col = 0; col < n; col++) {
      for (int row = col; row < n; row++) {
        Quantity rest = entries[col + row * n];
        for (int k = 0; k < col; k++) {
          rest = math.minus(rest, math.times(factor[row + k * n], factor[col + k * n]));
        }
        if (row == col && !(math.number(rest) > 0)) {
          return Optional.empty();
        }
        factor[row + col * n] =
            row == col ? math.apply(ScalarOp.SQRT, rest) : math.over(rest, factor[col + col * n]);
      }
    }
    return Optional.of(factor);
  }

  /** Each pivot is the largest entry that is left, in any row and column. */
  private Echelon eliminate(Quantity[] right) {
    Quantity[][] rows = new Quantity[n][n + (n == 0 ? 0 : right.length / n)];
    for (int at = 0; at < entries.length + right.length; at++) {
      rows[at % n][at / n] = at < entries.length ? entries[at] : right[at - entries.length];
    }
    Integer[] unknowns = IntStream.range(0, n).boxed().toArray(Integer[]::new);
    int swaps = 0;
    for (int k = 0; k < n; k++) {
      int pivot = largest(rows, k);
      swaps += swap(rows, k, pivot % n) + swap(unknowns, k, pivot / n);
      for (Quantity[] row : rows) {
        swap(row, k, pivot / n);
      }
      for (int i = k + 1; i < n; i++) {
        Quantity multiple = rows[i][k] == ABSENT ? ABSENT : divide(rows[i][k], rows[k][k]);
        for (int j = k + 1; j < rows[i].length; j++) {
          rows[i][j] = math.minus(rows[i][j], math.times(multiple, rows[k][j]));
        }
      }
    }
    return new Echelon(rows, unknowns, swaps);
  }

  private int largest(Quantity[][] rows, int from) {
    int best = from + from * n;
    for (int col = from; col < n; col++) {
      for (int row = from; row < n; row++) {
        if (Math.abs(math.number(rows[row][col]))
            > Math.abs(math.number(rows[best % n][best / n]))) {
          best = row + col * n;
        }
      }
    }
    return best;
  }

  private Quantity divide(Quantity x, Quantity pivot) {
    return math.number(pivot) == 0 ? math.calculator().open() : math.over(x, pivot);
  }

  private static int swap(Object[] items, int i, int j) {
    Collections.swap(Arrays.asList(items), i, j);
    return i == j ? 0 : 1;
  }
}
