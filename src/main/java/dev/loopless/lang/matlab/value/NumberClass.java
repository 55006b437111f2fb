package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The classes of MATLAB's plain arrays. */
public enum NumberClass {
  DOUBLE,
  SINGLE,
  LOGICAL,
  CHAR,
  INT8(8, true),
  UINT8(8, false),
  INT16(16, true),
  UINT16(16, false),
  INT32(32, true),
  UINT32(32, false),
  INT64(64, true),
  UINT64(64, false);

  private final int bits;
  private final boolean isSigned;

  NumberClass() {
    this(0, false);
  }

  NumberClass(int bits, boolean isSigned) {
    this.bits = bits;
    this.isSigned = isSigned;
  }

  public static Optional<NumberClass> named(String name) {
    return Stream.of(values()).filter(each -> each.toString().equals(name)).findFirst();
  }

  public boolean isInteger() {
    return bits > 0;
  }

  public boolean isFloat() {
    return this == DOUBLE || this == SINGLE;
  }

  /** Of an integer class, like the next two. */
  public int bits() {
    return bits;
  }

  public double least() {
    return isSigned ? -Math.scalb(1.0, bits - 1) : 0;
  }

  public double greatest() {
    return Math.scalb(1.0, isSigned ? bits - 1 : bits) - 1;
  }

  /** How the IR holds it. A program has one float type, which serves both of MATLAB's. */
  public DType dtype(Algebra algebra) {
    return isFloat() ? algebra.floatType() : this == LOGICAL ? DType.BOOL : DType.I64;
  }

  /** The class of arithmetic on some arrays. */
  public static NumberClass ofArithmetic(MatlabContext in, List<Numbers> operands) {
    NumberClass result = DOUBLE;
    for (Numbers operand : operands) {
      NumberClass type = operand.type();
      if (type.isInteger() && result.isInteger() && type != result) {
        throw in.error(
            "integers of different classes cannot be combined, but these are "
                + result
                + " and "
                + type);
      } else if (type.isInteger() || (type == SINGLE && !result.isInteger())) {
        result = type;
      }
    }
    return result;
  }

  /** The class of brackets around an array of this class and then one of another. */
  NumberClass joinedWith(NumberClass right) {
    return right.precedence() > precedence() ? right : this;
  }

  private int precedence() {
    return switch (this) {
      case LOGICAL -> 0;
      case DOUBLE -> 1;
      case SINGLE -> 2;
      case CHAR -> 4;
      default -> 3;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
