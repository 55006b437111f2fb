package dev.loopless.lang.matlab.syntax;

import java.util.Locale;

/** An operator with one operand. */
public enum UnaryOperation {
  UPLUS("+"),
  UMINUS("-"),
  NOT("~"),
  CTRANSPOSE("'"),
  TRANSPOSE(".'");

  private final String symbol;

  UnaryOperation(String symbol) {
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
