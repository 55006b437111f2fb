package dev.loopless.lang.uir;

import dev.loopless.grammar.UirLexer;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.StringUtils;

/** Says what is wrong with a line, from the token at which its parse stopped and its neighbours. */
record SyntaxErrors(SourceFile file, List<Token> line) {
  private static final String FORM = "a statement is: %name = op operands… attributes…";

  /** Cuts a user's word to a length that suits a message or a search for its misspelling. */
  static String brief(String word) {
    return StringUtils.abbreviate(word, "…", 48);
  }

  Diagnostic describe(Token found) {
    int at = found.getType() == Token.EOF ? line.size() : line.indexOf(found);
    if (at == 0) {
      return text(0).startsWith("%") ? badName(0) : expected(0, "a name such as %x").withHelp(FORM);
    }
    if (text(0).equals("dialect")) {
      return expected(at, at == 1 ? "'extended'" : "the end of the line");
    }
    if (text(0).equals("kernel")) {
      return at == 1 ? expected(at, "the kernel's name in double quotes") : afterOp(at);
    }
    return at == 1 ? expected(1, "'='").withHelp(FORM) : at == 2 ? badOp() : afterOp(at);
  }

  private Diagnostic badOp() {
    String word = text(2);
    if (word.matches("[-.0-9].*|true|false|inf|nan")) {
      return expected(2, "an op").withHelp("a constant is written: const " + word);
    }
    if (!word.matches("[A-Za-z].*")) {
      return expected(2, "an op").withHelp(FORM);
    }
    List<String> ops = OpTable.rows().stream().map(OpTable.Row::name).toList();
    return Spelling.suggest(error(2, "unknown op '" + word + "'"), word, ops);
  }

  private Diagnostic afterOp(int at) {
    String word = text(at);
    List<String> before = line.subList(2, at).stream().map(Token::getText).toList();
    boolean inList = before.lastIndexOf("[") > before.lastIndexOf("]");
    if (word.equals(",")) {
      return error(at, "unexpected ','")
          .withHelp("operands and list items are separated by spaces");
    }
    if (line.get(at - 1).getType() == UirLexer.KEY && !text(at - 2).equals("=")) {
      return expected(at, "'=' after " + text(at - 1));
    }
    if (text(at - 1).equals("=")) {
      return expected(at, Attributes.expectation(text(at - 2)));
    }
    if (inList) {
      return withLiteralAdvice(expected(at, "a literal or ']'"), word);
    }
    if (text(at + 1).equals("=")) {
      return Spelling.suggest(
          error(at, "unknown attribute '" + word + "'"),
          word,
          List.of("dtype", "shape", "slot", "data"));
    }
    if (before.contains("=") || text(0).equals("kernel")) {
      return expected(at, "an attribute").withHelp("operands come before attributes");
    }
    return word.startsWith("%")
        ? badName(at)
        : withLiteralAdvice(expected(at, "a name or a literal"), word);
  }

  private static Diagnostic withLiteralAdvice(Diagnostic error, String word) {
    if (word.toLowerCase(Locale.ROOT).matches("[-+]?(inf.*|nan|true|false)")) {
      return error.withHelp("the literals that are words are true, false, inf, -inf and nan");
    }
    if (word.matches("[-+.0-9].*")) {
      return error.withHelp("a number looks like 12, -3, 0.5 or 1e-3, with no '+', '_' or suffix");
    }
    return word.matches("\\w+") ? error.withHelp("a name starts with %, as in %" + word) : error;
  }

  private Diagnostic badName(int at) {
    return error(at, "'" + text(at) + "' is not a name")
        .withHelp(
            "a name is % and then ASCII letters, digits or '_', with a space before the next word");
  }

  private Diagnostic expected(int at, String wanted) {
    return error(
        at,
        "expected "
            + wanted
            + ", found "
            + (at < line.size() ? "'" + text(at) + "'" : "the end of the line"));
  }

  private Diagnostic error(int at, String message) {
    int end = line.get(line.size() - 1).getStopIndex() + 1;
    return Diagnostic.error(
        at < line.size() ? Span.of(file, line.get(at)) : new Span(file, end, end), message);
  }

  private String text(int at) {
    return at < line.size() ? brief(line.get(at).getText()) : "";
  }
}
