package dev.loopless.front.math.recipe;

import static dev.loopless.scalar.ScalarOp.SQRT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The eigenvalues and singular values of a 3×3 matrix, with no iteration. The cubic gives only the
 * eigenvalue that lies farthest from the other two, for which it is well conditioned. One rotation
 * in the plane across that one's vector then parts the others, however close they are.
 */
final class ClosedForms {
  /** {@code A' A} magnifies errors by the ratio of the first singular value to the second. */
  private static final double MAX_LEAD = 8;

  /**
   * {@code 2 cos(acos(r) / 3)} for r from 0 to 1, as a polynomial in {@code r - 1/2}. It meets that
   * function at Chebyshev's points, and is nowhere more than a rounding error off.
   */
  private static final double[] ROOT_F64 = {
    1.8793852415718169,
    0.2632872290897997,
    -0.05145131190131312,
    0.017706479293240485,
    -0.007476648941144737,
    0.0035145228032869066,
    -0.0017652836283530596,
    0.0009275617818018313,
    -0.0005035709585580241,
    0.0002802509987310158,
    -0.00015902447057631843,
    9.159376370706412e-5,
    -5.347551044437131e-5,
    3.196534573154442e-5,
    -1.9047972156836253e-5,
    9.955217950876795e-6,
    -5.998643903108722e-6,
    6.606708100127924e-6,
    -4.055712713269442e-6
  };

  private static final double[] ROOT_F32 = {
    1.8793852415718169,
    0.2632871824932498,
    -0.05145128531437649,
    0.01770894904597642,
    -0.007478057885053252,
    0.003479552454247092,
    -0.0017453430533532826,
    0.0011068801346268955,
    -0.0006057084029017254
  };

  /** The root mean square of the eigenvalues' distances from their mean, over √2. */
  private final Mat spread;

  private final Mat inRange;
  private final Mat values;
  private final Mat vectors;

  /** Ascending eigenvalues and their vectors. */
  private ClosedForms(Mat a) {
    // Differences keep their digits where the matrix is nearly a multiple of the identity.
    Mat steps = a.diagonal().minus(cycled(a.diagonal(), 1));
    Mat centred = steps.minus(cycled(steps, 2)).scaled(1.0 / 3);
    Mat across = a.arrange(3, 1, (i, j) -> a.at((i + 1) % 3, (i + 2) % 3));
    Mat variance = dot(steps, steps).scaled(1.0 / 18).plus(dot(across, across).scaled(1.0 / 3));
    inRange = variance.hasSafeSquare();
    spread = variance.map(SQRT);
    Mat overVariance = variance.reciprocal();

    // In units of the spread, the centred matrix has the characteristic polynomial x³ - 3x - 2r.
    Mat traceless = symmetric(centred, across);
    Mat determinant = dot(traceless.col(0), cross(traceless.col(1), traceless.col(2)));
    Mat slope = determinant.abs().scaled(0.5).scaled(overVariance).scaled(overVariance);
    Mat root = polynomial(a.isSingle() ? ROOT_F32 : ROOT_F64, slope.scaled(spread).plus(-0.5));
    Mat sign = determinant.signs();
    // With this sign, the eigenvalue that stands apart is the greatest.
    Mat unit = overVariance.scaled(sign).scaled(spread);
    Mat b = symmetric(centred.scaled(unit), across.scaled(unit));
    Mat axis = nullVector(symmetric(b.diagonal().minus(root), across.scaled(unit)));

    Mat first = perpendicular(axis);
    Mat second = cross(axis, first);
    Mat axisSquared = dot(axis, axis);
    Mat firstSquared = dot(first, first);
    Mat length = axisSquared.map(SQRT);
    Mat pushed = b.times(first);
    // The 2×2 block in that plane is [x y; y -x] / scale, and a multiple of the identity.
    Mat scale = axisSquared.scaled(firstSquared);
    Mat x = dot(first, pushed).scaled(axisSquared).plus(scale.scaled(0.5).scaled(root));
    Mat y = dot(second, pushed).scaled(length);
    Mat run = x.abs().plus(scale.scaled(a.epsilon() / 4));
    Mat radius = run.scaled(run).plus(y.scaled(y)).map(SQRT);

    // Up to a common factor, this is the turn to the greater of the block's own eigenvalues.
    Mat cos = run.plus(radius);
    Mat leans = x.scaled(sign).below(a.number(0));
    Mat sin = y.scaled(sign);
    Mat along = leans.choose(sin, cos);
    Mat aside = leans.choose(cos, sin);
    Mat stretched = first.scaled(length);
    Mat norm = radius.scaled(scale.scaled(2)).scaled(cos).inverseRoot();
    Mat upper = stretched.scaled(along).plus(second.scaled(aside));
    Mat lower = second.scaled(along).minus(stretched.scaled(aside));
    Mat apart = axis.scaled(length.scaled(axisSquared.reciprocal()));
    Mat isLeast = sign.below(a.number(0));
    Mat pair = lower.beside(upper).scaled(norm);
    vectors = isLeast.choose(apart.beside(pair), pair.beside(apart));

    Mat mean = a.entry(0, 0).minus(centred.top(1));
    Mat outer = root.scaled(spread.scaled(sign));
    Mat middle = outer.scaled(-0.5);
    Mat half = radius.scaled(spread.scaled(scale.reciprocal()));
    Mat close = middle.minus(half).onTopOf(middle.plus(half));
    values = isLeast.choose(outer.onTopOf(close), close.onTopOf(outer)).plus(mean);
  }

  /** The values and the vectors. A matrix that happens to be diagonal is left to stay exact. */
  static Shortcut eigen(Mat a) {
    ClosedForms found = new ClosedForms(a);
    Mat coupled = a.number(0).below(a.belowDiagonal().abs().sum());
    return new Shortcut(
        found.inRange.and(coupled).and(Spectrum.isLevel(a, found.values, found.spread)),
        List.of(found.values, found.vectors));
  }

  /** The left vectors, the values and the right vectors. */
  static Shortcut svd(Mat a) {
    Mat gram = a.transposed().times(a).mirrored();
    ClosedForms found = new ClosedForms(gram);
    Mat right = a.arrange(3, 3, (i, j) -> found.vectors.at(i, 2 - j));
    Mat images = a.times(right);
    // The last image has the fewest digits, so it only says which way its vector points.
    Mat normal = cross(images.col(0), images.col(1));
    Mat squares = images.left(2).squaredLengths();
    Mat inverses = squares.inverseRoot();
    Mat last = normal.scaled(inverses.fold(Mat::scaled));
    Mat height = dot(last, images.col(2));
    Mat lengths = squares.map(SQRT);
    Mat greatest = lengths.top(1);
    // Rounding must not put equal values out of order.
    Mat middle = lengths.row(1).lesser(greatest);
    Mat least = height.abs().lesser(middle);
    Mat holds =
        found
            .inRange
            .and(a.number(0).below(a.offDiagonal().abs().sum()))
            .and(greatest.below(middle.scaled(MAX_LEAD)))
            .and(Spectrum.isLevel(greatest, least));
    Mat left = images.left(2).scaled(inverses.transposed()).beside(last.scaled(height.signs()));
    return new Shortcut(holds, List.of(left, greatest.onTopOf(middle).onTopOf(least), right));
  }

  /**
   * For a semidefinite matrix of rank 2. Every column of its adjugate is such a vector, but any may
   * vanish, so they are added with signs that cannot cancel.
   */
  private static Mat nullVector(Mat a) {
    Mat adjugate = Adjugate.cofactors(a, /* inLanes= */ false).mirrored();
    Mat sum = adjugate.col(0);
    for (int k = 1; k < 3; k++) {
      sum = sum.plus(adjugate.col(k).scaled(sum.row(k).signs()));
    }
    return sum;
  }

  /** A vector at right angles to another, and no shorter. */
  private static Mat perpendicular(Mat v) {
    return v.top(2).signs().scaled(v.row(2)).onTopOf(v.top(2).abs().sum().negated());
  }

  /** By Estrin's scheme, whose steps hardly wait for each other. */
  private static Mat polynomial(double[] coefficients, Mat x) {
    List<Mat> parts = Arrays.stream(coefficients).mapToObj(x::number).toList();
    for (Mat power = x; parts.size() > 1; power = power.scaled(power)) {
      List<Mat> joined = new ArrayList<>();
      for (int k = 0; k < parts.size(); k += 2) {
        Mat low = parts.get(k);
        joined.add(k + 1 < parts.size() ? low.plus(parts.get(k + 1).scaled(power)) : low);
      }
      parts = joined;
    }
    return parts.get(0);
  }

  /** Entry k of {@code across} lies in neither row k nor column k. */
  private static Mat symmetric(Mat diagonal, Mat across) {
    return diagonal.arrange(3, 3, (i, j) -> i == j ? diagonal.at(i, 0) : across.at(3 - i - j, 0));
  }

  private static Mat cycled(Mat v, int by) {
    return v.arrange(3, 1, (i, j) -> v.at((i + by) % 3, 0));
  }

  private static Mat cross(Mat u, Mat v) {
    return cycled(u, 1).scaled(cycled(v, 2)).minus(cycled(u, 2).scaled(cycled(v, 1)));
  }

  private static Mat dot(Mat u, Mat v) {
    return u.transposed().times(v);
  }
}
