package dev.loopless.lang.uir;

import dev.loopless.grammar.UirLexer;
import dev.loopless.grammar.UirParser.LiteralContext;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Limits;

/** The values of literals. */
record Literals(Context context) {
  /** The dtype of a literal that stands alone. */
  DType dtype(LiteralContext literal) {
    return switch (literal.getStart().getType()) {
      case UirLexer.INTEGER -> DType.I32;
      case UirLexer.FLOAT -> DType.F32;
      case UirLexer.BOOLEAN -> DType.BOOL;
      default -> {
        context.requireExtended(literal, "a hexadecimal literal");
        throw context.refuse(literal, "a hexadecimal literal needs a const with a dtype");
      }
    };
  }

  /** The value of {@code const literal dtype=to}. */
  long converted(LiteralContext literal, DType to) {
    if (fits(literal, to)) {
      return value(literal, to);
    }
    DType from = dtype(literal);
    if (from.isFloat()) {
      throw context.refuse(
          literal, "a float literal cannot become " + to, "use cast to convert it");
    }
    DType read = from.isInteger() && to == DType.F64 ? DType.I64 : from;
    return Scalars.cast(read, to, value(literal, read));
  }

  /** The value of a literal that must be of a dtype's kind: a float, an integer or a bool. */
  long value(LiteralContext literal, DType dtype) {
    if (!fits(literal, dtype)) {
      throw context.refuse(
          literal, "expected a literal of " + dtype + ", found one of " + dtype(literal));
    }
    String text = literal.getStart().getText();
    return switch (literal.getStart().getType()) {
      case UirLexer.INTEGER -> integer(literal, dtype);
      case UirLexer.FLOAT -> dtype.encode(number(text));
      case UirLexer.BOOLEAN -> text.equals("true") ? 1 : 0;
      default -> bits(literal, dtype);
    };
  }

  /** A slot or a lane. */
  int natural(LiteralContext literal, String what) {
    long value = literal.INTEGER() == null ? -1 : integer(literal, DType.I32);
    if (value < 0) {
      throw context.refuse(literal, what + " must be an integer of 0 or more");
    }
    return (int) value;
  }

  /** A number of elements. */
  int size(LiteralContext literal) {
    double size = literal.INTEGER() == null ? 0 : number(literal.getText());
    if (size < 1) {
      throw context.refuse(literal, "a size must be an integer of 1 or more");
    }
    if (size > Limits.ELEMENTS) {
      throw context.refuse(
          literal, "this size passes the limit of " + Limits.ELEMENTS + " elements");
    }
    return (int) size;
  }

  private static boolean fits(LiteralContext literal, DType dtype) {
    return switch (literal.getStart().getType()) {
      case UirLexer.INTEGER -> dtype.isInteger();
      case UirLexer.FLOAT -> dtype.isFloat();
      case UirLexer.BOOLEAN -> dtype == DType.BOOL;
      default -> dtype != DType.BOOL;
    };
  }

  private long integer(LiteralContext literal, DType dtype) {
    Interval range = Interval.full(dtype);
    try {
      long value = Long.parseLong(literal.getStart().getText());
      if (range.contains(value)) {
        return value;
      }
    } catch (NumberFormatException tooLong) {
      // Refused below, like any other that does not fit.
    }
    throw context.refuse(
        literal, "this integer does not fit an " + dtype + ", which holds " + range);
  }

  private static double number(String text) {
    return switch (text) {
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> Double.parseDouble(text);
    };
  }

  private long bits(LiteralContext literal, DType dtype) {
    context.requireExtended(literal, "a hexadecimal literal");
    String digits = literal.getText().substring("0x".length());
    if (digits.length() > dtype.bits() / 4) {
      throw context.refuse(
          literal, "an " + dtype + " has at most " + dtype.bits() / 4 + " hexadecimal digits");
    }
    long bits = Long.parseUnsignedLong(digits, 16);
    return dtype.bits() == Long.SIZE
        ? bits
        : Scalars.bitcast(DType.I32, dtype, Scalars.cast(DType.I64, DType.I32, bits));
  }
}
