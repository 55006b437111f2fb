package dev.loopless.verify.sample;

import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.FloatText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One set of arguments for a kernel, as full matrices that keep their declared structures.
 *
 * @param origin where it came from, such as "random input 3"
 * @param extreme whether it is meant only for comparisons that are exact
 */
public record Sample(String origin, List<Values> arguments, boolean extreme) {
  public Sample(String origin, List<Values> arguments) {
    this(origin, arguments, false);
  }

  public Sample with(List<Values> others) {
    return new Sample(origin, others, extreme);
  }

  /** With every float converted. */
  public Sample in(DType floatType) {
    return with(
        arguments.stream()
            .map(values -> values.dtype().isFloat() ? values.as(floatType) : values)
            .toList());
  }

  public Sample followedBy(List<Values> more) {
    return with(Stream.concat(arguments.stream(), more.stream()).toList());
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

  /** A literal with every digit. */
  public static String text(DType dtype, long value) {
    if (!dtype.isFloat()) {
      return dtype == DType.BOOL ? String.valueOf(value != 0) : String.valueOf(value);
    }
    double number = dtype.decode(value);
    if (Double.isFinite(number)) {
      return FloatText.shortest(number, dtype);
    }
    return Double.isNaN(number) ? "NaN" : number < 0 ? "-Inf" : "Inf";
  }

  private static String text(Values values) {
    Shape shape = values.shape();
    String rows =
        IntStream.range(0, shape.rows())
            .mapToObj(
                row ->
                    IntStream.range(0, shape.cols())
                        .mapToObj(col -> text(values.dtype(), values.get(shape.entry(row, col))))
                        .collect(Collectors.joining(" ")))
            .collect(Collectors.joining(shape.cols() == 1 ? ", " : "; "));
    return shape.isScalar() ? rows : "[" + rows + "]";
  }
}
