package dev.loopless.classroom;

import dev.loopless.source.SourceFile;
import java.nio.file.Path;

/** What one student handed in, which gets one row of a class's table. */
public sealed interface Submission {
  /** The name of the student's folder, or else that of the file without its extension. */
  String student();

  Path path();

  /** A grammar, and the rule for which other files it may use. */
  record Grammar(String student, Path path, Reach reach) implements Submission {}

  /** A folder or a file in which there is nothing to grade. */
  record Missing(String student, Path path, String reason) implements Submission {}

  /** Reads a file that a grammar names by {@code import} or {@code tokenVocab}, or refuses to. */
  interface Reach {
    SourceFile read(Path file);
  }
}
