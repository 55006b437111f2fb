package dev.loopless.highlight.automaton;

/** What has been read when a rule's automaton accepts. */
public enum Acceptance {
  /** The whole token. */
  TOKEN,

  /**
   * The token up to where it opens a nested part, as a comment does within a comment. The edges
   * {@link SymbolClasses#INSIDE} and {@link SymbolClasses#AFTER} say how it goes on.
   */
  OPENING,

  /** The rest of a nested part. */
  CLOSING
}
