package dev.loopless.classroom.grade;

import java.util.Optional;

/** Knows the right answer for a text: the reference does, and so do a handout's labels. */
interface AnswerKey {
  /** Empty if the text must be rejected. */
  Optional<Valid> lookUp(String text);

  /** A text of the language. Its groups cost time, so they are found only when asked for. */
  interface Valid {
    Groups groups();
  }
}
