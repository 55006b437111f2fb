package dev.loopless.uir;

import dev.loopless.scalar.DType;

/** Which rules a graph is held to. */
public enum UirDialect {
  /** The language of a file that does not start with {@code dialect extended}. */
  PLAIN,
  /** Everything that a {@link UirFunction} can hold. */
  EXTENDED;

  public boolean has(DType dtype) {
    return this == EXTENDED || dtype.bits() <= DType.I32.bits();
  }
}
