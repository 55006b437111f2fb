package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ASSIGN;
import static dev.loopless.grammar.MatexprParser.FOREIGN_NUMBER;
import static dev.loopless.grammar.MatexprParser.FOREIGN_OPERATOR;
import static dev.loopless.grammar.MatexprParser.GAP;
import static dev.loopless.grammar.MatexprParser.INTEGER;
import static dev.loopless.grammar.MatexprParser.MULTIPLICATIVE;
import static dev.loopless.grammar.MatexprParser.NAME;
import static dev.loopless.grammar.MatexprParser.NEWLINE;
import static dev.loopless.grammar.MatexprParser.OTHERWISE;
import static dev.loopless.grammar.MatexprParser.RESERVED;
import static dev.loopless.grammar.MatexprParser.STRING;
import static dev.loopless.grammar.MatexprParser.UNCLOSED_COMMENT;
import static dev.loopless.grammar.MatexprParser.UNKNOWN;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Puts a syntax error into words, with advice where it looks like another language's habit. */
final class ParseErrors {
  private static final String COMMENTS = "comments start with #";
  private static final String LAMBDAS = "write x -> … for an anonymous function";
  private static final String DEFINITIONS = "write function f(x) … end, or f(x) = …";

  /** Advice for a word or mark anywhere in a line that does not parse. */
  private static final Map<String, String> HABITS =
      Map.ofEntries(
          Map.entry("**", "write ^ for a power"),
          Map.entry(".**", "write .^ for the power of each entry"),
          Map.entry("~=", "write != for 'not equal'"),
          Map.entry("~", "write ! for 'not', and _ for a result that is not needed"),
          Map.entry(".'", "write ' for the transpose"),
          Map.entry("//", "there are no rational numbers: divide with / or ÷; " + COMMENTS),
          Map.entry("++", "write x += 1"),
          Map.entry("--", "write x -= 1, or put a space between the signs"),
          Map.entry(".&&", "write .& with parentheses around each comparison"),
          Map.entry(".||", "write .| with parentheses around each comparison"),
          Map.entry("@", "write * for the matrix product, and .* for the product of entries"),
          Map.entry("and", "write && for 'and'"),
          Map.entry("or", "write || for 'or'"),
          Map.entry("not", "write ! for 'not'"),
          Map.entry("elif", "write elseif"),
          Map.entry("else if", "write elseif"),
          Map.entry("def", DEFINITIONS),
          Map.entry("lambda", LAMBDAS));

  private static final Map<String, String> KEYWORDS =
      Map.of(
          "module", "share definitions with include(\"other.mx\")",
          "export", "every @matexpr function is exported",
          "try", "nothing is thrown at run time: test with isfinite or issuccess");

  private final SourceFile file;
  private final List<Lexeme> line;
  private final Lexeme found;

  ParseErrors(SourceFile file, List<Lexeme> line, Lexeme found) {
    this.file = file;
    this.line = line;
    this.found = found;
  }

  static Diagnostic missingEnd(Span opener) {
    return Diagnostic.error(opener, "this " + opener.text() + " has no matching end")
        .withHelp("every function, if, for, let and begin is closed by a plain end");
  }

  Diagnostic describe(Parsing.Failure failure) {
    Diagnostic error = null;
    for (int at = 0; at < line.size() && error == null; at++) {
      error = habit(at);
    }
    for (int at = 0; at < line.size() && error == null; at++) {
      error = unreadable(line.get(at));
    }
    return error != null ? error : unexpected(failure);
  }

  private @Nullable Diagnostic habit(int at) {
    Lexeme token = line.get(at);
    String text = token.getText();
    boolean beforeError = token.getTokenIndex() <= found.getTokenIndex();
    boolean isLast = at == line.size() - 1;
    if (token.getType() == RESERVED) {
      Diagnostic error = error(token, text + " is not supported");
      return KEYWORDS.containsKey(text) ? error.withHelp(KEYWORDS.get(text)) : error;
    } else if (text.equals("%")
        && beforeError
        && (at == 0 || !line.get(at - 1).endsValue() || isProse(at + 1))) {
      return error(token, "% is the remainder and starts no comment").withHelp(COMMENTS);
    } else if (text.equals("/") && !isLast && line.get(at + 1).getText().equals("*")) {
      return error(token, "/* starts no comment").withHelp(COMMENTS + ", or stand in #= … =#");
    } else if (token.is(":") && isLast && at > 0 && line.get(0).getType() != NAME) {
      return error(token, "a block starts without a colon and is closed by end");
    } else if (token.is("...") && isLast) {
      return error(token, "... does not continue a line")
          .withHelp("end the line with an operator or a comma");
    } else if (token.is("function") && found.getType() == ASSIGN) {
      return error(found, "a function's results are not named in its first line")
          .withHelp("write function f(x), and end its body with the values to return: return a, b");

    } else if (text.equals("@") && !isLast && line.get(at + 1).is("(")) {
      return error(token, "@( is not Matexpr").withHelp(LAMBDAS);
    } else if (HABITS.containsKey(text) && (token.getType() != NAME || isNearError(token))) {
      return error(token, text + " is not Matexpr").withHelp(HABITS.get(text));
    }
    return null;
  }

  private boolean isNearError(Lexeme token) {
    int distance = found.getTokenIndex() - token.getTokenIndex();
    return distance == 0 || distance == 1;
  }

  /** Whether words follow each other from here on, as in a comment. */
  private boolean isProse(int at) {
    return at + 1 < line.size()
        && line.get(at).getType() == NAME
        && line.get(at + 1).getType() != MULTIPLICATIVE
        && line.get(at + 1).getTokenIndex() >= found.getTokenIndex() - 2;
  }

  /** The error for a token that no rule takes. */
  private @Nullable Diagnostic unreadable(Lexeme token) {
    String text = token.getText();
    return switch (token.getType()) {
      case UNCLOSED_COMMENT -> error(token, "this comment is never closed by =#");
      case FOREIGN_OPERATOR -> error(token, "the operator " + text + " is not supported");
      case FOREIGN_NUMBER -> foreignNumber(token);
      case UNKNOWN ->
          switch (text) {
            case "(", "[", "{" -> error(token, "this " + text + " is never closed");
            case ")", "]", "}" -> error(token, "this " + text + " closes nothing");
            case "\"" -> error(token, "this string is never closed");
            case "'" ->
                error(token, "characters and strings in single quotes are not supported")
                    .withHelp("a transpose follows its operand without a space");
            default ->
                error(
                    token,
                    String.format(
                        Locale.ROOT,
                        "unexpected character %s (U+%04X)",
                        text,
                        text.codePointAt(0)));
          };
      default -> null;
    };
  }

  private Diagnostic foreignNumber(Lexeme token) {
    String text = token.getText();
    if (text.endsWith(".")) {
      return error(token, "the dot of " + text + " could belong to the number or to what follows")
          .withHelp("put a space before or after the dot, as in 1 ./ x");
    }
    return text.matches("0[xob].*")
        ? error(token, "unsigned literals such as " + text + " are not supported")
        : error(token, "Float32 literals such as " + text + " are not supported")
            .withHelp("write a plain number, and compile with --float f32");
  }

  private Diagnostic unexpected(Parsing.Failure failure) {
    String what =
        switch (found.getType()) {
          case Token.EOF -> "the end of the file";
          case NEWLINE -> "the end of the line";
          case STRING -> "a string";
          case GAP -> "a space";
          default -> "'" + Span.of(file, found).text() + "'";
        };
    int at = line.indexOf(found);
    Lexeme before = line.isEmpty() || at == 0 ? null : line.get((at < 0 ? line.size() : at) - 1);
    if (found.getType() == GAP) {
      return error(found, "unexpected space before " + Span.of(file, found).text())
          .withHelp(
              "a call or index follows its name directly, and one pair of brackets parts its"
                  + " entries either by commas or by spaces and semicolons");
    } else if (found.continuesBlock()) {
      if (before == null) {
        return error(found, "this " + found.getText() + " belongs to no open block");
      }

    } else if (before != null && before.endsValue() && found.startsValue()) {
      return error(found, "expected an operator or the end of the statement before " + what);
    } else if (failure.expected().contains(OTHERWISE) && !failure.expected().contains(NEWLINE)) {
      return error(found, "expected the ' : ' of c ? a : b, with its spaces, before " + what);
    } else if (before != null && before.endsValue() && (found.is(",") || found.is(";"))) {
      if (found.depth > line.get(0).depth) {
        return error(found, "unexpected " + what)
            .withHelp("write a matrix as [a b; c d] and a vector as [a, b]");
      }
    }
    return failure.expected().contains(INTEGER) && (before == null || !before.endsValue())
        ? error(
            found.getType() == Token.EOF && before != null ? before : found,
            "expected an expression, but found " + what)
        : error(found, "did not expect " + what + " here");
  }

  private Diagnostic error(Lexeme token, String message) {
    return Diagnostic.error(Span.of(file, token), message);
  }
}
