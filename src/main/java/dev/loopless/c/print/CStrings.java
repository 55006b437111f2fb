package dev.loopless.c.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** Users' text as C strings. */
public final class CStrings {
  private CStrings() {}

  /** UTF-8 in octal escapes, which no compiler's idea of the source's encoding can change. */
  public static String literal(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte each : text.getBytes(UTF_8)) {
      if (each == '\n') {
        quoted.append("\\n");
      } else if (each < ' ' || each > '~') {
        quoted.append(String.format(Locale.ROOT, "\\%03o", each & 0xff));
      } else {
        quoted.append("\"\\?".indexOf(each) >= 0 ? "\\" : "").append((char) each);
      }
    }
    return quoted.append('"').toString();
  }
}
