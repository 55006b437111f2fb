package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.CMPEQ;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.scalar.Interval;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts of run time that can only be one of a few, such as {@code sum(mask)}, a counter that an
 * {@code if} raises, or the size of {@link Alternatives}. Where a size is needed, each is an
 * alternative.
 */
public final class FewCounts {
  private FewCounts() {}

  /** The {@link Alternatives} of known numbers that a value can be, or else the value itself. */
  public static Datum of(MatlabContext in, Datum value) {
    if (!Indexing.isRunTime(in, value)) {
      return value;
    }
    Algebra algebra = in.algebra;
    Numbers numbers = (Numbers) value;
    Matrix data = numbers.data();
    List<Alternatives.Case> cases =
        List.of(
            new Alternatives.Case(Matrix.bool(true), numbers.with(algebra.plain(numbers.data()))));
    for (int at = 0; at < data.size(); at++) {
      if (algebra.known(data.entry(at)) != null) {
        continue;
      }
      Matrix count = WholeIndex.plainly(algebra, data.entry(at));
      if (count == null) {
        return value;
      }
      Interval range = algebra.ranges().of(count, algebra.checks().facts()).get(0);
      if (range.max() < range.min()
          || (double) range.max() - (double) range.min() >= Alternatives.MOST) {
        return value;
      }
      cases = narrowed(in, cases, at, count, range);
      if (cases.isEmpty() || cases.size() > Alternatives.MOST) {
        return value;
      }
    }
    return Alternatives.of(cases);
  }

  /** Some cases, each with every value that one of its elements can have in it. */
  private static List<Alternatives.Case> narrowed(
      MatlabContext in, List<Alternatives.Case> cases, int element, Matrix count, Interval range) {
    Algebra algebra = in.algebra;
    Possibility given = new Possibility(algebra, algebra.checks().facts());
    List<Alternatives.Case> narrowed = new ArrayList<>();
    for (Alternatives.Case wide : cases) {
      Numbers numbers = (Numbers) wide.value();
      for (long each = range.min(); each <= range.max(); each++) {
        Matrix condition =
            Alternatives.both(
                algebra, wide.condition(), algebra.map(CMPEQ, count, Matrix.integer(each)));
        if (given.allows(condition)) {
          Cell known =
              Casts.of(in, Matrix.integer(each), Dims.SCALAR, numbers.type()).data().cell(0);
          narrowed.add(
              new Alternatives.Case(condition, numbers.with(numbers.data().with(element, known))));
        }
      }
    }
    return narrowed;
  }
}
