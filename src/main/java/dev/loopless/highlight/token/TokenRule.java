package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.Ending;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import org.jspecify.annotations.Nullable;

/** A lexer rule that is not a fragment. Two rules are equal only if they are the same. */
public final class TokenRule {
  private final String name;
  private final @Nullable Span span;
  private final int mode;
  private final Commands commands;
  private final Dfa<Ending> dfa;

  TokenRule(String name, @Nullable Span span, int mode, Commands commands, Dfa<Ending> dfa) {
    this.name = name;
    this.span = span;
    this.mode = mode;
    this.commands = commands;
    this.dfa = dfa;
  }

  /** Its name, or the quoted literal if a parser rule implies it. */
  public String name() {
    return name;
  }

  public int mode() {
    return mode;
  }

  public Commands commands() {
    return commands;
  }

  /** What it matches: nothing, if it is too complex. */
  public Dfa<Ending> dfa() {
    return dfa;
  }

  /** A warning that completes the sentence "rule NAME". */
  public Diagnostic warning(String predicate) {
    return Diagnostic.warning(span, "rule " + name + " " + predicate);
  }

  public Diagnostic leftOut() {
    return warning("is left out: it is too complex to write as a pattern");
  }
}
