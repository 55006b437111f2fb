package dev.loopless.lang.matlab.syntax;

import java.util.Locale;

/** An operator that evaluates both its operands. */
public enum BinaryOperation {
  PLUS("+"),
  MINUS("-"),
  MTIMES("*"),
  TIMES(".*"),
  MRDIVIDE("/"),
  RDIVIDE("./"),
  MLDIVIDE("\\"),
  LDIVIDE(".\\"),
  MPOWER("^"),
  POWER(".^"),
  EQ("=="),
  NE("~="),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">="),
  AND("&"),
  OR("|");

  private final String symbol;

  BinaryOperation(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  /** The function that it calls, which a class may define. */
  public String functionName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
