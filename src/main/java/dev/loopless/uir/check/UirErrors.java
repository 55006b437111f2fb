package dev.loopless.uir.check;

import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;

/** The errors of one file. Checks stop once it is full, so that a hopeless file is refused fast. */
public final class UirErrors {
  private static final int MOST = 25;

  private final List<Diagnostic> errors = new ArrayList<>();

  public void add(Diagnostic error) {
    if (!isFull()) {
      errors.add(
          errors.size() == MOST - 1
              ? error.withNote(null, "checking stops after " + MOST + " errors")
              : error);
    }
  }

  public boolean isEmpty() {
    return errors.isEmpty();
  }

  public boolean isFull() {
    return errors.size() == MOST;
  }

  /** The errors from the top of the file down. */
  public List<Diagnostic> inOrder() {
    List<Diagnostic> sorted = new ArrayList<>(errors);
    if (sorted.size() > 1) {
      sorted.sort((a, b) -> Integer.compare(start(a), start(b)));
    }
    return List.copyOf(sorted);
  }

  private static int start(Diagnostic error) {
    return error.span() == null ? 0 : error.span().start();
  }
}
