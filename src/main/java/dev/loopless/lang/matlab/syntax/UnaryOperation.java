package dev.loopless.lang.matlab.syntax;

import java.util.Locale;

/** An operator with one operand. */
public enum UnaryOperation {
  UPLUS,
  UMINUS,
  NOT,
  CTRANSPOSE,
  TRANSPOSE;

  /** The function that it calls, which a class may define. */
  public String functionName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
