package dev.loopless.source;

import java.util.regex.Pattern;

/** Keeps the control characters in a user's text from driving the terminal. */
public final class Printable {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\t\n]]");

  private Printable() {}

  /** The text with a replacement character for each of them. Tabs and line feeds stay. */
  public static String of(String text) {
    return CONTROL.matcher(text).replaceAll("\uFFFD");
  }
}
