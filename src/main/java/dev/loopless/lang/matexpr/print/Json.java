package dev.loopless.lang.matexpr.print;

import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Shape;
import dev.loopless.source.DiagnosticException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** A value as one line of JSON. */
public final class Json {
  private Json() {}

  public static String of(Value value) {
    if (value instanceof Matrix matrix) {
      return grid(matrix.shape(), at -> number(matrix, at), true);
    } else if (value instanceof Items items) {
      return grid(items.shape(), at -> of(items.values().get(at)), false);
    } else if (value instanceof Struct struct) {
      return of(struct.fields());
    } else if (value instanceof Value.Range range) {
      if (range.count() > Graph.MAX_ENTRIES) {
        throw new DiagnosticException(
            null,
            "the range "
                + Prompt.inline(range)
                + " is past the limit of "
                + Graph.MAX_ENTRIES
                + " entries");
      }
      return grid(new Shape((int) range.count(), 1), at -> Long.toString(range.get(at)), true);
    } else if (value == Value.Singleton.NOTHING) {
      return "null";
    }
    String text = value instanceof Value.Word word ? word.text() : Prompt.inline(value);
    return "\"" + StringEscapeUtils.escapeJson(text) + "\"";
  }

  private static String number(Matrix matrix, int at) {
    String text = Numerals.of(matrix, at);
    return Double.isFinite(matrix.dtype().decode(matrix.cell(at).bits()))
        ? text
        : "\"" + text + "\"";
  }

  private static String grid(Shape shape, IntFunction<String> entry, boolean unwrapsOne) {
    if (shape.isScalar() && unwrapsOne) {
      return entry.apply(0);
    }
    return array(
        shape.rows(),
        row ->
            shape.cols() == 1
                ? entry.apply(row)
                : array(shape.cols(), col -> entry.apply(shape.entry(row, col))));
  }

  private static String array(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", ", "[", "]"));
  }
}
