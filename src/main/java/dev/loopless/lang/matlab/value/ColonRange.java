package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.ROUND;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.OpenRange;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code first:step:last}, before it is made into a row. Each is one number. */
public record ColonRange(Matrix first, Matrix step, Matrix last, NumberClass type) {
  /** The IR holds constants in the program's float type, which may be single. */
  private static final double SLACK = 1e-5;

  /** Of two or three operands. As in MATLAB, an array stands for its first element. */
  public static ColonRange of(MatlabContext in, List<Datum> operands) {
    Algebra algebra = in.algebra;
    List<Numbers> bounds =
        operands.stream().map(each -> in.numbers(each, "the bound of a range")).toList();
    boolean isText =
        bounds.get(0).type() == NumberClass.CHAR
            && bounds.get(bounds.size() - 1).type() == NumberClass.CHAR;
    NumberClass type = isText ? NumberClass.CHAR : NumberClass.ofArithmetic(in, bounds);
    if (bounds.stream().anyMatch(bound -> bound.dims().isEmpty())) {
      return new ColonRange(algebra.real(1), algebra.real(1), algebra.real(0), type);
    }
    List<Matrix> numbers =
        bounds.stream().map(bound -> algebra.plain(algebra.floats(bound.data().entry(0)))).toList();
    return new ColonRange(
        numbers.get(0),
        numbers.size() == 3 ? numbers.get(1) : algebra.real(1),
        numbers.get(numbers.size() - 1),
        type);
  }

  public List<Matrix> bounds() {
    return List.of(first, step, last);
  }

  /**
   * How many elements it has, if compile time knows its bounds. One that misses the last by
   * rounding alone counts.
   */
  public OptionalLong count(Algebra algebra) {
    if (bounds().stream().anyMatch(bound -> algebra.known(bound) == null)) {
      return OptionalLong.empty();
    }
    double from = number(algebra, first);
    double by = number(algebra, step);
    double to = number(algebra, last);
    if (Double.isNaN(from + by + to) && !Double.isInfinite(to)) {
      throw algebra.error("a range with a NaN or an infinite start is not supported");
    }
    if (by == 0 || (by > 0 ? to < from : from < to)) {
      return OptionalLong.of(0);
    }
    double steps = Math.floor((to - from) / by);
    if (from % 1 != 0 || by % 1 != 0) {
      steps = Math.rint((to - from) / by);
      steps -= Math.signum(by) * (from + steps * by - to) > tolerance(from, to) ? 1 : 0;
    }
    return OptionalLong.of((long) Math.min(steps + 1, 0x1p62));
  }

  private double tolerance(double from, double to) {
    return 2
        * (type == NumberClass.SINGLE ? Math.ulp(1f) : Math.ulp(1.0))
        * Math.max(Math.abs(from), Math.abs(to));
  }

  private static double number(Algebra algebra, Matrix known) {
    return Objects.requireNonNull(algebra.known(known)).number(0);
  }

  /** The element after so many steps, as a {@code for} loop computes it. */
  public Numbers after(MatlabContext in, Matrix steps) {
    Algebra algebra = in.algebra;
    return Casts.of(
        in,
        algebra.map(ADD, first, algebra.map(MUL, algebra.floats(steps), step)),
        Dims.of(steps.shape()),
        type);
  }

  /**
   * The row of two or three operands, with an alternative for each length if there are only a few.
   */
  public static Datum row(MatlabContext in, List<Datum> operands) {
    ColonRange range = of(in, operands);
    return range.count(in.algebra).isPresent() || range.constantRatio().isPresent()
        ? range.row(in)
        : in.splitAll(
                operands.stream().map(each -> FewCounts.of(in, each)).toList(),
                plain -> List.of(Casts.to(in, of(in, plain).row(in), range.type)))
            .get(0);
  }

  /** How many steps lead from the first to the last, if that seems to be the same in every call. */
  private OptionalDouble constantRatio() {
    double[] ratios =
        Stream.of(new Probe(1), new Probe(2))
            .mapToDouble(probe -> (probe.of(last) - probe.of(first)) / probe.of(step))
            .toArray();
    return Math.abs(ratios[0] - ratios[1]) < SLACK
        ? OptionalDouble.of(ratios[0])
        : OptionalDouble.empty();
  }

  private Numbers row(MatlabContext in) {
    Algebra algebra = in.algebra;
    long count = count(algebra).orElseGet(() -> constantLength(in));
    Dims dims = Dims.of(algebra.shape(1, count));
    if (!first.isConstant() || !step.isConstant() || !last.isConstant()) {
      return after(in, Numbers.of(algebra, dims, at -> at).data());
    }
    // MATLAB counts the second half back from the end, so that a range is symmetric.
    double from = number(algebra, first);
    double by = number(algebra, step);
    double to = number(algebra, last);
    int steps = dims.count() - 1;
    double end = Math.abs(from + steps * by - to) < tolerance(from, to) ? to : from + steps * by;
    return Casts.to(
        in,
        Numbers.of(
            algebra,
            dims,
            at ->
                2 * at < steps || at == 0
                    ? from + at * by
                    : 2 * at == steps ? (from + end) / 2 : end - (steps - at) * by),
        type);
  }

  /**
   * That of a range such as {@code 3*k-2:3*k} or {@code 0:L/4:L}. The kernel fails if it is
   * another, as where L is 0.
   */
  private long constantLength(MatlabContext in) {
    Algebra algebra = in.algebra;
    double ratio =
        constantRatio()
            .orElseThrow(
                () ->
                    in.refusal(
                        "the length of a range must be known at compile time, except directly in a for loop",
                        bounds()));
    long steps = (long) Math.max(-1, Math.floor(ratio + SLACK));
    // A long step can hide from the probes that the length varies.
    if (!step.isConstant()
        || Math.abs(number(algebra, step)) != 1
        || bounds().stream().anyMatch(bound -> WholeIndex.plainly(algebra, bound) == null)) {
      algebra.failIf(
          algebra.map(NOT, algebra.map(CMPEQ, steps(algebra), algebra.real((double) steps))),
          "this range does not have " + (steps + 1) + " elements");
    }
    return steps + 1;
  }

  /** Its elements as integers, if they are plainly whole. Else null. */
  public @Nullable OpenRange ofIntegers(MatlabContext in) {
    Algebra algebra = in.algebra;
    Matrix from = WholeIndex.plainly(algebra, first);
    Matrix by = algebra.narrow(step, DType.I64);
    if (from == null || by == null) {
      return null;
    }
    Matrix to = WholeIndex.plainly(algebra, last);
    return new OpenRange(
        from,
        by,
        to != null
            ? to
            : WholeIndex.of(algebra, algebra.map(by.cell(0).bits() > 0 ? FLOOR : CEIL, last)),
        in.place());
  }

  /** The counts of steps that lead to its elements. */
  public OpenRange ofSteps(MatlabContext in) {
    return new OpenRange(
        Matrix.integer(0),
        Matrix.integer(1),
        in.algebra.wholeNumbers().rounded(steps(in.algebra)),
        in.place());
  }

  /** One less than its length, by the rule of {@link #count}. */
  private Matrix steps(Algebra algebra) {
    Formula from = new Formula(algebra, first);
    Formula by = from.of(step);
    Formula to = from.of(last);
    Formula ratio = to.minus(from).over(by);
    Formula nearest = ratio.apply(ROUND);
    Formula excess =
        from.plus(nearest.times(by)).minus(to).times(from.of(ScalarMath.sign(algebra, step)));
    Formula tolerance = from.abs().apply(MAX, to.abs()).times(2 * ScalarMath.epsilon(algebra));
    return by.is(0)
        .or(ratio.below(0))
        .choose(from.of(-1), nearest.minus(tolerance.below(excess).floats()))
        .matrix();
  }
}
