package dev.loopless.classroom;

import dev.loopless.source.SourceFile;
import java.util.List;

/** What a grammar is checked against: a whole exercise, or the part that students are given. */
public sealed interface Assignment permits Exercise, Handout {
  String name();

  /** What the student reads. */
  Task task();

  /** The grammar to start from, under the file name that it is handed out with. */
  SourceFile handedOut();

  List<String> hints();

  /** Whether a text with two parse trees is a fault. */
  boolean unambiguous();

  /** Whether trees must nest as the reference's do. */
  boolean grouped();
}
