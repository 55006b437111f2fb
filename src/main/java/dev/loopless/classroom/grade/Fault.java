package dev.loopless.classroom.grade;

import dev.loopless.classroom.Criterion;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The ways in which a grammar can be wrong, in the order that feedback gives them. */
public enum Fault {
  NO_GRAMMAR,
  GRAMMAR_ERROR,
  WRONGLY_ACCEPTS,
  WRONGLY_REJECTS,
  NEVER_ENDS,
  AMBIGUOUS,
  WRONG_GROUPING,
  TOO_COSTLY;

  /** The criteria that a grammar with this fault does not meet. */
  public Set<Criterion> costs() {
    return switch (this) {
      case NO_GRAMMAR, GRAMMAR_ERROR, TOO_COSTLY -> EnumSet.allOf(Criterion.class);
      case WRONGLY_ACCEPTS, NEVER_ENDS -> EnumSet.of(Criterion.REJECTS);
      case WRONGLY_REJECTS -> EnumSet.of(Criterion.ACCEPTS);
      case AMBIGUOUS -> EnumSet.of(Criterion.UNAMBIGUOUS);
      case WRONG_GROUPING -> EnumSet.of(Criterion.GROUPING);
    };
  }

  /** The name in JSON and JUnit reports. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
