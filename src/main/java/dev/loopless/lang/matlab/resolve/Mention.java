package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.DottedName;
import dev.loopless.lang.matlab.syntax.Identifier;
import org.jspecify.annotations.Nullable;

/**
 * A name where it is written, with the fields after it, which may be parts of a dotted name.
 *
 * @param use null where the name is not the head of an index chain
 */
public record Mention(DottedName name, Kind kind, Scope scope, @Nullable Use use) {
  /** What the place allows the name to be. */
  public enum Kind {
    VARIABLE,
    FUNCTION,
    EITHER
  }

  public Identifier head() {
    return name.parts().get(0);
  }
}
