package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Built-ins that compare, search and edit text, all at compile time. */
final class TextRows {
  static final List<MatlabBuiltin> ROWS =
      MatlabBuiltin.join(
          family(
              "strcmp strcmpi",
              name ->
                  row(
                      name + "(a, b)",
                      "Whether texts, or the texts in cells, are the same. With `i`, case does not count.",
                      TextRows::compared)),
          family(
              "strncmp strncmpi",
              name ->
                  row(
                      name + "(a, b, n)",
                      "The same for their first `n` characters.",
                      TextRows::compared)),
          List.of(
              search(
                  "contains",
                  "Whether a text holds any of some others. It takes `'IgnoreCase'`.",
                  String::contains),
              search("startsWith", "The same at its start.", String::startsWith),
              search("endsWith", "The same at its end.", String::endsWith),
              search("matches", "The same for all of it.", String::equals),
              row("strfind(text, part)", "Where a part starts.", TextRows::strfind),
              row("strlength(text)", "The number of characters in each text.", TextRows::strlength),
              row(
                  "isspace(A)",
                  "Where a char array has white space.",
                  call -> classified(call, Character::isWhitespace)),
              row(
                  "isletter(A)",
                  "Where it has letters.",
                  call -> classified(call, Character::isLetter)),
              edit(
                  "lower(text)",
                  "In small letters.",
                  call -> recased(call, Character::toLowerCase)),
              edit("upper(text)", "In capitals.", call -> recased(call, Character::toUpperCase)),
              edit(
                  "strtrim(text)",
                  "Without white space at either end.",
                  call -> Texts.of(call, 0).map(String::strip)),
              edit(
                  "deblank(text)",
                  "Without white space at its end.",
                  call -> Texts.of(call, 0).map(String::stripTrailing)),
              edit(
                  "strrep(text, old, new)",
                  "With each occurrence replaced.",
                  call ->
                      Texts.of(call, 0).map(text -> replaced(text, call.text(1), call.text(2)))),
              edit(
                  "replace(text, old, new)",
                  "The same, from left to right without overlap.",
                  call ->
                      Texts.of(call, 0).map(text -> text.replace(nonEmpty(call, 1), call.text(2)))),
              edit(
                  "erase(text, part)",
                  "Without a part.",
                  call -> Texts.of(call, 0).map(text -> text.replace(call.text(1), ""))),
              edit(
                  "strip(text)",
                  "Without white space at either end.",
                  call -> Texts.of(call, 0).map(String::strip)),
              edit(
                  "strcat(text, more...)",
                  "Joins texts. Unless there is a string, each char row loses the white space at its end.",
                  TextRows::strcat),
              edit("strjoin(texts, between?)", "Joins the texts of an array.", TextRows::strjoin),
              row(
                  "strsplit(text, delimiters?, option?, value?)",
                  "The parts between delimiters. It takes `'CollapseDelimiters'`.",
                  TextRows::strsplit),
              new MatlabBuiltin(
                  "[token, rest] = strtok(text, delimiters?)",
                  "The first word, and what follows it.",
                  TextRows::strtok),
              row(
                  "validatestring(text, choices, where...)",
                  "The choice that starts with a text, whatever its case. Fails unless there is one.",
                  TextRows::validatestring),
              new MatlabBuiltin(
                  "[outputs...] = regexp(text, pattern, options...)",
                  "Matches, with `'start'`, `'end'`, `'match'`, `'tokens'`, `'names'`, `'split'`, `'once'` and `'ignorecase'`. Patterns may have classes, groups, counts, anchors and lookaround.",
                  Regexp::find),
              new MatlabBuiltin(
                  "[outputs...] = regexpi(text, pattern, options...)",
                  "The same, whatever the case.",
                  Regexp::find),
              edit(
                  "regexprep(text, pattern, new, options...)",
                  "With matches replaced. `$1` is the first token.",
                  Regexp::replace)));

  private TextRows() {}

  /** A row that makes text, which is unknown if what it is made of is. */
  static MatlabBuiltin edit(String signature, String meaning, MatlabBuiltin.Single body) {
    return row(
        signature,
        meaning,
        call ->
            call.arguments().stream().anyMatch(TextRows::isUnknown)
                ? Opaque.RUN_TIME_TEXT
                : body.apply(call));
  }

  private static boolean isUnknown(Datum value) {
    return value instanceof Opaque
        || (value instanceof Container many && many.items().contains(Opaque.RUN_TIME_TEXT));
  }

  private static MatlabBuiltin search(
      String name, String meaning, BiPredicate<String, String> test) {
    return row(
        name + "(text, parts, option?, value?)",
        meaning,
        call -> {
          UnaryOperator<String> fold = folding(flag(call, "IgnoreCase", false));
          List<String> parts = Texts.of(call, 1).items();
          return Texts.of(call, 0)
              .test(
                  call.algebra(),
                  text ->
                      parts.stream()
                          .anyMatch(part -> test.test(fold.apply(text), fold.apply(part))));
        });
  }

  private static UnaryOperator<String> folding(boolean ignoresCase) {
    return text -> ignoresCase ? text.toLowerCase(Locale.ROOT) : text;
  }

  /** The one option that may follow two arguments. */
  private static boolean flag(BuiltinCall call, String option, boolean usual) {
    if (call.count() > 2 && (call.count() != 4 || !call.text(2).equalsIgnoreCase(option))) {
      throw call.unknownOption(2);
    }
    return call.count() > 2 ? call.scalar(3) != 0 : usual;
  }

  private static Datum compared(BuiltinCall call) {
    Container left = compared(call, 0);
    Container right = compared(call, 1);
    Dims dims = left.dims().isScalar() ? right.dims() : left.dims();
    if (!right.dims().isScalar() && !right.dims().equals(dims)) {
      throw call.in().error("the sizes " + dims + " and " + right.dims() + " do not agree");
    } else if (dims.isEmpty()) {
      return Numbers.zeros(call.algebra(), dims, NumberClass.LOGICAL);
    }
    // Run time may choose the text in a cell.
    List<Matrix> truths =
        IntStream.range(0, dims.count())
            .mapToObj(
                at ->
                    call.in()
                        .splitAll(
                            List.of(
                                left.items().get(at % left.items().size()),
                                right.items().get(at % right.items().size())),
                            both -> List.of(Numbers.truth(isSame(call, both.get(0), both.get(1))))))
            .map(truth -> ((Numbers) truth.get(0)).data())
            .toList();
    return new Numbers(
        Concatenation.scalars(call.algebra(), truths, dims.flat(call.algebra())),
        dims,
        NumberClass.LOGICAL);
  }

  /** One side of a comparison as cells. Beside cells, each row of a char array counts by itself. */
  private static Container compared(BuiltinCall call, int index) {
    Datum value = call.get(index);
    if (Texts.isArray(value)) {
      return (Container) value;
    }
    return value.className().equals("char")
            && value.dims().rows() > 1
            && Texts.isArray(call.get(1 - index))
        ? Texts.column(Texts.rows(call, index)).cells()
        : Container.cells(List.of(value));
  }

  /** Empty char arrays of different sizes are the same only beside cells or strings. */
  private static boolean isSame(BuiltinCall call, Datum a, Datum b) {
    if (a instanceof Opaque || b instanceof Opaque) {
      throw call.in()
          .unfit(a instanceof Opaque ? a : b, "what " + call.name() + " compares must be known");
    } else if (!(a instanceof Numbers x
        && x.type() == NumberClass.CHAR
        && b instanceof Numbers y
        && y.type() == NumberClass.CHAR)) {
      return false;
    } else {
      UnaryOperator<String> fold = folding(call.name().endsWith("i"));
      String p = fold.apply(x.characters());
      String q = fold.apply(y.characters());
      return call.count() == 3
          ? p.regionMatches(0, q, 0, call.integer(2)) || p.equals(q)
          : p.equals(q)
              && (a.dims().equals(b.dims())
                  || (p.isEmpty() && call.arguments().stream().anyMatch(Texts::isArray)));
    }
  }

  private static String nonEmpty(BuiltinCall call, int index) {
    return Optional.of(call.text(index))
        .filter(text -> !text.isEmpty())
        .orElseThrow(() -> call.unknownOption(index));
  }

  private static int[] occurrences(String text, String part) {
    return IntStream.range(0, part.isEmpty() ? 0 : text.length())
        .filter(at -> text.startsWith(part, at))
        .toArray();
  }

  private static Datum strfind(BuiltinCall call) {
    return Texts.of(call, 0)
        .each(
            text -> {
              int[] starts = occurrences(text, call.text(1));
              return Numbers.of(call.algebra(), Texts.listOf(starts.length), at -> starts[at] + 1);
            });
  }

  private static Datum strlength(BuiltinCall call) {
    Texts texts = Texts.of(call, 0);
    return Numbers.of(call.algebra(), texts.dims(), at -> texts.items().get(at).length());
  }

  private static Datum classified(BuiltinCall call, IntPredicate test) {
    Numbers chars = call.numbers(0);
    return Numbers.truths(
        call.algebra(),
        chars.dims(),
        at -> chars.type() == NumberClass.CHAR && test.test((int) chars.data().cell(at).bits()));
  }

  private static Datum recased(BuiltinCall call, IntUnaryOperator change) {
    UnaryOperator<String> recased =
        text -> new String(text.chars().map(change).toArray(), 0, text.length());
    if (call.get(0) instanceof Numbers chars) {
      return chars.type() == NumberClass.CHAR
          ? Numbers.chars(recased.apply(chars.characters())).reshaped(call.in(), chars.dims())
          : chars;
    }
    return Texts.of(call, 0).map(recased);
  }

  /** Occurrences that overlap are each replaced. */
  private static String replaced(String text, String old, String fresh) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int start : occurrences(text, old)) {
      result.append(text, done, Math.max(done, start)).append(fresh);
      done = start + old.length();
    }
    return result + text.substring(done);
  }

  private static Datum strcat(BuiltinCall call) {
    List<Texts> parts =
        IntStream.range(0, call.count())
            .filter(at -> !Numbers.isBlank(call.get(at)))
            .mapToObj(at -> Texts.of(call, at))
            .toList();
    Container.Kind kind =
        Stream.of(Container.Kind.STRING, Container.Kind.CELL)
            .filter(wanted -> parts.stream().anyMatch(part -> wanted.equals(part.kind())))
            .findFirst()
            .orElse(null);
    List<Dims> sizes =
        parts.stream().map(Texts::dims).filter(dims -> !dims.isScalar()).distinct().toList();
    if (sizes.size() > 1) {
      throw call.in().error("the arrays given to strcat must have one size");
    }
    Dims dims = sizes.isEmpty() ? Dims.SCALAR : sizes.get(0);
    IntFunction<String> joined =
        at ->
            parts.stream()
                .map(
                    part ->
                        part.kind() == null && !Container.Kind.STRING.equals(kind)
                            ? part.items().get(0).stripTrailing()
                            : part.items().get(at % part.items().size()))
                .collect(Collectors.joining());
    return new Texts(kind, dims, IntStream.range(0, dims.count()).mapToObj(joined).toList())
        .map(text -> text);
  }

  private static Datum strjoin(BuiltinCall call) {
    Texts texts = Texts.of(call, 0);
    String joined =
        String.join(call.count() > 1 ? Printf.unescaped(call.text(1)) : " ", texts.items());
    return texts.areStrings() ? Container.string(joined) : Numbers.chars(joined);
  }

  private static Datum strsplit(BuiltinCall call) {
    String any =
        call.count() == 1
            ? "\\s"
            : Texts.of(call, 1).items().stream()
                .map(Printf::unescaped)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
    if (Pattern.matches(any, "")) {
      throw call.unknownOption(1);
    }
    List<String> parts =
        List.of(
            call.text(0)
                .split("(?:" + any + (flag(call, "CollapseDelimiters", true) ? ")++" : ")"), -1));
    return new Texts(
            Texts.of(call, 0).areStrings() ? Container.Kind.STRING : Container.Kind.CELL,
            Dims.of(1, parts.size()),
            parts)
        .map(text -> text);
  }

  private static List<Datum> strtok(BuiltinCall call) {
    String delimiters = call.count() > 1 ? call.text(1) : " \t\n\013\f\r\0";
    UnaryOperator<String> started =
        text ->
            text.substring((int) text.chars().takeWhile(c -> delimiters.indexOf(c) >= 0).count());
    ToIntFunction<String> length =
        text -> (int) text.chars().takeWhile(c -> delimiters.indexOf(c) < 0).count();
    Texts texts = Texts.of(call, 0);
    return List.of(
        texts.map(text -> started.apply(text).substring(0, length.applyAsInt(started.apply(text)))),
        texts.map(text -> started.apply(text).substring(length.applyAsInt(started.apply(text)))));
  }

  /** Of several choices that fit, the shortest wins if the others start with it. */
  private static Datum validatestring(BuiltinCall call) {
    UnaryOperator<String> fold = folding(true);
    String given = call.text(0);
    Texts choices = Texts.of(call, 1);
    List<String> fitting =
        choices.items().stream()
            .filter(choice -> fold.apply(choice).startsWith(fold.apply(given)))
            .sorted(Comparator.comparingInt(String::length))
            .toList();
    if (fitting.isEmpty()
        || !fitting.stream()
            .allMatch(choice -> fold.apply(choice).startsWith(fold.apply(fitting.get(0))))) {
      throw call.in().error("'" + given + "' must be one of " + String.join(", ", choices.items()));
    }
    return choices.areStrings() ? Container.string(fitting.get(0)) : Numbers.chars(fitting.get(0));
  }
}
