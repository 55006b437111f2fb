package dev.loopless.lang.let;

import dev.loopless.grammar.LetLexer;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Words for the place where the Let parser stopped. */
final class LetSyntaxErrors {
  private LetSyntaxErrors() {}

  static Diagnostic describe(SourceFile file, Parsing.Failure failure) {
    Token found = failure.found();
    boolean ended = found.getType() == Token.EOF;
    String written = file.text().stripTrailing();
    int end = written.codePointCount(0, written.length());
    Diagnostic error =
        Diagnostic.error(
            ended ? new Span(file, end, end) : Span.of(file, found),
            "expected "
                + wanted(failure.expected())
                + ", found "
                + (ended ? "the end of the file" : "'" + found.getText() + "'"));
    if (found.getType() == LetLexer.ASSIGN && !failure.expected().contains(LetLexer.NAME)) {
      return error.withHelp("compare with '=='; bind a name with 'let x = … in …'");
    }
    if (!ended && found.getText().matches("[-*/<>!&|].*")) {
      return error.withHelp("the only operators are '+' and '=='");
    }
    return error;
  }

  /** Apart from the start of an expression, every place in the grammar waits for one token. */
  private static String wanted(IntervalSet expected) {
    if (expected.contains(LetLexer.INTEGER)) {
      return "an expression";
    }
    if (expected.contains(LetLexer.NAME)) {
      return "a name";
    }
    if (expected.contains(Token.EOF)) {
      return "the end of the program";
    }
    return LetLexer.VOCABULARY.getDisplayName(expected.getMinElement());
  }
}
