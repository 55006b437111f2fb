package dev.loopless.highlight.machine;

/** How much text an engine shows to a pattern. */
public enum Reach {
  /** The rest of the line, with its line end. */
  LINE,
  FILE
}
