package dev.loopless.reference;

import static dev.loopless.reference.Quantity.Special.ABSENT;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.SQRT;

import dev.loopless.matrix.Problem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Factorizations by their plainest methods, with the slopes carried through every step. A vector
 * that is not unique, and a slope that does not exist, are left open.
 */
final class TextbookFactors {
  private static final int MOST_SWEEPS = 30;

  /** Values within so many rounding errors of the largest, for each row, count as repeated. */
  private static final int TIE_ULPS = 16;

  /** {@code left * Diagonal(values) * right'}, where the values are a column. */
  private record Spectrum(DualMatrix left, DualMatrix values, DualMatrix right) {}

  private TextbookFactors() {}

  /** {@code [Q; R]}. */
  static DualMatrix qr(DualMatrix a) {
    DualArithmetic math = a.math();
    int m = a.rows();
    int n = a.cols();
    // Reflecting the identity along with the matrix leaves Q' beside R.
    DualMatrix work = a.beside(a.identity(m));
    for (int k = 0; k < n; k++) {
      DualMatrix x = work.block(k, k, m - k, 1);
      boolean clearAlready = x.block(1, 0, m - k - 1, 1).largest() == 0;
      DualMatrix normal = x.over(x.largest());
      Quantity length = math.apply(SQRT, normal.transposed().times(normal).get(0, 0));
      Quantity signed = math.times(length, math.of(Math.copySign(1, x.number(0, 0))));
      normal.set(0, 0, math.plus(normal.get(0, 0), signed));
      Quantity weight = math.over(math.of(1), math.times(signed, normal.get(0, 0)));
      DualMatrix rest = work.block(k, 0, m - k, n + m);
      rest = rest.minus(normal.times(normal.transposed().times(rest).scaled(weight)));
      for (int col = 0; clearAlready && col < n + m; col++) {
        rest.set(0, col, math.apply(NEG, rest.get(0, col))); // LAPACK would not reflect at all.
      }
      work = work.block(0, 0, k, n + m).onTopOf(rest);
    }
    DualMatrix done = work;
    return done.block(0, n, n, m)
        .transposed()
        .onTopOf(a.table(n, n, (row, col) -> row > col ? ABSENT : done.get(row, col)));
  }

  /** {@code [L\U p]}. */
  static DualMatrix lu(DualMatrix a) {
    DualArithmetic math = a.math();
    DualMatrix work = a.beside(a.table(a.rows(), 1, (row, col) -> math.of(row + 1)));
    for (int k = 0; k < Math.min(a.rows() - 1, a.cols()); k++) {
      int best = k;
      for (int row = k; row < a.rows(); row++) {
        best = Math.abs(work.number(row, k)) > Math.abs(work.number(best, k)) ? row : best;
      }
      for (int col = 0; col < work.cols(); col++) {
        Quantity moved = work.get(k, col);
        work.set(k, col, work.get(best, col));
        work.set(best, col, moved);
      }
      for (int row = k + 1; row < a.rows(); row++) {
        work.set(row, k, math.openUnlessFinite(math.over(work.get(row, k), work.get(k, k))));
        for (int col = k + 1; col < a.cols(); col++) {
          Quantity taken = math.times(work.get(row, k), work.get(k, col));
          work.set(row, col, math.minus(work.get(row, col), taken));
        }
      }
    }
    return work;
  }

  static DualMatrix fit(DualMatrix a, DualMatrix sides) {
    boolean wide = a.rows() < a.cols();
    DualMatrix factors = qr(wide ? a.transposed() : a);
    int n = factors.cols();
    DualMatrix q = factors.block(0, 0, factors.rows() - n, n);
    DualMatrix r = factors.block(q.rows(), 0, n, n);
    return wide ? q.times(r.transposed().solve(sides)) : r.solve(q.transposed().times(sides));
  }

  static DualMatrix shortestFit(DualMatrix a, DualMatrix sides, double absolute, double relative) {
    DualArithmetic math = a.math();
    Spectrum found = singular(a.map(Quantity::bare));
    DualMatrix values = found.values;
    double cutoff = Math.max(absolute, relative * values.largest());
    int rank =
        (int) IntStream.range(0, values.rows()).filter(i -> values.number(i, 0) > cutoff).count();
    if (rank == values.rows()) {
      return fit(a, sides);
    }
    DualMatrix weights =
        a.table(rank, a.rows(), (i, row) -> math.over(found.left.get(row, i), values.get(i, 0)));
    DualMatrix shortest = found.right.block(0, 0, a.cols(), rank).times(weights).times(sides);
    return a.depth() > 0 ? shortest.open() : shortest;
  }

  /** {@code [V λ]}. */
  static DualMatrix eigen(DualMatrix a) {
    Spectrum unique = unique(jacobi(a.mean(a.transposed())), false);
    return unique.right.beside(unique.values);
  }

  /** {@code [U; σ'; V]}. */
  static DualMatrix svd(DualMatrix a) {
    Spectrum unique = unique(singular(a), true);
    return unique.left.onTopOf(unique.values.transposed()).onTopOf(unique.right);
  }

  /** The upper half of the eigenpairs of {@code [0 A; A' 0]} are σ and {@code [u; v] / √2}. */
  private static Spectrum singular(DualMatrix a) {
    int m = a.rows();
    int n = a.cols();
    int last = m + n - 1;
    int k = Math.min(m, n);
    Spectrum both =
        jacobi(
            a.table(
                m + n,
                m + n,
                (i, j) -> (i < m) == (j < m) ? ABSENT : a.get(Math.min(i, j), Math.max(i, j) - m)));
    DualMatrix vectors =
        a.table(m + n, k, (row, col) -> both.right.get(row, last - col)).scaled(Math.sqrt(2));
    return new Spectrum(
        vectors.block(0, 0, m, k),
        a.table(k, 1, (row, col) -> both.values.get(last - row, 0)),
        vectors.block(m, 0, n, k));
  }

  /** Gives each pair of vectors its agreed sign, or leaves it open if its value is repeated. */
  private static Spectrum unique(Spectrum found, boolean zeroRepeats) {
    DualMatrix values = found.values.map(x -> x);
    DualArithmetic math = values.math();
    int n = values.rows();
    double resolution = TIE_ULPS * found.left.rows() * values.epsilon() * values.largest();
    DualMatrix signs = values.identity(n);
    for (int i = 0; i < n; i++) {
      boolean repeated = zeroRepeats && values.number(i, 0) <= resolution;
      double sum = 0;
      for (int j = 0; j < n; j++) {
        repeated |= j != i && Math.abs(values.number(i, 0) - values.number(j, 0)) <= resolution;
        sum += Problem.signWeight(j) * found.right.number(j, i);
      }
      signs.set(i, i, repeated ? math.calculator().open() : math.of(Math.copySign(1, sum)));
      values.set(i, 0, repeated ? withOpenSlopes(values.get(i, 0)) : values.get(i, 0));
    }
    return new Spectrum(found.left.times(signs), values, found.right.times(signs));
  }

  private static Quantity withOpenSlopes(Quantity x) {
    if (!(x instanceof Quantity.Dual dual)) {
      return x;
    }
    Quantity[] slopes = new Quantity[dual.slopes().length];
    Arrays.fill(slopes, Quantity.Special.OPEN);
    return new Quantity.Dual(dual.depth(), withOpenSlopes(dual.value()), slopes);
  }

  /** Cyclic Jacobi. Once the values have settled, each further sweep settles an order of slopes. */
  private static Spectrum jacobi(DualMatrix symmetric) {
    int n = symmetric.rows();
    double unit = symmetric.largest() > 0 ? symmetric.largest() : 1;
    DualMatrix a = symmetric.over(unit);
    DualMatrix vectors = a.identity(n);
    for (int sweep = 0, quiet = 0; sweep < MOST_SWEEPS && quiet <= 2 * a.depth(); sweep++) {
      quiet++;
      for (int q = 1; q < n; q++) {
        for (int p = 0; p < q; p++) {
          double scale = Math.sqrt(Math.abs(a.number(p, p) * a.number(q, q))) + a.epsilon();
          quiet = Math.abs(a.number(p, q)) > 8 * a.epsilon() * scale ? 0 : quiet;
          rotate(a, vectors, p, q);
        }
      }
    }
    List<Integer> order =
        IntStream.range(0, n)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> a.number(i, i)))
            .toList();
    DualMatrix sorted = a.table(n, n, (row, col) -> vectors.get(row, order.get(col)));
    return new Spectrum(
        sorted, a.table(n, 1, (i, col) -> a.get(order.get(i), order.get(i))).scaled(unit), sorted);
  }

  private static void rotate(DualMatrix a, DualMatrix vectors, int p, int q) {
    DualArithmetic math = a.math();
    Quantity gap = math.minus(a.get(q, q), a.get(p, p));
    Quantity twice = math.plus(a.get(p, q), a.get(p, q));
    double noise = 4 * a.epsilon() * (Math.abs(a.number(p, p)) + a.epsilon());
    if (twice == ABSENT || Math.hypot(math.number(gap), math.number(twice)) <= noise) {
      return;
    }
    Quantity sign = math.of(Math.copySign(1, math.number(gap)));
    Quantity tan =
        math.over(twice, math.plus(gap, math.times(sign, math.apply(HYPOT, gap, twice))));
    Quantity cos = math.over(math.of(1), math.apply(HYPOT, tan, math.of(1)));
    Quantity sin = math.times(tan, cos);
    Quantity shift = math.times(tan, a.get(p, q));
    Quantity first = math.minus(a.get(p, p), shift);
    Quantity second = math.plus(a.get(q, q), shift);
    for (DualMatrix turned : List.of(a, vectors)) {
      for (int row = 0; row < a.rows(); row++) {
        Quantity x = turned.get(row, p);
        Quantity y = turned.get(row, q);
        turned.set(row, p, math.minus(math.times(cos, x), math.times(sin, y)));
        turned.set(row, q, math.plus(math.times(sin, x), math.times(cos, y)));
      }
    }
    for (int col = 0; col < a.rows(); col++) {
      a.set(p, col, a.get(col, p));
      a.set(q, col, a.get(col, q));
    }
    a.set(p, p, first);
    a.set(q, q, second);
    a.set(p, q, ABSENT);
    a.set(q, p, ABSENT);
  }
}
