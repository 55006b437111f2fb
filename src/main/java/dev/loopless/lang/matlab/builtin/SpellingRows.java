package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.lang.matlab.builtin.TextRows.edit;

import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Built-ins that convert between numbers and the classes of text. */
final class SpellingRows {
  private static final String NUMBER = "(?i)[-+]?((\\d+\\.?\\d*|\\.\\d+)([ed][-+]?\\d+)?|inf|nan)";

  static final List<MatlabBuiltin> ROWS =
      List.of(
          edit(
              "char(A, more...)",
              "Characters from known codes, or a row for each text.",
              SpellingRows::chars),
          edit("string(A)", "Strings from texts or numbers.", SpellingRows::string),
          row(
              "cellstr(A)",
              "A cell for each string, or each row of a char array.",
              call ->
                  (Texts.isArray(call.get(0))
                          ? Texts.of(call, 0)
                          : Texts.column(
                              Texts.rows(call, 0).stream().map(String::stripTrailing).toList()))
                      .cells()),
          new MatlabBuiltin(
              "[outputs...] = convertStringsToChars(values...)",
              "Each value, with strings as char rows or cells of them.",
              call ->
                  call.arguments().stream()
                      .map(
                          value ->
                              Container.as(Container.Sort.STRING, value) == null
                                  ? value
                                  : call.builtin(
                                      value.dims().isScalar() ? "char" : "cellstr", value))
                      .toList()),
          row(
              "blanks(n)",
              "A row of spaces.",
              call ->
                  Numbers.chars(" ")
                      .rearranged(call.in(), Dims.of(1, Math.max(0, call.integer(0))), at -> 0)),
          row("newline", "A line break.", call -> Numbers.chars("\n")),
          row(
              "sprintf(format, values...)",
              "Formats values. Text made from numbers of run time can only be joined, printed and raised.",
              SpellingRows::sprintf),
          spelled(
              "num2str(A, form?)",
              "Numbers as text, with a count of digits or a format.",
              SpellingRows::num2str),
          spelled(
              "int2str(A)",
              "The same once they are rounded.",
              call -> call.builtin("num2str", call.builtin("round", call.get(0)))),
          spelled(
              "mat2str(A, digits?)",
              "A matrix as it is written in brackets.",
              SpellingRows::mat2str),
          spelled(
              "dec2bin(A, width?)",
              "A row of binary digits for each number.",
              call -> digits(call, 2)),
          spelled("dec2hex(A, width?)", "The same in hexadecimal.", call -> digits(call, 16)),
          row("bin2dec(text)", "Undoes `dec2bin`.", call -> fromDigits(call, 2)),
          row("hex2dec(text)", "Undoes `dec2hex`.", call -> fromDigits(call, 16)),
          row(
              "str2double(text)",
              "The number that each text spells, or NaN.",
              SpellingRows::str2double),
          row(
              "str2num(text)",
              "The matrix of plain numbers that a text spells.",
              SpellingRows::str2num));

  private SpellingRows() {}

  /** A row that makes text from the numbers of its first argument, if they are known. */
  private static MatlabBuiltin spelled(
      String signature, String meaning, MatlabBuiltin.Single body) {
    return edit(
        signature, meaning, call -> isRunTime(call) ? Opaque.RUN_TIME_TEXT : body.apply(call));
  }

  private static boolean isRunTime(BuiltinCall call) {
    return call.get(0) instanceof Numbers numbers && call.algebra().known(numbers.data()) == null;
  }

  /** Rows that are padded with spaces to one length. */
  private static Numbers padded(BuiltinCall call, List<String> rows) {
    int width = rows.stream().mapToInt(String::length).max().orElse(0);
    Dims dims = width == 0 && rows.size() == 1 ? Dims.EMPTY : Dims.of(rows.size(), width);
    return Casts.to(
        call.in(),
        Numbers.of(
            call.algebra(),
            dims,
            at -> {
              String row = rows.get(at % rows.size());
              return at / rows.size() < row.length() ? row.charAt(at / rows.size()) : ' ';
            }),
        NumberClass.CHAR);
  }

  private static Datum chars(BuiltinCall call) {
    if (call.count() == 1 && call.get(0) instanceof FunctionHandle handle) {
      return Numbers.chars(handle.spelling());
    } else if (call.count() == 1 && call.get(0) instanceof Numbers codes) {
      return Casts.to(call.in(), codes, NumberClass.CHAR);
    }
    return padded(
        call,
        IntStream.range(0, call.count())
            .mapToObj(at -> Texts.rows(call, at))
            .flatMap(List::stream)
            .toList());
  }

  private static Datum string(BuiltinCall call) {
    if (isRunTime(call)) {
      return Opaque.RUN_TIME_TEXT;
    }
    Texts texts;
    if (call.get(0) instanceof Numbers numbers && numbers.type() != NumberClass.CHAR) {
      texts =
          new Texts(
              null,
              numbers.dims(),
              DoubleStream.of(call.doubles(0))
                  .mapToObj(number -> word(call, number, usualDigits(new double[] {number})))
                  .toList());
      if (texts.items().contains("NaN")) {
        throw call.algebra().error("missing strings are not supported");
      }
    } else {
      texts = Texts.isArray(call.get(0)) ? Texts.of(call, 0) : Texts.column(Texts.rows(call, 0));
    }
    return new Container(Container.Kind.STRING, texts.dims(), texts.cells().items());
  }

  private static Datum sprintf(BuiltinCall call) {
    Printf made = Printf.of(call, 0);
    if (made.isKnown() && call.get(0) instanceof Container) {
      return Container.string(made.text());
    }
    return made.datum() instanceof Numbers chars
        ? chars.reshaped(call.in(), Dims.of(1, chars.dims().count()))
        : made.datum();
  }

  private static String word(BuiltinCall call, double number, int digits) {
    return call.numbers(0).type() == NumberClass.LOGICAL
        ? String.valueOf(number != 0)
        : Printf.general(number, digits);
  }

  private static int magnitude(double[] numbers) {
    return (int)
        Math.log10(
            DoubleStream.of(numbers).filter(Double::isFinite).map(Math::abs).reduce(1, Math::max));
  }

  private static boolean areWhole(double[] numbers) {
    return DoubleStream.of(numbers).allMatch(number -> !(Math.abs(number % 1) > 0));
  }

  private static int usualDigits(double[] numbers) {
    return areWhole(numbers) ? 16 : Math.min(magnitude(numbers) + 5, 16);
  }

  private static Datum num2str(BuiltinCall call) {
    if (call.get(0).className().equals("char") || call.get(0).text().isPresent()) {
      return call.builtin("char", call.get(0));
    }
    double[] numbers = call.doubles(0);
    String format;
    if (call.count() > 1 && call.get(1).text().isPresent()) {
      format = call.text(1);
    } else {
      int digits = call.count() > 1 ? call.integer(1) : usualDigits(numbers);
      int width =
          call.count() == 1 && areWhole(numbers)
              ? Math.max(
                  magnitude(numbers) + 3,
                  DoubleStream.of(numbers).allMatch(Double::isFinite) ? 0 : 5)
              : digits + 7 + (DoubleStream.of(numbers).anyMatch(number -> number < 0) ? 1 : 0);
      format = "%" + width + "." + digits + "g";
    }
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < call.dims(0).rows() && numbers.length > 0; row++) {
      int which = row;
      Printf line =
          Printf.of(
              call,
              format,
              List.of(RearrangingRows.along(call.in(), call.grid(0), 0, 1, at -> which)));
      if (!line.isKnown()) {
        return line.datum();
      }
      rows.add(line.text().stripTrailing());
    }
    int indent =
        rows.stream().mapToInt(row -> row.length() - row.stripLeading().length()).min().orElse(0);
    return padded(call, rows.stream().map(row -> row.substring(indent)).toList());
  }

  private static Datum mat2str(BuiltinCall call) {
    Dims dims = call.dims(0);
    if (call.get(0).className().equals("char") || !dims.isMatrix()) {
      throw call.unknownOption(0);
    }
    double[] numbers = call.doubles(0);
    int digits = call.count() > 1 ? call.integer(1) : 15;
    String rows =
        IntStream.range(0, dims.rows())
            .mapToObj(
                row ->
                    IntStream.range(0, dims.cols())
                        .mapToObj(col -> word(call, numbers[row + col * dims.rows()], digits))
                        .collect(Collectors.joining(" ")))
            .collect(Collectors.joining(";"));
    return Numbers.chars(
        dims.isEmpty()
            ? "zeros(" + dims.rows() + "," + dims.cols() + ")"
            : dims.isScalar() ? rows : "[" + rows + "]");
  }

  private static Datum digits(BuiltinCall call, int radix) {
    double[] numbers = call.doubles(0);
    if (!DoubleStream.of(numbers)
        .allMatch(number -> number >= 0 && number % 1 == 0 && number <= 0x1p53)) {
      throw call.algebra().error(call.name() + " is supported for whole numbers from 0 to 2^53");
    }
    List<String> rows =
        DoubleStream.of(numbers)
            .mapToObj(number -> Long.toString((long) number, radix).toUpperCase(Locale.ROOT))
            .toList();
    int width =
        call.algebra()
            .shape(
                1,
                rows.stream()
                    .mapToInt(String::length)
                    .reduce(call.count() > 1 ? Math.max(0, call.integer(1)) : 0, Math::max))
            .cols();
    return padded(call, rows.stream().map(row -> "0".repeat(width - row.length()) + row).toList());
  }

  private static Datum fromDigits(BuiltinCall call, int radix) {
    List<String> rows = Texts.rows(call, 0).stream().map(row -> row.replace(" ", "")).toList();
    if (!rows.stream()
        .allMatch(row -> row.matches(radix == 2 ? "[01]{1,53}" : "\\p{XDigit}{1,13}"))) {
      throw call.unknownOption(0);
    }
    return Numbers.of(
        call.algebra(),
        Dims.of(rows.size(), 1),
        at -> (double) Long.parseLong(rows.get(at), radix));
  }

  private static double parsed(String number) {
    return Double.parseDouble(
        number
            .toLowerCase(Locale.ROOT)
            .replace('d', 'e')
            .replace("inf", "Infinity")
            .replace("nan", "NaN"));
  }

  private static Datum str2double(BuiltinCall call) {
    if (call.get(0) instanceof Numbers other && other.type() != NumberClass.CHAR) {
      return call.number(Double.NaN);
    }
    Texts texts = Texts.of(call, 0);
    return Numbers.of(
        call.algebra(),
        texts.dims(),
        at -> {
          String text = texts.items().get(at).strip().replace(",", "");
          if (!text.matches(NUMBER)
              && text.matches("[-+*\\d.eE ij]*[\\dij][-+*\\d.eE ij]*")
              && !text.matches("[\\d. ]*|[e ]*")) {
            throw call.algebra()
                .error(
                    "str2double is not supported for '"
                        + text
                        + "', which may be a complex number");
          }
          return text.matches(NUMBER) ? parsed(text) : Double.NaN;
        });
  }

  private static Datum str2num(BuiltinCall call) {
    List<Datum> rows = new ArrayList<>();
    for (String row :
        String.join(";", Texts.rows(call, 0))
            .strip()
            .replaceAll("(?s)^\\[(.*)\\]$", "$1")
            .split("[;\\n]", -1)) {
      List<String> words = Stream.of(row.split("[\\s,]+")).filter(word -> !word.isEmpty()).toList();
      if (!words.stream().allMatch(word -> word.matches(NUMBER))) {
        throw call.unknownOption(0);
      }
      rows.add(Numbers.of(call.algebra(), Texts.listOf(words.size()), at -> parsed(words.get(at))));
    }
    return Joining.along(call.in(), 0, rows);
  }
}
