package dev.loopless.highlight.token;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Vocabulary;

/** The kind of each token type: the one in the scope map, or else the inferred one. */
public final class Kinds {
  private final Lexicon lexicon;
  private final Map<Integer, Kind> byType = new HashMap<>();

  public Kinds(Lexicon lexicon, ScopeMap scopes) {
    this.lexicon = lexicon;
    assign(scopes);
    Inference inference = new Inference(lexicon);
    // A type's own rule speaks for it before any rule that only borrows it with type(...).
    for (boolean own : List.of(true, false)) {
      for (TokenRule rule : lexicon.rules()) {
        int type = rule.commands().type();
        String name = lexicon.typeName(type);
        if (!rule.commands().more() && (!own || name.equals(rule.name()))) {
          byType.computeIfAbsent(type, t -> inference.kind(rule, name));
        }
      }
    }
  }

  private void assign(ScopeMap scopes) {
    Vocabulary vocabulary = lexicon.vocabulary();
    Map<String, Integer> types = new HashMap<>();
    for (int type = 1; type <= vocabulary.getMaxTokenType(); type++) {
      types.put(lexicon.typeName(type), type);
      types.put(vocabulary.getDisplayName(type), type);
    }
    for (ScopeMap.Entry entry : scopes.entries()) {
      Integer type = types.get(entry.token());
      if (type == null) {
        Diagnostic error =
            Diagnostic.error(entry.span(), "the grammar has no token " + entry.token());
        boolean isRule =
            lexicon.rules().stream().anyMatch(rule -> rule.name().equals(entry.token()));
        throw new DiagnosticException(
            isRule
                ? error.withHelp(
                    "that rule's text goes into a token of another name; give that one the kind")
                : Spelling.suggest(error, entry.token(), types.keySet()));
      }
      byType.put(type, entry.kind());
    }
  }

  /** The kind of an ANTLR token type. One that no rule makes is plain. */
  public Kind ofType(int type) {
    return byType.getOrDefault(type, Kind.PLAIN);
  }

  /**
   * The kinds that a rule's text may end up with, likeliest first. There are several only if it
   * says {@code more}, since then the token that comes to finish it decides.
   */
  public List<Kind> ofRule(TokenRule rule) {
    if (!rule.commands().more()) {
      return List.of(ofType(rule.commands().type()));
    }
    Set<Kind> kinds = new LinkedHashSet<>();
    List<Integer> modes = new ArrayList<>(lexicon.modesAfter(rule));
    for (int i = 0; i < modes.size(); i++) {
      for (TokenRule next : lexicon.rules(modes.get(i))) {
        if (!next.commands().more()) {
          kinds.add(ofType(next.commands().type()));
        } else if (!next.commands().effect().equals(Effect.NONE)) {
          lexicon.modesAfter(next).stream()
              .filter(mode -> !modes.contains(mode))
              .forEach(modes::add);
        }
      }
    }
    // Text that is being typed is best taken as the start of something right.
    kinds.remove(Kind.INVALID);
    return kinds.isEmpty() ? List.of(Kind.INVALID) : List.copyOf(kinds);
  }
}
