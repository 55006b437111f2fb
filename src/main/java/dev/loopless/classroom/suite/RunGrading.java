package dev.loopless.classroom.suite;

import dev.loopless.classroom.suite.Candidate.Verb;
import dev.loopless.verify.Finished;
import java.util.List;

/** Grades a test marked {@code # expect: VERDICT}. */
final class RunGrading {
  /** By exit code. */
  private static final List<String> VERDICTS = List.of("pass", "assert_fail", "invalid");

  private RunGrading() {}

  static void grade(Attempt attempt, String verdict) {
    if (!VERDICTS.contains(verdict)) {
      throw TestFailure.wrongTest("'# expect:' takes one of " + String.join(", ", VERDICTS));
    }
    Finished right =
        new Candidate.Builtin()
            .invoke(Verb.RUN, attempt.path(), attempt.workspace(), attempt.limit());
    if (right.exitCode() != VERDICTS.indexOf(verdict)) {
      throw TestFailure.wrongTest(
          "it expects "
              + verdict
              + ", but the result is "
              + VERDICTS.get(right.exitCode())
              + "\n"
              + right.err());
    }
    Finished given = attempt.invoke(Verb.RUN);
    if (given.exitCode() != right.exitCode()) {
      throw new TestFailure(
          "run exited with "
              + given.exitCode()
              + ", but must exit with "
              + right.exitCode()
              + " ("
              + verdict
              + ")\n"
              + given.err());
    }
    List<String> named = linesStarting("assert failed:", right);
    if (!named.isEmpty() && !linesStarting("assert failed:", given).equals(named)) {
      throw new TestFailure("stderr must have the one line '" + named.get(0) + "'\n" + given.err());
    }
    if (verdict.equals("invalid") && linesStarting("invalid:", given).isEmpty()) {
      throw new TestFailure("stderr must have a line that starts 'invalid:'\n" + given.err());
    }
  }

  private static List<String> linesStarting(String prefix, Finished run) {
    return run.err().lines().filter(line -> line.startsWith(prefix)).toList();
  }
}
