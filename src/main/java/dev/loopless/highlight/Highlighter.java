package dev.loopless.highlight;

import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.export.Format;
import dev.loopless.highlight.export.Title;
import dev.loopless.highlight.show.CoveringLexer;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.Overrides;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** The highlighting of one grammar. */
public final class Highlighter {
  /** A definition for an engine, and a warning for each rule that it does not follow exactly. */
  public record Export(String text, List<Diagnostic> warnings) {}

  private final SourceFile source;
  private final LoadedGrammar grammar;
  private final Title title;
  private final Overrides overrides;
  private final RuleAutomata lexicon;
  private final Kinds kinds;

  public Highlighter(SourceFile source, ScopeMap scopes) {
    this.source = source;
    grammar = LoadedGrammar.load(source);
    title = Title.of(grammar.grammar().name, scopes.extensions());
    overrides = Overrides.apply(scopes, grammar.lexer());
    lexicon = withinBudget(source, budget -> new RuleAutomata(grammar.lexer(), budget));
    kinds = withinBudget(source, budget -> new Kinds(lexicon, overrides, budget));
  }

  /** The usual kind of a token type, which is the same number in the grammar's generated lexer. */
  public Kind kind(int tokenType) {
    return kinds.ofType(tokenType);
  }

  /** Cuts a whole file into tokens and their kinds, with ANTLR's own lexer. */
  public List<Piece> scan(SourceFile file) {
    return CoveringLexer.scan(grammar.lexer(), lexicon, kinds, file);
  }

  /** Lists each rule's kinds, and the reasons for them. */
  public String explain() {
    return Explanation.of(lexicon, kinds, overrides.switchedOff());
  }

  /** Names the rules whose code {@link #scan} does not run. */
  public List<Diagnostic> warnings() {
    return lexicon.codeWarnings();
  }

  public Export export(Format format) {
    Set<Diagnostic> warnings = new LinkedHashSet<>(lexicon.codeWarnings());
    warnings.addAll(lexicon.patternWarnings());
    String text =
        withinBudget(source, budget -> format.write(title, lexicon, kinds, budget, warnings));
    return new Export(text, List.copyOf(warnings));
  }

  private static <T> T withinBudget(SourceFile source, Function<WorkLimit, T> work) {
    WorkLimit budget = new WorkLimit();
    try {
      return work.apply(budget);
    } catch (WorkLimit.Exceeded e) {
      Span start = new Span(source, 0, 0);
      String message = "the grammar is too large or too complex to highlight";
      throw new DiagnosticException(
          budget
              .costliest()
              .map(
                  rule ->
                      Diagnostic.error(
                              Objects.requireNonNullElse(rule.span(), start),
                              message + "; rule " + rule.name() + " takes the most work")
                          .withHelp(
                              "simplify it, or say " + rule.name() + " = \"off\" in a scope map"))
              .orElse(Diagnostic.error(start, message)));
    }
  }
}
