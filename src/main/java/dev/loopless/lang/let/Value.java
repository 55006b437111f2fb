package dev.loopless.lang.let;

import java.math.BigInteger;

/** What an expression evaluates to. Its text is the literal that denotes it. */
public sealed interface Value {
  record Int(BigInteger number) implements Value {
    @Override
    public String toString() {
      return number.toString();
    }
  }

  record Bool(boolean truth) implements Value {
    @Override
    public String toString() {
      return Boolean.toString(truth);
    }
  }

  default Type type() {
    return this instanceof Int ? Type.INT : Type.BOOL;
  }

  default boolean isTrue() {
    return this instanceof Bool bool && bool.truth();
  }
}
