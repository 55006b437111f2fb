package dev.loopless.classroom.suite;

import dev.loopless.classroom.suite.Candidate.Verb;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/** One candidate at one test. */
record Attempt(
    Candidate candidate, Path path, SourceFile file, ScratchFolder workspace, Duration limit) {
  /** How a command exited, within the limits. */
  Finished invoke(Verb verb) {
    Finished finished = candidate.invoke(verb, path, workspace, limit);
    return switch (finished.ending()) {
      case EXITED -> finished;
      case TIMED_OUT ->
          throw new TestFailure(
              verb.word() + " ran past the time limit of " + limit.toSeconds() + " s");
      case PRINTED_TOO_MUCH -> throw new TestFailure(verb.word() + " " + finished.failure());
    };
  }

  /** What a command that must succeed printed. */
  String output(Verb verb) {
    Finished finished = invoke(verb);
    if (!finished.succeeded()) {
      throw new TestFailure(verb.word() + " " + finished.failure());
    }
    return finished.out();
  }

  /** The test's program, which must be valid. */
  UirProgram program() {
    return reference(() -> UirProgram.readValid(file));
  }

  /** Works out part of the right answer. If loopless refuses that, the test is at fault. */
  static <T> T reference(Supplier<T> answer) {
    try {
      return answer.get();
    } catch (DiagnosticException e) {
      throw TestFailure.wrongTest("it is invalid\n" + e.getMessage());
    }
  }
}
