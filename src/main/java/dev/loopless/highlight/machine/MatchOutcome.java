package dev.loopless.highlight.machine;

import dev.loopless.highlight.regex.Regex;
import dev.loopless.highlight.token.Effect;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.TokenRule;

/**
 * What follows from a match.
 *
 * @param decisive whether it opens a nested part, and so will be longer than any rival's match
 */
record MatchOutcome(TokenRule rule, Kind kind, Effect effect, boolean decisive) {
  ColourPattern after(Regex regex) {
    return new ColourPattern(regex, kind, effect, rule);
  }
}
