package dev.loopless.classroom.grade;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import java.util.List;

/** Looks for the faults of a grammar that ANTLR has accepted. */
interface Examiner {
  /** What each grammar may spend on one round of texts: a few seconds' work. */
  long STEPS = 100_000_000;

  /** A right grammar may be slow on the longest texts; it must get through this share of all. */
  double SHARE_NEEDED = 0.9;

  /**
   * What was found.
   *
   * @param finished whether enough texts were read to rule out the faults that were not found
   */
  record Result(List<Finding> findings, Grade.Extent extent, boolean finished) {}

  Result examine(InterpretedGrammar student);
}
