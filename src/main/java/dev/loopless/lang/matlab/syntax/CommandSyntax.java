package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabParser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CommonToken;

/** Tells {@code hold on} and {@code cd ../data} from expressions, and reads their words. */
final class CommandSyntax {
  private static final Pattern OPERATOR =
      Pattern.compile("\\.?[*/\\\\^]|[-+<>&|:.]|[-+*/^<>=~!]=|&&|\\|\\|");

  private CommandSyntax() {}

  /** Whether the name that was just read, the first of its statement, is a command. */
  static boolean follows(Characters text, boolean isVariable) {
    int first = text.pastSpaces(0);
    if (first == 0
        || text.endsStatement(first)
        || text.isAnyOf(first, "(=")
        || text.isAt(first, "...")) {
      return false;
    }
    if (Character.isLetterOrDigit(text.peek(first))) {
      return true;
    }
    StringBuilder word = new StringBuilder();
    while (word.length() < 3 && !text.isAnyOf(first + word.length(), " \t\n")) {
      word.appendCodePoint(text.peek(first + word.length()));
    }
    boolean spacedOperator =
        OPERATOR.matcher(word).matches() && !text.endsStatement(first + word.length());
    return !isVariable && !spacedOperator;
  }

  /** Reads to the end of the statement. Each token's text is its word without single quotes. */
  static List<CommonToken> words(Characters text) {
    List<CommonToken> words = new ArrayList<>();
    while (true) {
      text.skip(text.pastSpaces(0));
      if (text.isAt(0, "...")) {
        text.skip(text.lineEnd(0) + 1);
      } else if (text.isAnyOf(0, "\n,;%")) {
        return words;
      } else {
        words.add(word(text));
      }
    }
  }

  /** Quotes and brackets keep spaces and commas in the word. */
  private static CommonToken word(Characters text) {
    StringBuilder word = new StringBuilder();
    int quote = 0;
    int depth = 0;
    int ahead = 0;
    for (; text.peek(ahead) != '\n'; ahead++) {
      int next = text.peek(ahead);
      if (quote == 0
          && (text.isAnyOf(ahead, depth > 0 ? "%" : " \t\r,;%") || text.isAt(ahead, "..."))) {
        break;
      }
      if (quote == '\'' && text.isAt(ahead, "''")) {
        ahead++;
      } else if (quote == next || (quote == 0 && depth == 0 && text.isAnyOf(ahead, "'\""))) {
        quote = quote == 0 ? next : 0;
        if (next == '\'') {
          continue;
        }
      } else if (quote == 0) {
        depth += text.isAnyOf(ahead, "([{") ? 1 : depth > 0 && text.isAnyOf(ahead, ")]}") ? -1 : 0;
      }
      word.appendCodePoint(next);
    }
    CommonToken token = text.take(MatlabParser.WORD, ahead);
    if (quote != 0) {
      throw text.error(token, "a quote in this command is not closed on its line");
    }
    token.setText(word.toString());
    return token;
  }
}
