package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.Origin;
import dev.loopless.source.Diagnostic;

/** A lexer rule that is not a fragment. Two rules are equal only if they are the same. */
public final class TokenRule {
  private final Origin origin;
  private final int mode;
  private final LexerCommands commands;
  private final Dfa<Acceptance> dfa;

  TokenRule(Origin origin, int mode, LexerCommands commands, Dfa<Acceptance> dfa) {
    this.origin = origin;
    this.mode = mode;
    this.commands = commands;
    this.dfa = dfa;
  }

  /** Its name, or the quoted literal if a parser rule implies it. */
  public String name() {
    return origin.name();
  }

  public Origin origin() {
    return origin;
  }

  /** The same rule with other texts. */
  TokenRule matching(Dfa<Acceptance> texts) {
    return new TokenRule(origin, mode, commands, texts);
  }

  public int mode() {
    return mode;
  }

  public LexerCommands commands() {
    return commands;
  }

  /** What it matches: nothing, if it is too complex. */
  public Dfa<Acceptance> dfa() {
    return dfa;
  }

  /** A warning that completes the sentence "rule NAME". */
  public Diagnostic warning(String predicate) {
    return Diagnostic.warning(origin.span(), "rule " + name() + " " + predicate);
  }

  public Diagnostic leftOut() {
    return warning("is left out: it is too complex to write as a pattern");
  }
}
