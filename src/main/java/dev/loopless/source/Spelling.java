package dev.loopless.source;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The nearest name within one edit for every three letters, the first by alphabet in a tie. */
  public static Optional<String> nearest(String word, Collection<String> names) {
    int allowed = word.length() / 3;
    Optional<String> nearest = Optional.empty();
    for (String name : new TreeSet<>(names)) {
      int edits =
          new DamerauLevenshteinDistance(allowed)
              .apply(word.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (edits >= 0 && !name.equals(word)) {
        nearest = Optional.of(name);
        if (edits == 0) {
          break;
        }
        allowed = edits - 1;
      }
    }
    return nearest;
  }

  /** Adds "did you mean" to a diagnostic if some name is near enough. */
  public static Diagnostic suggest(Diagnostic diagnostic, String word, Collection<String> names) {
    return nearest(word, names)
        .map(name -> diagnostic.withHelp("did you mean " + name + "?"))
        .orElse(diagnostic);
  }
}
