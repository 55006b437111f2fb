package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.matrix.SourceCall;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Prints the results of a call.
 *
 * @param numbers those of each array that has a port, by its path
 * @param forms the class and size of each array for which run time decides them
 */
record ResultText(Map<String, Values> numbers, Map<String, Datum> forms) {
  /** An array that has no port, on one line. */
  static String ofFixed(SourceCall.Array array) {
    return new ResultText(Map.of(), Map.of()).literal(array, 0);
  }

  /** As MATLAB reads it. */
  static String number(double number, String className) {
    return className.equals("logical")
        ? Boolean.toString(number != 0)
        : digits(DType.F64, DType.F64.encode(number));
  }

  private String number(SourceCall.Array array, int at) {
    Values values = numbers.get(array.path());
    String className = array.className();
    if (values == null) {
      return number(Objects.requireNonNull(array.fixed().get(at)), className);
    }
    return className.equals("logical")
        ? number(values.number(at), className)
        : digits(values.dtype(), values.get(at));
  }

  /** MATLAB writes a whole number without a point. */
  private static String digits(DType dtype, long bits) {
    return dtype.text(bits).replaceFirst("\\.0(?=e|$)", "");
  }

  private SourceCall.Array arisen(SourceCall.Array array) {
    Datum form = forms.get(array.path());
    return form == null
        ? array
        : new SourceCall.Array(
            array.path(),
            form.className(),
            form.dims().isMatrix() ? List.of(form.dims().rows(), form.dims().cols()) : array.size(),
            array.isPassed(),
            array.fixed());
  }

  /** The rows of a char array, page after page. */
  private static List<String> lines(SourceCall.Array text) {
    int rows = text.size().get(0);
    int cols = text.size().get(1);
    List<String> lines = new ArrayList<>();
    for (int line = 0; text.count() > 0 && line < text.count() / cols; line++) {
      StringBuilder characters = new StringBuilder();
      for (int col = 0; col < cols; col++) {
        characters.append(
            (char)
                Objects.requireNonNull(
                        text.fixed().get((line / rows * cols + col) * rows + line % rows))
                    .intValue());
      }
      lines.add(characters.toString());
    }
    return lines.isEmpty() ? List.of("") : lines;
  }

  /** One line. */
  String json(SourceCall.Part part) {
    if (part instanceof SourceCall.Group group) {
      if (group.hasFields()) {
        return group.items().stream()
            .map(item -> quoted(group.field(item)) + ": " + json(item))
            .collect(Collectors.joining(", ", "{", "}"));
      }
      return group.className().equals("string") && group.count() == 1
          ? json(group.items().get(0))
          : list(group.count(), at -> json(group.items().get(at)));
    }
    SourceCall.Array array = arisen((SourceCall.Array) part);
    if (array.className().equals("char")) {
      List<String> lines = lines(array);
      return lines.size() == 1
          ? quoted(lines.get(0))
          : list(lines.size(), at -> quoted(lines.get(at)));
    }
    return array.count() == 0 ? "[]" : json(array, array.size(), 0);
  }

  /** The block of some leading extents that starts at an element. */
  private String json(SourceCall.Array array, List<Integer> size, int first) {
    if (size.size() > 2) {
      List<Integer> page = size.subList(0, size.size() - 1);
      int stride = page.stream().reduce(1, (a, b) -> a * b);
      return list(size.get(page.size()), at -> json(array, page, first + at * stride));
    }
    int rows = size.get(0);
    int cols = size.get(1);
    IntFunction<String> entry =
        at -> number(array, first + at).replaceFirst("^(NaN|-?Inf)$", "\"$1\"");
    return rows * cols == 1
        ? entry.apply(0)
        : list(
            rows,
            row -> cols == 1 ? entry.apply(row) : list(cols, col -> entry.apply(row + col * rows)));
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quoted(String text) {
    return "\"" + StringEscapeUtils.escapeJson(text) + "\"";
  }

  /** Assignments that MATLAB could read: one for each array, or each page of it. */
  String display(SourceCall.Part part) {
    if (part instanceof SourceCall.Group group) {
      return group.items().isEmpty()
          ? group.path()
              + " = "
              + (group.className().equals("cell")
                  ? "{}"
                  : group.hasFields() ? group.className() + "()" : "[]")
          : group.items().stream().map(this::display).collect(Collectors.joining("\n"));
    }
    SourceCall.Array array = arisen((SourceCall.Array) part);
    boolean isPaged =
        array.size().size() > 2 && array.count() > 0 && !array.className().equals("char");
    int page = array.size().get(0) * array.size().get(1);
    return IntStream.range(0, isPaged ? array.count() / page : 1)
        .mapToObj(
            at -> {
              String start = array.path() + (isPaged ? "(:,:," + (at + 1) + ")" : "") + " = ";
              String text = literal(array, at * page);
              return start
                  + (array.size().get(1) == 1 || !array.isPassed()
                      ? text
                      : text.replace("; ", "\n" + " ".repeat(start.length() + 1)));
            })
        .collect(Collectors.joining("\n"));
  }

  /** The page that starts at an element. */
  private String literal(SourceCall.Array array, int first) {
    int rows = array.size().get(0);
    int cols = array.size().get(1);
    List<String> lines =
        array.className().equals("char")
            ? lines(array).stream().map(line -> "'" + line.replace("'", "''") + "'").toList()
            : IntStream.range(0, array.count() == 0 ? 0 : rows)
                .mapToObj(
                    row ->
                        IntStream.range(0, cols)
                            .mapToObj(col -> number(array, first + row + col * rows))
                            .collect(Collectors.joining(" ")))
                .toList();
    return lines.size() == 1 && (cols == 1 || array.className().equals("char"))
        ? lines.get(0)
        : "[" + String.join("; ", lines) + "]";
  }
}
