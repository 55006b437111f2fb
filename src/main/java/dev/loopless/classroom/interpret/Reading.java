package dev.loopless.classroom.interpret;

/** What a grammar made of one text. Offsets count code points. */
public sealed interface Reading {
  /**
   * The whole text was parsed.
   *
   * @param contested whether the text may have a second tree
   */
  record Accepted(ParsedTree.Node tree, boolean contested) implements Reading {}

  /** The start rule ended without an error, but never read the text from {@code offset} on. */
  record StoppedEarly(int offset) implements Reading {}

  /** Only an empty token matches at {@code offset}, so ANTLR's lexer would never get past it. */
  record Endless(int offset) implements Reading {
    public static final String REASON = "the lexer matches the empty text here, again and again";
  }

  /**
   * The lexer or the parser found an error.
   *
   * @param hopeless whether the end of the text played no part, so that no continuation can help
   */
  record Rejected(int offset, String reason, boolean hopeless) implements Reading {}
}
