package dev.loopless.g4;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.tool.ANTLRMessage;
import org.antlr.v4.tool.ANTLRToolListener;
import org.antlr.v4.tool.ErrorType;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.LeftRecursionCyclesMessage;
import org.antlr.v4.tool.Rule;
import org.jspecify.annotations.Nullable;

/** Collects what ANTLR's tool says about a grammar, as diagnostics. */
final class ToolMessages implements ANTLRToolListener {
  /** Later messages mostly follow from the first ones. */
  private static final int MOST_SHOWN = 20;

  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();

  @Override
  public void info(String message) {}

  @Override
  public void error(ANTLRMessage message) {
    // After one error, what the tool makes of the rest of the syntax is guesswork.
    if (message.getErrorType() == ErrorType.SYNTAX_ERROR && !errors.isEmpty()) {
      return;
    }
    errors.add(PlainWords.of(message, Diagnostic.Severity.ERROR, span(message)));
  }

  @Override
  public void warning(ANTLRMessage message) {
    warnings.add(PlainWords.of(message, Diagnostic.Severity.WARNING, span(message)));
  }

  List<Diagnostic> warnings() {
    return warnings.stream().limit(MOST_SHOWN).toList();
  }

  void throwIfErrors() {
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors.stream().limit(MOST_SHOWN).toList());
    }
  }

  /** Some messages point at no written token, so the name of a rule or the grammar stands in. */
  private static @Nullable Span span(ANTLRMessage message) {
    if (message instanceof LeftRecursionCyclesMessage
        && message.getArgs()[0] instanceof Collection<?> cycles
        && cycles.iterator().next() instanceof Collection<?> cycle
        && cycle.iterator().next() instanceof Rule rule) {
      return LoadedGrammar.span(rule);
    }
    if (message.getErrorType() == ErrorType.NO_RULES
        && message.getArgs()[1] instanceof Grammar grammar) {
      return LoadedGrammar.nameSpan(grammar.ast);
    }
    return GrammarText.span(message.offendingToken);
  }
}
