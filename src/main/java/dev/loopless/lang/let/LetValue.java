package dev.loopless.lang.let;

import java.math.BigInteger;

/** What an expression evaluates to. Its text is the literal that denotes it. */
public sealed interface LetValue {
  record Int(BigInteger number) implements LetValue {
    @Override
    public String toString() {
      return number.toString();
    }
  }

  record Bool(boolean truth) implements LetValue {
    @Override
    public String toString() {
      return Boolean.toString(truth);
    }
  }

  default LetType type() {
    return this instanceof Int ? LetType.INT : LetType.BOOL;
  }

  default boolean isTrue() {
    return this instanceof Bool bool && bool.truth();
  }
}
