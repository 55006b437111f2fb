package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabLexer;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Puts the place where the parser stopped into words. */
final class SyntaxErrors {
  private SyntaxErrors() {}

  static Diagnostic describe(SourceFile file, List<Token> tokens, Parsing.Failure failure) {
    Token found = failure.found();
    Span span = Span.of(file, found);
    Token before = tokens.get(Math.max(0, found.getTokenIndex() - 1));
    String after = found.getTokenIndex() == 0 ? "" : " after " + words(file, before);
    if (found.getType() == MatlabLexer.ASSIGN && startsCondition(tokens, found.getTokenIndex())) {
      return Diagnostic.error(span, "a condition cannot assign").withHelp("write == to compare");
    }
    String wanted =
        switch (before.getType()) {
          case MatlabLexer.DOT -> "a field's name";
          case MatlabLexer.FOR, MatlabLexer.PARFOR -> "a loop variable";
          case MatlabLexer.FUNCTION,
              MatlabLexer.CLASSDEF,
              MatlabLexer.GLOBAL,
              MatlabLexer.PERSISTENT,
              MatlabLexer.AT ->
              "a name";
          default -> wanted(before, failure);
        };
    return Diagnostic.error(
        span,
        wanted.isEmpty()
            ? words(file, found) + " cannot come" + (after.isEmpty() ? " first" : after)
            : "expected " + wanted + after + ", but found " + words(file, found));
  }

  private static String wanted(Token before, Parsing.Failure failure) {
    if (TokenFilter.endsValue(before.getType())) {
      return TokenFilter.startsValue(failure.found().getType()) ? "an operator or a comma" : "";
    }
    return failure.expected().contains(MatlabLexer.NUMBER)
        ? "a value"
        : failure.expected().contains(MatlabLexer.NAME) ? "a name" : "";
  }

  private static boolean startsCondition(List<Token> tokens, int from) {
    for (int at = from; at >= 0 && tokens.get(at).getType() != MatlabLexer.NEWLINE; at--) {
      int type = tokens.get(at).getType();
      if (type == MatlabLexer.IF || type == MatlabLexer.ELSEIF || type == MatlabLexer.WHILE) {
        return true;
      }
    }
    return false;
  }

  private static String words(SourceFile file, Token token) {
    Span span = Span.of(file, token);
    if (span.start() >= file.length()) {
      return "the end of the text";
    }
    String text = span.text();
    return text.equals("\n")
        ? "the end of the line"
        : span.end() - span.start() > 40 ? "this text" : "`" + text + "`";
  }
}
