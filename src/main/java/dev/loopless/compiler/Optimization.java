package dev.loopless.compiler;

/** What generated code is made for. */
public enum Optimization {
  /** Straight-line code. */
  SPEED,
  /** Loops and calls wherever they take less room. */
  SIZE
}
