package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.CMPEQ;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.Interval;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A count of run time that can only be one of a few, such as {@code sum(mask)} or a counter that an
 * {@code if} raises. Where a size is needed, each is an alternative.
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
    List<Matrix> entries =
        IntStream.range(0, numbers.dims().count()).mapToObj(numbers.data()::entry).toList();
    List<Matrix> open = entries.stream().filter(entry -> algebra.known(entry) == null).toList();
    Matrix count =
        open.stream().map(entry -> entry.cell(0)).distinct().count() == 1
            ? WholeIndex.plainly(algebra, open.get(0))
            : null;
    Interval range =
        count == null ? null : algebra.ranges().of(count, algebra.checks().facts()).get(0);
    if (count == null
        || range == null
        || range.max() < range.min()
        || (double) range.max() - (double) range.min() >= Alternatives.MOST) {
      return value;
    }
    return Alternatives.of(
        LongStream.rangeClosed(range.min(), range.max())
            .mapToObj(
                each ->
                    new Alternatives.Case(
                        algebra.map(CMPEQ, count, Matrix.integer(each)),
                        Numbers.of(
                            algebra,
                            numbers.dims(),
                            at -> {
                              Values known = algebra.known(entries.get(at));
                              return known == null ? (double) each : known.number(0);
                            })))
            .toList());
  }
}
