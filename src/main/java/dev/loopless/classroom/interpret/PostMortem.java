package dev.loopless.classroom.interpret;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.jspecify.annotations.Nullable;

/**
 * Explains a rejection by parsing again with other tokens. ANTLR's own list of expected tokens is
 * that of the last decision, which may lie far before the error.
 */
final class PostMortem {
  /** How many tokens before the error are tried under another type. */
  private static final int SUSPECTS = 12;

  private final StrictParser parser;
  private final ATN lexer;
  private final List<Token> tokens;
  private final int rule;
  private final Budget budget;

  PostMortem(StrictParser parser, ATN lexer, List<Token> tokens, int rule, Budget budget) {
    this.parser = parser;
    this.lexer = lexer;
    this.tokens = tokens;
    this.rule = rule;
    this.budget = budget;
  }

  /** The tokens without the markers of the end and of a lexer's error. */
  static List<NamedToken> lexemes(List<Token> tokens, Vocabulary vocabulary) {
    return tokens.stream()
        .filter(token -> token.getType() >= Token.MIN_USER_TOKEN_TYPE)
        .map(token -> lexeme(token, vocabulary))
        .toList();
  }

  Rejection rejection() {
    int taken = taken(tokens);
    List<NamedToken> lexemes = lexemes(tokens, parser.getVocabulary());
    try {
      return new Rejection(lexemes, taken, expected(taken), shadowed(taken, lexemes.size()));
    } catch (Budget.Exhausted e) {
      return new Rejection(lexemes, taken, List.of(), null);
    }
  }

  private List<String> expected(int taken) {
    List<String> expected = new ArrayList<>();
    for (int type = Token.MIN_USER_TOKEN_TYPE; type <= parser.getATN().maxTokenType; type++) {
      if (taken(ended(taken, type, Token.EOF)) > taken) {
        expected.add(parser.getVocabulary().getDisplayName(type));
      }
    }
    if (parser.attempt(ended(taken, Token.EOF), rule, null).tree() != null) {
      expected.add("the end of the text");
    }
    return expected;
  }

  private List<Token> ended(int kept, int... types) {
    List<Token> ended = new ArrayList<>(tokens.subList(0, kept));
    IntStream.of(types).mapToObj(type -> new CommonToken(type, "")).forEach(ended::add);
    return ended;
  }

  private Rejection.@Nullable Shadowed shadowed(int taken, int count) {
    for (int index = Math.min(taken, count - 1); index >= Math.max(0, taken - SUSPECTS); index--) {
      Token token = tokens.get(index);
      for (int rival : rivals(token)) {
        List<Token> changed = new ArrayList<>(tokens);
        changed.set(index, new CommonToken(rival, token.getText()));
        if (taken(changed) > taken) {
          Vocabulary vocabulary = parser.getVocabulary();
          return new Rejection.Shadowed(lexeme(token, vocabulary), name(rival, vocabulary));
        }
      }
    }
    return null;
  }

  /** The types of the lexer rules that match a token's text but lost to its own rule. */
  private List<Integer> rivals(Token token) {
    int[] text = token.getText().codePoints().toArray();
    Map<Place, BitSet> known = new HashMap<>();
    return lexer.modeToStartState.stream()
        .flatMap(
            mode ->
                Stream.of(mode.getTransitions())
                    .filter(entry -> ends(entry.target, 0, text, known).get(text.length))
                    .map(entry -> lexer.ruleToTokenType[entry.target.ruleIndex])
                    .dropWhile(type -> type != token.getType())
                    .skip(1))
        .toList();
  }

  private record Place(int state, int offset) {}

  /** The offsets at which a lexer rule can end, from one of its states at an offset. */
  private BitSet ends(ATNState state, int offset, int[] text, Map<Place, BitSet> known) {
    BitSet ends = new BitSet();
    BitSet earlier = known.putIfAbsent(new Place(state.stateNumber, offset), ends);
    if (earlier != null) {
      return earlier;
    }
    budget.spend(Budget.CLOSURE);
    if (state instanceof RuleStopState) {
      ends.set(offset);
      return ends;
    }
    for (Transition edge : state.getTransitions()) {
      if (edge instanceof RuleTransition call) {
        for (int end : ends(call.target, offset, text, known).stream().toArray()) {
          ends.or(ends(call.followState, end, text, known));
        }
      } else if (edge.isEpsilon()) {
        ends.or(ends(edge.target, offset, text, known));
      } else if (offset < text.length && edge.matches(text[offset], 0, Character.MAX_CODE_POINT)) {
        ends.or(ends(edge.target, offset + 1, text, known));
      }
    }
    return ends;
  }

  /** How far the parser gets. Reaching a good end counts as taking the end too. */
  private int taken(List<Token> sentence) {
    StrictParser.Attempt attempt = parser.attempt(sentence, rule, null);
    boolean whole = attempt.tree() != null && attempt.next().getType() == Token.EOF;
    return attempt.next().getTokenIndex() + (whole ? 1 : 0);
  }

  private static NamedToken lexeme(Token token, Vocabulary vocabulary) {
    return new NamedToken(name(token.getType(), vocabulary), token.getText());
  }

  private static String name(int type, Vocabulary vocabulary) {
    return Objects.requireNonNullElse(
        vocabulary.getSymbolicName(type), vocabulary.getDisplayName(type));
  }
}
