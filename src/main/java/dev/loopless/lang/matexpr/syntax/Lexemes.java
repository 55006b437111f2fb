package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ASSIGN;
import static dev.loopless.grammar.MatexprParser.COMPARISON;
import static dev.loopless.grammar.MatexprParser.FLOAT;
import static dev.loopless.grammar.MatexprParser.FOREIGN_NUMBER;
import static dev.loopless.grammar.MatexprParser.MULTIPLICATIVE;
import static dev.loopless.grammar.MatexprParser.NAME;
import static dev.loopless.grammar.MatexprParser.NEWLINE;
import static dev.loopless.grammar.MatexprParser.POWER;
import static dev.loopless.grammar.MatexprParser.SIGN;
import static dev.loopless.grammar.MatexprParser.UNKNOWN;

import dev.loopless.grammar.MatexprLexer;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Reads a file's tokens, and mends what a lexer without predicates cannot tell. */
final class Lexemes {
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";

  private Lexemes() {}

  /** The tokens without spaces and comments, ending with the end of the file. */
  static List<Lexeme> of(SourceFile file) {
    MatexprLexer lexer = Parsing.lexer(file, CommentCountingLexer::new);
    List<Lexeme> lexemes = new ArrayList<>();
    boolean spaced = true;
    int operands = 0;
    Token token;
    do {
      token = lexer.nextToken();
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        Lexeme lexeme = new Lexeme(token);
        lexeme.spaced = spaced;
        if (!spaced) {
          adjoin(lexemes.get(lexemes.size() - 1), lexeme);
        } else if (lexeme.is("'")) {
          lexeme.setType(UNKNOWN);
        } else if (lexeme.is("if")
            && !lexemes.isEmpty()
            && lexemes.get(lexemes.size() - 1).is("else")) {
          lexeme.setType(UNKNOWN);
          lexeme.setText("else if");
        }
        if (lexeme.startsValue() && ++operands > MatexprSyntax.MAX_OPERANDS) {
          throw new DiagnosticException(
              Span.of(file, token),
              "the file is past the limit of "
                  + MatexprSyntax.MAX_OPERANDS
                  + " names, numbers and brackets");
        }
        lexemes.add(lexeme);
      }
      spaced = token.getChannel() != Token.DEFAULT_CHANNEL || token.getType() == NEWLINE;
    } while (token.getType() != Token.EOF);
    markUnmatched(lexemes);
    return OperatorNames.mended(lexemes);
  }

  private static void adjoin(Lexeme left, Lexeme right) {
    String text = left.getText();
    if (left.getType() == NAME && text.endsWith("!") && right.getType() == ASSIGN) {
      // In a!=b the mark belongs to the operator.
      left.setText(text.substring(0, text.length() - 1));
      left.setStopIndex(left.getStopIndex() - 1);
      right.setType(COMPARISON);
      right.setText("!=");
      right.setStartIndex(right.getStartIndex() - 1);
    } else if (left.getType() == FLOAT && text.endsWith(".")) {
      // Julia will not guess whether 2.*x is 2. * x or 2 .* x.
      switch (right.getType()) {
        case SIGN, MULTIPLICATIVE, POWER, COMPARISON, NAME -> left.setType(FOREIGN_NUMBER);
        default -> {}
      }
    }
  }

  /** A bracket without a partner becomes unknown, so that it spoils only its own statement. */
  private static void markUnmatched(List<Lexeme> lexemes) {
    Deque<Lexeme> open = new ArrayDeque<>();
    int[] counts = new int[OPENERS.length()];
    for (Lexeme lexeme : lexemes) {
      int opens = kind(OPENERS, lexeme);
      int closes = kind(CLOSERS, lexeme);
      if (opens >= 0) {
        open.push(lexeme);
        counts[opens]++;
      } else if (closes >= 0 && counts[closes] == 0) {
        lexeme.setType(UNKNOWN);
      } else if (closes >= 0) {
        while (kind(OPENERS, open.element()) != closes) {
          counts[kind(OPENERS, open.element())]--;
          open.pop().setType(UNKNOWN);
        }
        open.pop();
        counts[closes]--;
      }
    }
    open.forEach(lexeme -> lexeme.setType(UNKNOWN));
  }

  private static int kind(String brackets, Lexeme lexeme) {
    return lexeme.getText().length() == 1 ? brackets.indexOf(lexeme.getText()) : -1;
  }
}
