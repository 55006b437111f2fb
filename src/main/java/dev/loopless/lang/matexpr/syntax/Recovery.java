package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ABSTRACT_TYPE;
import static dev.loopless.grammar.MatexprParser.ASSIGN;
import static dev.loopless.grammar.MatexprParser.BROKEN;
import static dev.loopless.grammar.MatexprParser.MUTABLE_STRUCT;
import static dev.loopless.grammar.MatexprParser.NAME;
import static dev.loopless.grammar.MatexprParser.NEWLINE;
import static dev.loopless.grammar.MatexprParser.UNKNOWN;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** A file's tokens, from which the statements that do not parse are taken out one by one. */
final class Recovery {
  private final List<Lexeme> tokens;
  private final IdentityHashMap<Token, List<Lexeme>> defined = new IdentityHashMap<>();

  Recovery(List<Lexeme> tokens) {
    this.tokens = tokens;
  }

  List<Lexeme> tokens() {
    return tokens;
  }

  /** The tokens between the line breaks that end statements, around one token. */
  List<Lexeme> lineOf(Lexeme token) {
    return around(token, Integer.MAX_VALUE);
  }

  /** Replaces the smallest run of whole lines and whole blocks around a token by one token. */
  void setAside(Lexeme token) {
    List<Lexeme> statement = around(token, depthOf(lineOf(token)));
    statement = around(token, depthOf(statement));
    if (statement.isEmpty()) {
      statement = tokens.subList(0, tokens.size() - 1);
    }
    Lexeme broken = statement.get(0).implied(BROKEN, "");
    broken.depth = depthOf(statement);
    broken.setStopIndex(statement.get(statement.size() - 1).getStopIndex());
    defined.put(broken, namesDefinedIn(statement, broken.depth));
    statement.clear();
    statement.add(broken);
  }

  /** The names that a statement which was set aside seemed to define. */
  List<Lexeme> definedBy(Token broken) {
    return defined.getOrDefault(broken, List.of());
  }

  /** The names that the statement from one token to another seems to define. */
  List<Lexeme> definedBetween(Token first, Token last) {
    List<Lexeme> statement = tokens.subList(first.getTokenIndex(), last.getTokenIndex() + 1);
    return namesDefinedIn(statement, depthOf(statement));
  }

  private List<Lexeme> around(Lexeme token, int depth) {
    int from = token.getTokenIndex();
    int to = from;
    while (from > 0 && !isBoundary(tokens.get(from - 1), depth)) {
      from--;
    }
    while (to < tokens.size() - 1 && !isBoundary(tokens.get(to), depth)) {
      to++;
    }
    return tokens.subList(from, to);
  }

  private static boolean isBoundary(Lexeme token, int depth) {
    return token.getType() == NEWLINE && token.depth <= depth;
  }

  private static int depthOf(List<Lexeme> run) {
    return run.stream().mapToInt(token -> token.depth).min().orElse(0);
  }

  /** A function's name, or the names before each {@code =} that starts a line. */
  private static List<Lexeme> namesDefinedIn(List<Lexeme> statement, int depth) {
    List<Lexeme> names = new ArrayList<>();
    List<Lexeme> onLine = new ArrayList<>();
    int lineDepth = depth;
    for (int at = 0; at < statement.size(); at++) {
      Lexeme token = statement.get(at);
      Lexeme next = statement.get(Math.min(at + 1, statement.size() - 1));
      if (opensDefinition(token) && token.depth == depth && next.getType() == NAME) {
        return List.of(next);
      } else if (token.getType() == NEWLINE) {
        onLine.clear();
        lineDepth = token.depth;
      } else if (token.getType() == UNKNOWN && token.getText().equals("(")) {
        // In the unfinished call f(x; k = 1, nothing is being defined.
        onLine.clear();
        lineDepth = -1;
      } else if (token.getType() == NAME && token.depth == lineDepth) {
        onLine.add(token);
      } else if (token.getType() == ASSIGN) {
        names.addAll(onLine);
        onLine.clear();
      }
    }
    return names;
  }

  private static boolean opensDefinition(Lexeme token) {
    return token.is("function")
        || token.is("struct")
        || token.getType() == MUTABLE_STRUCT
        || token.getType() == ABSTRACT_TYPE;
  }
}
