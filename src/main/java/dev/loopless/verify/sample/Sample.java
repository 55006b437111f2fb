package dev.loopless.verify.sample;

import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One set of arguments for a kernel, as full matrices that keep their declared structures.
 *
 * @param origin where it came from, such as "random input 3"
 * @param extreme whether it is meant only for comparisons that are exact
 * @param mostTurns after how many turns its loops count as endless
 */
public record Sample(String origin, List<Values> arguments, boolean extreme, long mostTurns) {
  public Sample(String origin, List<Values> arguments, boolean extreme) {
    this(origin, arguments, extreme, Long.MAX_VALUE);
  }

  public Sample(String origin, List<Values> arguments) {
    this(origin, arguments, false);
  }

  public Sample with(List<Values> others) {
    return new Sample(origin, others, extreme, mostTurns);
  }

  /** With every float converted. */
  public Sample in(DType floatType) {
    return with(
        arguments.stream()
            .map(values -> values.dtype().isFloat() ? values.as(floatType) : values)
            .toList());
  }

  /** Whether results on it can be compared up to rounding. */
  public boolean isOrdinary() {
    return !extreme
        && arguments.stream()
            .flatMapToDouble(
                values -> IntStream.range(0, values.shape().size()).mapToDouble(values::number))
            .allMatch(Double::isFinite);
  }

  /** A call that can be pasted into the source file. */
  public String asCallOf(String kernel) {
    return arguments.stream()
        .map(Sample::text)
        .collect(Collectors.joining(", ", kernel + "(", ")"));
  }

  private static String text(Values values) {
    Shape shape = values.shape();
    String rows =
        IntStream.range(0, shape.rows())
            .mapToObj(
                row ->
                    IntStream.range(0, shape.cols())
                        .mapToObj(col -> values.dtype().text(values.get(shape.entry(row, col))))
                        .collect(Collectors.joining(" ")))
            .collect(Collectors.joining(shape.cols() == 1 ? ", " : "; "));
    return shape.isScalar() ? rows : "[" + rows + "]";
  }
}
