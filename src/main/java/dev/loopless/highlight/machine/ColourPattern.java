package dev.loopless.highlight.machine;

import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.token.Effect;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.TokenRule;
import org.jspecify.annotations.Nullable;

/**
 * Text to colour, and the change of mode that follows.
 *
 * @param rule the rule to name in a warning; none for text that no rule matches
 */
public record ColourPattern(Regex regex, Kind kind, Effect effect, @Nullable TokenRule rule) {
  public ColourPattern with(Regex other) {
    return new ColourPattern(other, kind, effect, rule);
  }

  /** Whether it reads nothing. Only the last pattern of a mode may. */
  public boolean isFallback() {
    return regex.equals(Regex.EMPTY);
  }
}
