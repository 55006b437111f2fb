package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ADDITIVE;
import static dev.loopless.grammar.MatexprParser.ARRAY_MACRO;
import static dev.loopless.grammar.MatexprParser.ASSIGN;
import static dev.loopless.grammar.MatexprParser.COMPARISON;
import static dev.loopless.grammar.MatexprParser.FIRST;
import static dev.loopless.grammar.MatexprParser.FLOAT;
import static dev.loopless.grammar.MatexprParser.INNER_MACRO;
import static dev.loopless.grammar.MatexprParser.INTEGER;
import static dev.loopless.grammar.MatexprParser.LAST;
import static dev.loopless.grammar.MatexprParser.MACRO;
import static dev.loopless.grammar.MatexprParser.MULTIPLICATIVE;
import static dev.loopless.grammar.MatexprParser.NAME;
import static dev.loopless.grammar.MatexprParser.OTHERWISE;
import static dev.loopless.grammar.MatexprParser.POWER;
import static dev.loopless.grammar.MatexprParser.PREFIX;
import static dev.loopless.grammar.MatexprParser.SIGN;
import static dev.loopless.grammar.MatexprParser.STRING;
import static dev.loopless.grammar.MatexprParser.UNKNOWN;
import static dev.loopless.grammar.MatexprParser.UPDATE;

import dev.loopless.grammar.MatexprParser;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** A token, with the facts about its surroundings that spacing and recovery need. */
final class Lexeme extends CommonToken {
  private static final long serialVersionUID = 1;

  private static final Set<String> VALUE_STARTS =
      Set.of(
          "(",
          "[",
          "true",
          "false",
          "begin",
          "let",
          "if",
          "function",
          "for",
          "while",
          "return",
          "break",
          "continue");
  private static final Set<String> VALUE_ENDS =
      Set.of(")", "]", "}", "'", "true", "false", "end", "break", "continue");

  /** Whether a space, comment or line break comes just before. */
  boolean spaced;

  /** How many brackets and blocks enclose it. Their own delimiters count as outside. */
  int depth;

  Lexeme(Token token) {
    super(token);
    setText(token.getText());
  }

  /** A token that the source only implies, placed on another. */
  Lexeme implied(int impliedType, String impliedText) {
    Lexeme implied = new Lexeme(this);
    implied.setType(impliedType);
    implied.setText(impliedText);
    return implied;
  }

  /** An implied keyword or punctuation mark. */
  Lexeme implied(String literal) {
    int literalType = 1;
    while (!("'" + literal + "'").equals(MatexprParser.VOCABULARY.getLiteralName(literalType))) {
      literalType++;
    }
    return implied(literalType, literal);
  }

  /** Whether it is this keyword or punctuation mark, in its usual role. */
  boolean is(String literal) {
    return text.equals(literal) && MatexprParser.VOCABULARY.getLiteralName(type) != null;
  }

  boolean isNumber() {
    return type == INTEGER || type == FLOAT;
  }

  boolean startsValue() {
    return isAtom()
        || type == PREFIX
        || type == MACRO
        || type == INNER_MACRO
        || type == ARRAY_MACRO
        || (type != UNKNOWN && VALUE_STARTS.contains(text));
  }

  boolean endsValue() {
    return isAtom() || (type != UNKNOWN && VALUE_ENDS.contains(text));
  }

  private boolean isAtom() {
    return isNumber() || type == NAME || type == STRING || type == FIRST || type == LAST;
  }

  boolean continuesBlock() {
    return is("end") || is("else") || is("elseif");
  }

  /** Whether a statement goes on when a line ends with this. */
  boolean continuesLine() {
    return switch (type) {
      case ASSIGN, UPDATE, COMPARISON, SIGN, ADDITIVE, MULTIPLICATIVE, POWER, OTHERWISE -> true;
      default -> is(",") || is("?") || is("&&") || is("||") || is("->") || is("|>");
    };
  }
}
