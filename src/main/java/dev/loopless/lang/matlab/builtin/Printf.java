package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.matrix.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code sprintf} makes.
 *
 * @param isKnown false if the text has {@code …} for something that only run time knows
 */
record Printf(String text, boolean isKnown) {
  private static final Pattern PIECE =
      Pattern.compile("%%|[^%]+|%([-+ 0]*)(\\d{0,3})(?:\\.(\\d{0,3}))?l?([diuxXofeEgGcs])");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(x\\p{XDigit}{1,4}|[0-7]{1,3}|[abfnrtv\\\\])");

  /** One thing for a conversion to print. */
  private sealed interface Item {}

  /** The characters of a char array, or if {@code isWhole} of a string. */
  private record Characters(String text, boolean isWhole) implements Item {}

  private record Real(double value) implements Item {}

  private record Unknown() implements Item {}

  Datum datum() {
    return isKnown ? Numbers.chars(text) : Opaque.RUN_TIME_TEXT;
  }

  /** Of the format at an index of a call, and the arguments after it. */
  static Printf of(BuiltinCall call, int format) {
    return call.get(format) == Opaque.RUN_TIME_TEXT
        ? new Printf("…", false)
        : of(call, call.text(format), call.from(format + 1));
  }

  static Printf of(BuiltinCall call, String format, List<Datum> values) {
    Deque<Item> items = new ArrayDeque<>();
    values.forEach(value -> add(call, value, items));
    boolean isKnown = !items.contains(new Unknown());
    boolean hasValues = !items.isEmpty();
    StringBuilder text = new StringBuilder();
    boolean converts = false;
    do {
      Matcher piece = PIECE.matcher(format);
      for (int at = 0; at < format.length(); at = piece.end()) {
        if (!piece.region(at, format.length()).lookingAt()) {
          // A message or a printed line may still be made of it.
          return new Printf(text + format.substring(at), false);
        } else if (piece.group(4) == null) {
          text.append(piece.group().equals("%%") ? "%" : unescaped(piece.group()));
        } else if (items.isEmpty() && hasValues) {
          return new Printf(text.toString(), isKnown);
        } else {
          converts = true;
          text.append(converted(piece, items));
        }
        call.algebra().steps().take(1);
      }
    } while (converts && !items.isEmpty());
    return new Printf(text.toString(), isKnown);
  }

  private static void add(BuiltinCall call, Datum value, Deque<Item> items) {
    Container strings = Container.as(Container.Sort.STRING, value);
    if (value instanceof Opaque) {
      items.add(new Unknown());
    } else if (strings != null) {
      strings.items().forEach(item -> items.add(new Characters(item.text().orElseThrow(), true)));
    } else {
      Numbers numbers = call.in().numbers(value, "what " + call.name() + " formats");
      if (numbers.type() == NumberClass.CHAR || numbers.dims().isEmpty()) {
        items.add(new Characters(numbers.characters(), false));
        return;
      }
      for (int at = 0; at < numbers.dims().count(); at++) {
        Values known = call.algebra().known(numbers.data().entry(at));
        items.add(known == null ? new Unknown() : new Real(known.number(0)));
      }
    }
  }

  static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            found -> {
              String code = found.group(1);
              int named = "abfnrtv\\".indexOf(code);
              int character =
                  named >= 0
                      ? "\007\b\f\n\r\t\013\\".charAt(named)
                      : code.startsWith("x")
                          ? Integer.parseInt(code.substring(1), 16)
                          : Integer.parseInt(code, 8);
              return Matcher.quoteReplacement(Character.toString(character));
            });
  }

  /** Takes one item and prints it as a conversion says. */
  private static String converted(Matcher piece, Deque<Item> items) {
    String flags = piece.group(1);
    int width = Integer.parseInt("0" + piece.group(2));
    int precision = piece.group(3) == null ? -1 : Integer.parseInt("0" + piece.group(3));
    char conversion = piece.group(4).charAt(0);
    Item item = items.isEmpty() ? new Characters("", true) : items.pop();
    if (item instanceof Characters chars
        && conversion != 's'
        && !chars.isWhole
        && !chars.text.isEmpty()) {
      new StringBuilder(chars.text).reverse().chars().forEach(code -> items.push(new Real(code)));
      item = items.pop();
    }
    String text = "…";
    if (item instanceof Characters chars) {
      text =
          precision < 0
              ? chars.text
              : chars.text.substring(0, Math.min(precision, chars.text.length()));
    } else if (item instanceof Real real) {
      String sign =
          Math.copySign(1, real.value) < 0
                  && !Double.isNaN(real.value)
                  && (real.value != 0 || "feEgG".indexOf(conversion) >= 0)
              ? "-"
              : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
      String digits = digits(real.value, conversion, precision);
      boolean hasZeros = flags.contains("0") && !flags.contains("-") && Double.isFinite(real.value);
      text =
          sign
              + "0".repeat(hasZeros ? Math.max(0, width - sign.length() - digits.length()) : 0)
              + digits;
    }
    String padding = " ".repeat(Math.max(0, width - text.length()));
    return flags.contains("-") ? text + padding : padding + text;
  }

  /** Without the sign. A number that its conversion cannot show is shown by {@code %e}. */
  private static String digits(double number, char conversion, int precision) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "NaN" : "Inf";
    }
    BigDecimal exact = new BigDecimal(Math.abs(number));
    boolean isWhole =
        number % 1 == 0
            && Math.abs(number) < 0x1p63
            && (number >= 0 || conversion == 'd' || conversion == 'i');
    int places = precision < 0 ? 6 : precision;
    String text =
        switch (Character.toLowerCase(conversion)) {
          case 'f' -> exact.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
          case 'e' -> scientific(exact, places);
          case 'g' -> shortest(exact, Math.max(1, places));
          case 'c', 's' ->
              isWhole && number <= Character.MAX_VALUE
                  ? Character.toString((int) number)
                  : scientific(exact, places);
          default -> {
            String whole =
                exact
                    .toBigInteger()
                    .toString(conversion == 'o' ? 8 : "xX".indexOf(conversion) >= 0 ? 16 : 10);
            yield isWhole
                ? "0".repeat(Math.max(0, precision - whole.length())) + whole
                : scientific(exact, places);
          }
        };
    return Character.isUpperCase(conversion) ? text.toUpperCase(Locale.ROOT) : text;
  }

  /** As {@code %g} prints it with so many digits. */
  static String general(double number, int digits) {
    return (number < 0 ? "-" : "") + digits(number, 'g', digits);
  }

  private static String scientific(BigDecimal exact, int places) {
    return String.format(
        Locale.ROOT,
        "%." + places + "e",
        exact.round(new MathContext(places + 1, RoundingMode.HALF_EVEN)));
  }

  private static String shortest(BigDecimal exact, int digits) {
    BigDecimal rounded =
        exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent < -4 || exponent >= digits
        ? scientific(rounded, rounded.precision() - 1)
        : rounded.toPlainString();
  }
}
