package dev.loopless.matrix;

import java.util.Locale;

/** Which entries of an argument or a result C passes. */
public enum Packing {
  WHOLE,
  /** The diagonal or the triangle that its structure leaves free. */
  PACKED,
  /** Those that are not structural zeros. */
  SPARSE;

  /** As it is declared, such as {@code Packed()}. */
  public String spelling() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT) + "()";
  }
}
