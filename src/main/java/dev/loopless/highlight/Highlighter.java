package dev.loopless.highlight;

import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.automaton.Budget;
import dev.loopless.highlight.export.Format;
import dev.loopless.highlight.export.Title;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.show.Scanner;
import dev.loopless.highlight.token.Kind;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.Lexicon;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The highlighting of one grammar. */
public final class Highlighter {
  /** A definition for an engine, and a warning for each rule that it does not follow exactly. */
  public record Export(String text, List<Diagnostic> warnings) {}

  private final SourceFile source;
  private final LoadedGrammar grammar;
  private final Title title;
  private final Lexicon lexicon;
  private final Kinds kinds;

  public Highlighter(SourceFile source, ScopeMap scopes) {
    this.source = source;
    grammar = LoadedGrammar.load(source);
    title = Title.of(grammar.grammar().name, scopes.extensions());
    lexicon = withinBudget(source, budget -> new Lexicon(grammar.lexer(), budget));
    kinds = new Kinds(lexicon, scopes);
  }

  /** The kind of a token type, which is the same number in the grammar's generated lexer. */
  public Kind kind(int tokenType) {
    return kinds.ofType(tokenType);
  }

  /** Cuts a whole file into tokens and their kinds, with ANTLR's own lexer. */
  public List<Piece> scan(SourceFile file) {
    return Scanner.scan(grammar.lexer(), kinds, file);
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

  private static <T> T withinBudget(SourceFile source, Function<Budget, T> work) {
    try {
      return work.apply(new Budget());
    } catch (Budget.Exceeded e) {
      throw new DiagnosticException(
          new Span(source, 0, 0), "the grammar is too large or too complex to highlight");
    }
  }
}
