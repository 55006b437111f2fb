package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every engine turns line ends into a line feed before a pattern sees them. This adapts a grammar
 * that insists on CR LF, as those of Internet protocols do.
 */
record CrLf(SymbolClasses alphabet, WorkLimit budget) {
  /** Whether some rule is there for CR LF, and none for a line feed alone. */
  boolean isWantedBy(Collection<TokenRule> rules) {
    List<TextShape> lineEnds =
        rules.stream()
            .map(rule -> new TextShape(rule.dfa(), alphabet))
            .filter(shape -> !shape.isFree(0))
            .toList();
    return lineEnds.stream().anyMatch(shape -> shape.example().contains("\r\n"))
        && lineEnds.stream().noneMatch(shape -> shape.matchesAny("\n"));
  }

  /** The rule, going on from a line feed as it would from CR LF. */
  TokenRule readingLineFeeds(TokenRule rule) {
    Dfa<Acceptance> dfa = rule.dfa();
    int lineFeed = alphabet.symbol('\n');
    return rule.matching(
        Dfa.explore(
            0,
            new Dfa.Behaviour<Integer, Acceptance>() {
              @Override
              public @Nullable Acceptance label(Integer state) {
                return dfa.label(state);
              }

              @Override
              public BitSet symbols(Integer state) {
                BitSet symbols = new BitSet();
                dfa.edges(state).forEach(edge -> symbols.or(edge.symbols()));
                symbols.set(lineFeed);
                return symbols;
              }

              @Override
              public @Nullable Integer next(Integer state, int symbol) {
                int from = symbol == lineFeed ? dfa.next(state, alphabet.symbol('\r')) : state;
                int next = from == Dfa.DEAD ? Dfa.DEAD : dfa.next(from, symbol);
                return next == Dfa.DEAD ? null : next;
              }
            },
            budget));
  }
}
