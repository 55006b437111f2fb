package dev.loopless.classroom.grade;

import org.jspecify.annotations.Nullable;

/**
 * One fault of a submission.
 *
 * @param text the text that shows it, if one does
 * @param summary one line
 * @param detail whole lines that explain it, or none
 */
public record Finding(Fault fault, @Nullable String text, String summary, String detail) {
  Finding followedBy(String lines) {
    return new Finding(fault, text, summary, detail + lines);
  }
}
