package dev.loopless.lang.let;

import java.util.Optional;

/** The type of an expression. */
public enum LetType {
  INT("an integer"),
  BOOL("a boolean"),
  /** The type of {@code error}: no value ever arrives, so it may stand where any type is wanted. */
  ANY("anything");

  private final String description;

  LetType(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  boolean fits(LetType wanted) {
    return this == wanted || this == ANY;
  }

  /** The type that both fit, if there is one. */
  Optional<LetType> join(LetType other) {
    return fits(other) ? Optional.of(other) : Optional.of(this).filter(other::fits);
  }
}
