package dev.loopless.classroom.grade;

import java.util.Locale;

/** The ways in which a grammar can be wrong, in the order that feedback gives them. */
public enum Fault {
  GRAMMAR_ERROR,
  WRONGLY_ACCEPTS,
  WRONGLY_REJECTS,
  NEVER_ENDS,
  AMBIGUOUS,
  WRONG_GROUPING,
  TOO_COSTLY;

  /** The name in JSON and JUnit reports. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
