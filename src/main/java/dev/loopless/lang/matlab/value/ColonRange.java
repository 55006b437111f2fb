package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Distance;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.OpenRange;
import dev.loopless.front.value.Value;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** {@code first:step:last}, before it is made into a row. Each is one number. */
public record ColonRange(Matrix first, Matrix step, Matrix last, NumberClass type) {
  /** The most elements of a range that has a known length but starts where run time says. */
  private static final int LONGEST_SLICE = 64;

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

  /** All of its elements. */
  public Numbers row(MatlabContext in) {
    Algebra algebra = in.algebra;
    long count = count(algebra).orElseGet(() -> lengthOfSlice(in));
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

  /** That of a range such as {@code 3*k-2:3*k}. */
  private long lengthOfSlice(MatlabContext in) {
    Algebra algebra = in.algebra;
    Matrix whole = algebra.narrow(step, DType.I64);
    long by = whole == null ? 0 : whole.cell(0).bits();
    OptionalLong distance =
        by == 0
            ? OptionalLong.empty()
            : Distance.between(
                algebra,
                WholeIndex.termByTerm(algebra, first),
                WholeIndex.termByTerm(algebra, last));
    long count =
        distance.isEmpty()
            ? Long.MAX_VALUE
            : Value.Range.between(0, by, distance.getAsLong()).count();
    if (count > LONGEST_SLICE) {
      throw in.refusal(
          "the length of a range must be known at compile time, except directly in a for loop",
          bounds());
    }
    return count;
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

  /** The counts of steps that lead to its elements, by the rule of {@link #count}. */
  public OpenRange ofSteps(MatlabContext in) {
    Algebra algebra = in.algebra;
    Matrix zero = algebra.real(0);
    Matrix ratio = algebra.map(FDIV, algebra.map(SUB, last, first), step);
    Matrix nearest = algebra.map(ROUND, ratio);
    Matrix excess =
        algebra.map(
            MUL,
            ScalarMath.sign(algebra, step),
            algebra.map(SUB, algebra.map(ADD, first, algebra.map(MUL, nearest, step)), last));
    Matrix tolerance =
        algebra.map(
            MUL,
            algebra.real(2 * ScalarMath.epsilon(algebra)),
            algebra.map(MAX, algebra.map(ABS, first), algebra.map(ABS, last)));
    Matrix steps = algebra.map(SUB, nearest, algebra.floats(algebra.map(CMPLT, tolerance, excess)));
    Matrix isEmpty =
        algebra.map(OR, algebra.map(CMPEQ, step, zero), algebra.map(CMPLT, ratio, zero));
    return new OpenRange(
        Matrix.integer(0),
        Matrix.integer(1),
        algebra.wholeNumbers().rounded(algebra.map(WHERE, isEmpty, algebra.real(-1), steps)),
        in.place());
  }
}
