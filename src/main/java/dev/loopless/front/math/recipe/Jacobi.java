package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.matrix.Pattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes a square matrix diagonal by plane rotations from both sides. One step turns half of the
 * indices against the other half, all at once, and then moves them on as in a round-robin
 * tournament. So the loop's body is one step, and every pair meets once in a sweep of n steps.
 */
final class Jacobi {
  /** Convergence is quadratic, and takes about 7 sweeps at 12×12. */
  private static final int MOST_SWEEPS = 30;

  /** For each pair {@code p, q}: {@code p} becomes {@code cos p - sin q}, and q alike. */
  private record Rotations(Mat cos, Mat sin) {
    Mat ofRows(Mat matrix) {
      int pairs = cos.rows();
      Mat p = matrix.top(pairs);
      Mat q = matrix.rowsFrom(pairs).top(pairs);
      return matrix.replacing(
          0, 0, cos.scaled(p).minus(sin.scaled(q)).onTopOf(sin.scaled(p).plus(cos.scaled(q))));
    }

    Mat ofColumns(Mat matrix) {
      int pairs = cos.rows();
      Mat p = matrix.left(pairs);
      Mat q = matrix.colsFrom(pairs).left(pairs);
      Mat c = cos.transposed();
      Mat s = sin.transposed();
      return matrix.replacing(
          0, 0, c.scaled(p).minus(s.scaled(q)).beside(s.scaled(p).plus(c.scaled(q))));
    }

    Rotations then(Rotations other) {
      return new Rotations(
          cos.scaled(other.cos).minus(sin.scaled(other.sin)),
          sin.scaled(other.cos).plus(cos.scaled(other.sin)));
    }
  }

  private final boolean symmetric;
  private final int n;
  private final int pairs;
  private final double epsilon;

  /** The mean magnitude of the entries. Angles are found in this unit, where squares are safe. */
  private final Mat size;

  private Jacobi(Mat block, boolean symmetric) {
    this.symmetric = symmetric;
    n = block.rows();
    pairs = n / 2;
    epsilon = block.epsilon();
    size = block.abs().scaled(1.0 / (n * n)).sum().plus(16 * block.leastNormal() / epsilon);
  }

  static Diagonalized ofSymmetric(Mat square) {
    return byBlocks(square, true);
  }

  static Diagonalized ofGeneral(Mat square) {
    Diagonalized signed = byBlocks(square, false);
    Mat values = signed.values();
    Mat signs = values.signs().plus(values.nanUnlessFinite());
    return new Diagonalized(
        signed.left().scaled(signs.transposed()),
        values.abs(),
        signed.right(),
        /* ordered= */ false);
  }

  /** Indices that no entry couples are treated apart, and one that stands alone needs no work. */
  private static Diagonalized byBlocks(Mat square, boolean symmetric) {
    int n = square.rows();
    Pattern coupled = square.plus(square.transposed()).expr().pattern().inverse();
    List<List<Integer>> blocks =
        IntStream.range(0, n)
            .mapToObj(i -> IntStream.range(0, n).filter(j -> coupled.has(i, j)).boxed().toList())
            .toList();
    Map<List<Integer>, Diagonalized> solved = new HashMap<>();
    for (List<Integer> indices : blocks.stream().distinct().toList()) {
      int count = indices.size();
      Mat block = square.arrange(count, count, (i, j) -> square.at(indices.get(i), indices.get(j)));
      solved.put(indices, new Jacobi(block, symmetric).run(block));
    }
    List<Diagonalized> owners = blocks.stream().map(solved::get).toList();
    int[] place = IntStream.range(0, n).map(i -> blocks.get(i).indexOf(i)).toArray();
    Function<Function<Diagonalized, Mat>, Mat> joined =
        side ->
            square.arrange(
                n,
                n,
                (i, j) ->
                    coupled.has(i, j) ? side.apply(owners.get(i)).at(place[i], place[j]) : null);
    return new Diagonalized(
        joined.apply(Diagonalized::left),
        square.arrange(n, 1, (i, j) -> owners.get(i).values().at(place[i], 0)),
        joined.apply(Diagonalized::right),
        /* ordered= */ false);
  }

  /** The state is the matrix, the right vectors and, unless they are the same, the left ones. */
  private Diagonalized run(Mat block) {
    Mat identity = block.identity(n);
    if (n == 1) {
      return new Diagonalized(identity, block, identity, /* ordered= */ true);
    }
    List<Mat> start = symmetric ? List.of(block, identity) : List.of(block, identity, identity);
    List<Mat> end =
        n == 2
            ? step(start)
            : Iteration.run(
                symmetric ? "eigen_step" : "svd_step",
                MOST_SWEEPS * n,
                start,
                state -> tolerance(state.get(0)).below(remainder(state.get(0))),
                this::step);
    Mat last = end.get(0);
    Mat values = last.diagonal().plus(size.nanUnlessFinite());
    return new Diagonalized(
        end.get(end.size() - 1),
        n == 2 ? values : values.nanUnless(remainder(last).atMost(tolerance(last))),
        end.get(1),
        /* ordered= */ false);
  }

  private Mat remainder(Mat a) {
    return a.only((row, col) -> symmetric ? row < col : row != col).abs().sum();
  }

  /** Going by the smallest value keeps its digits, where the rows are on different scales. */
  private Mat tolerance(Mat a) {
    Mat smallest = a.diagonal().abs().fold(Mat::lesser);
    return smallest.scaled(epsilon).plus(size.scaled(epsilon * epsilon));
  }

  private List<Mat> step(List<Mat> state) {
    Mat a = symmetric ? state.get(0).mirrored() : state.get(0);
    Mat pp = a.diagonal().top(pairs);
    Mat qq = a.diagonal().rowsFrom(pairs).top(pairs);
    Mat pq = a.block(0, pairs, pairs, pairs).diagonal();
    if (symmetric) {
      Angles angles = halfAngle(qq.minus(pp), 2, pq, pp);
      Rotations turn = angles.rotations;
      Mat shift = angles.tan.scaled(pq);
      Mat values = pp.minus(shift).onTopOf(qq.plus(shift));
      Mat turned = turn.ofColumns(turn.ofRows(a));
      Mat exact =
          a.arrange(n, n, (i, j) -> i == j && i < 2 * pairs ? values.at(i, 0) : turned.at(i, j));
      return List.of(movedOn(exact.mirrored()), columnsMovedOn(turn.ofColumns(state.get(1))));
    }
    // A 2×2 block is a scaled rotation plus a scaled reflection, and each gives one angle.
    Mat qp = a.block(pairs, 0, pairs, pairs).diagonal();
    Rotations both =
        halfAngle(
                qq.minus(pp).onTopOf(qq.plus(pp)),
                1,
                qp.plus(pq).onTopOf(qp.minus(pq)),
                pp.onTopOf(pp))
            .rotations();
    Rotations common = new Rotations(both.cos.top(pairs), both.sin.top(pairs));
    Rotations apart = new Rotations(both.cos.rowsFrom(pairs), both.sin.rowsFrom(pairs));
    Rotations left = common.then(new Rotations(apart.cos, apart.sin.negated()));
    Rotations right = common.then(apart);
    return List.of(
        movedOn(right.ofColumns(left.ofRows(a))),
        columnsMovedOn(right.ofColumns(state.get(1))),
        columnsMovedOn(left.ofColumns(state.get(2))));
  }

  /** Rotations, with their tangents. */
  private record Angles(Rotations rotations, Mat tan) {}

  /**
   * Half of {@code atan(multiple * y / x)}. One rounding error of the diagonal is added to {@code
   * x}, so that noise between equal values causes no large turn, and 0 / 0 none at all.
   *
   * <p>Every step waits for this, so each {@code 1 / √z} is written {@code √z * (1 / z)}, whose
   * root and division run side by side.
   */
  private Angles halfAngle(Mat x, int multiple, Mat y, Mat diagonal) {
    Mat unit = size.reciprocal();
    Mat guard = diagonal.abs().scaled(unit).scaled(epsilon).plus(epsilon * epsilon);
    Mat run = x.abs().scaled(unit).plus(guard);
    Mat rise = y.scaled(unit.scaled(multiple));
    Mat square = run.scaled(run).plus(rise.scaled(rise));
    Mat half = x.number(0.5).over(square);
    Mat radius = square.map(SQRT);
    Mat cosSquared = run.scaled(half).scaled(radius).plus(0.5);
    Mat sinCos = rise.scaled(x.signs()).scaled(half).scaled(radius);
    Mat cos = cosSquared.map(SQRT);
    Mat tan = sinCos.over(cosSquared);
    return new Angles(new Rotations(cos, tan.scaled(cos)), tan);
  }

  /** The matrix for the next step, without the entries that this one has cleared. */
  private Mat movedOn(Mat a) {
    Mat cleared = a.only((i, j) -> Math.abs(i - j) != pairs || Math.max(i, j) >= 2 * pairs);
    return a.arrange(n, n, (i, j) -> cleared.at(previous(i), previous(j)));
  }

  private Mat columnsMovedOn(Mat vectors) {
    return vectors.arrange(n, n, (i, j) -> vectors.at(i, previous(j)));
  }

  /**
   * Whose place an index takes. The indices sit in a ring, along the first half and back along the
   * second. If their number is odd the last one closes the ring, and if not the first stays put.
   */
  private int previous(int index) {
    boolean odd = n % 2 == 1;
    if (n == 2 || (index == 0 && !odd)) {
      return index;
    } else if (index == (odd ? 0 : 1)) {
      return odd ? n - 1 : pairs;
    } else if (index < pairs) {
      return index - 1;
    }
    return index == 2 * pairs ? pairs : index == 2 * pairs - 1 ? pairs - 1 : index + 1;
  }
}
