package dev.loopless.c;

import dev.loopless.c.name.CNames;
import dev.loopless.c.print.CStrings;
import dev.loopless.c.print.Helpers;
import dev.loopless.matrix.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** What a header says about the failures of one kernel: a name and a message for each status. */
public final class StatusCodes {
  private static final int MOST_WORDS_IN_NAME = 6;

  /** C99 promises strings of 4095 bytes, and a character takes up to four. */
  private static final int MOST_CHARACTERS = 1000;

  private StatusCodes() {}

  /** The function that gives the message for a status. */
  public static String messageFunction(String kernel) {
    return kernel + "_error_message";
  }

  static String prefix(String kernel) {
    return kernel + "_ERROR_";
  }

  /** Empty if it cannot fail. Two headers may declare the very same kernel, hence the guard. */
  static String of(String kernel, List<Failure> failures) {
    if (failures.isEmpty()) {
      return "";
    }
    Set<String> taken = new HashSet<>();
    List<String> constants = new ArrayList<>();
    StringBuilder cases = new StringBuilder();
    for (Failure failure : failures) {
      String wish = prefix(kernel) + words(failure.message());
      String name = wish;
      for (int tries = 2; !taken.add(name); tries++) {
        name = wish + "_" + tries;
      }
      constants.add(DocComment.line(failure.text()) + "\n" + name + " = " + (constants.size() + 1));
      cases.append("    case " + name + ": return " + literal(failure.text()) + ";\n");
    }
    String text =
        """
        /** Why %1$s failed. */
        enum {
        %2$s};

        /** The file, line and message of a status of %1$s. */
        static inline const char *%3$s(int status) {
          switch (status) {
        %4$s    default: return status == 0 ? "no failure" : "unknown status";
          }
        }
        """
            .formatted(
                kernel, String.join(",\n", constants).indent(2), messageFunction(kernel), cases);
    return Helpers.once(prefix(kernel) + Helpers.checksum(text), text) + "\n";
  }

  /** A name comes from the message, so that it survives edits that move lines or add failures. */
  private static String words(String message) {
    String words =
        Arrays.stream(message.split("[^\\p{L}\\p{N}]+"))
            .filter(word -> !word.isEmpty())
            .limit(MOST_WORDS_IN_NAME)
            .collect(Collectors.joining("_"));
    return CNames.identifier("x" + (words.isEmpty() ? "raised" : words))
        .substring(1)
        .toUpperCase(Locale.ROOT);
  }

  private static String literal(String text) {
    int length = Math.min(MOST_CHARACTERS, text.codePointCount(0, text.length()));
    return CStrings.literal(text.substring(0, text.offsetByCodePoints(0, length)));
  }
}
