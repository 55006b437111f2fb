package dev.loopless.c.print;

import java.util.regex.Pattern;

/** Users' text inside the comments of generated C. */
public final class CommentText {
  /** Between the characters of what would open or close a comment, or start a trigraph. */
  private static final Pattern INSIDE_TOKEN =
      Pattern.compile("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?\\?)(?=[=/'()!<>-])");

  /** Controls, and the marks that reverse the text's direction, about which compilers warn. */
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cntrl}\\u202a-\\u202e\\u2066-\\u2069&&[^\\t]]");

  private static final Pattern COMMENT =
      Pattern.compile("^ */\\*.*\\*/\n| /\\*.*\\*/$", Pattern.MULTILINE | Pattern.UNIX_LINES);

  private CommentText() {}

  /** One line that can neither end its comment nor draw a warning. */
  public static String harmless(String text) {
    return INSIDE_TOKEN.matcher(INVISIBLE.matcher(text).replaceAll(" ")).replaceAll(" ");
  }

  /** A function without the remarks on its source, which equal code may differ in. */
  static String removedFrom(String function) {
    return COMMENT.matcher(function).replaceAll("");
  }
}
