package dev.loopless.matrix.print;

import dev.loopless.scalar.DType;
import java.util.List;
import java.util.stream.Collectors;

/** A printed expression, and how tightly it binds. */
record Text(String source, Level level) {
  /** From the loosest to the tightest. */
  enum Level {
    COMPARISON,
    SUM,
    /** A matrix product, which is bracketed even on the left so that the order shows. */
    PRODUCT,
    SCALING,
    PREFIX,
    POWER,
    ATOM
  }

  static Text atom(String source) {
    return new Text(source, Level.ATOM);
  }

  static Text call(String function, Object... arguments) {
    return atom(function + "(" + join(", ", List.of(arguments)) + ")");
  }

  static Text number(DType dtype, long value) {
    if (!dtype.isFloat() && value == Long.MIN_VALUE) {
      return new Text((value + 1) + " - 1", Level.SUM);
    }
    String source = dtype.text(value);
    return new Text(source, source.startsWith("-") ? Level.PREFIX : Level.ATOM);
  }

  static String join(String separator, List<?> parts) {
    return parts.stream().map(Object::toString).collect(Collectors.joining(separator));
  }

  /** The source, in parentheses if it binds less tightly than is needed. */
  String at(Level needed) {
    return level.compareTo(needed) < 0 ? "(" + source + ")" : source;
  }

  Text infix(String operator, Level binding, Text right) {
    boolean chains = binding == Level.SUM || binding == Level.SCALING;
    Level tighter =
        switch (binding) {
          case COMPARISON -> Level.SUM;
          case SUM -> Level.PRODUCT;
          case PRODUCT, SCALING -> Level.PREFIX;
          case PREFIX, POWER, ATOM -> Level.ATOM;
        };
    String spaced = operator.equals("^") ? operator : " " + operator + " ";
    return new Text(at(chains ? binding : tighter) + spaced + right.at(tighter), binding);
  }

  Text prefix(String operator) {
    return new Text(operator + at(Level.POWER), Level.PREFIX);
  }

  Text suffix(String text) {
    return atom(at(Level.ATOM) + text);
  }

  @Override
  public String toString() {
    return source;
  }
}
