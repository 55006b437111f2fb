package dev.loopless.lang.matlab.syntax;

import static dev.loopless.grammar.MatlabParser.ARGUMENTS;
import static dev.loopless.grammar.MatlabParser.ASSIGN;
import static dev.loopless.grammar.MatlabParser.AT;
import static dev.loopless.grammar.MatlabParser.BIT_PATTERN;
import static dev.loopless.grammar.MatlabParser.BLOCK_COMMENT;
import static dev.loopless.grammar.MatlabParser.BREAK;
import static dev.loopless.grammar.MatlabParser.CASE;
import static dev.loopless.grammar.MatlabParser.CATCH;
import static dev.loopless.grammar.MatlabParser.CHARS;
import static dev.loopless.grammar.MatlabParser.CLASSDEF;
import static dev.loopless.grammar.MatlabParser.CLOSE_BRACE;
import static dev.loopless.grammar.MatlabParser.CLOSE_BRACKET;
import static dev.loopless.grammar.MatlabParser.CLOSE_PARENTHESIS;
import static dev.loopless.grammar.MatlabParser.COMMA;
import static dev.loopless.grammar.MatlabParser.CONTINUATION;
import static dev.loopless.grammar.MatlabParser.CONTINUE;
import static dev.loopless.grammar.MatlabParser.DISPUTED_BREAK;
import static dev.loopless.grammar.MatlabParser.DOT;
import static dev.loopless.grammar.MatlabParser.ELSE;
import static dev.loopless.grammar.MatlabParser.ELSEIF;
import static dev.loopless.grammar.MatlabParser.END;
import static dev.loopless.grammar.MatlabParser.ENUMERATION;
import static dev.loopless.grammar.MatlabParser.EVENTS;
import static dev.loopless.grammar.MatlabParser.FOR;
import static dev.loopless.grammar.MatlabParser.FUNCTION;
import static dev.loopless.grammar.MatlabParser.GLOBAL;
import static dev.loopless.grammar.MatlabParser.IF;
import static dev.loopless.grammar.MatlabParser.LAST;
import static dev.loopless.grammar.MatlabParser.LINE_COMMENT;
import static dev.loopless.grammar.MatlabParser.METHODS;
import static dev.loopless.grammar.MatlabParser.NAME;
import static dev.loopless.grammar.MatlabParser.NEWLINE;
import static dev.loopless.grammar.MatlabParser.NOT;
import static dev.loopless.grammar.MatlabParser.NUMBER;
import static dev.loopless.grammar.MatlabParser.OF_BASE;
import static dev.loopless.grammar.MatlabParser.OPEN_BRACE;
import static dev.loopless.grammar.MatlabParser.OPEN_BRACKET;
import static dev.loopless.grammar.MatlabParser.OPEN_PARENTHESIS;
import static dev.loopless.grammar.MatlabParser.OTHERWISE;
import static dev.loopless.grammar.MatlabParser.PARFOR;
import static dev.loopless.grammar.MatlabParser.PERSISTENT;
import static dev.loopless.grammar.MatlabParser.PROPERTIES;
import static dev.loopless.grammar.MatlabParser.QUESTION;
import static dev.loopless.grammar.MatlabParser.RETURN;
import static dev.loopless.grammar.MatlabParser.SEMICOLON;
import static dev.loopless.grammar.MatlabParser.SHELL;
import static dev.loopless.grammar.MatlabParser.SIGN;
import static dev.loopless.grammar.MatlabParser.SPACE;
import static dev.loopless.grammar.MatlabParser.STRING;
import static dev.loopless.grammar.MatlabParser.SWITCH;
import static dev.loopless.grammar.MatlabParser.TRANSPOSE;
import static dev.loopless.grammar.MatlabParser.TRY;
import static dev.loopless.grammar.MatlabParser.UNKNOWN;
import static dev.loopless.grammar.MatlabParser.WHILE;

import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Turns what spaces, line breaks and the place of a word mean into the grammar's tokens. */
final class TokenFilter {
  /**
   * An open bracket.
   *
   * @param holdsRows whether spaces and line breaks part its entries
   * @param holdsInputs whether it follows the {@code @} of an anonymous function
   */
  private record Bracket(Token token, boolean holdsRows, boolean holdsInputs) {}

  private final Characters text;
  private final OpenBlocks blocks;
  private final boolean isList;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Bracket> brackets = new ArrayDeque<>();

  /** The names assigned so far. With one of them first, {@code a -b} is no command. */
  private final Set<String> variables = new HashSet<>();

  /** Where the current statement starts among the tokens. */
  private int statement;

  private boolean assigns;
  private boolean afterValue;
  private boolean spaced;
  private boolean continued;
  private boolean argumentsMayFollow;

  private TokenFilter(Characters text, boolean isList) {
    this.isList = isList;
    this.text = text;
    blocks = new OpenBlocks(text);
  }

  static List<Token> ofFile(SourceFile file, Set<Integer> skippedLines) {
    return new TokenFilter(new Characters(file, skippedLines), false).run();
  }

  static List<Token> ofList(SourceFile file) {
    return new TokenFilter(new Characters(file, Set.of()), true).run();
  }

  static boolean startsValue(int type) {
    return switch (type) {
      case NAME,
          NUMBER,
          BIT_PATTERN,
          CHARS,
          STRING,
          LAST,
          OPEN_PARENTHESIS,
          OPEN_BRACKET,
          OPEN_BRACE,
          AT,
          QUESTION,
          NOT ->
          true;
      default -> false;
    };
  }

  static boolean endsValue(int type) {
    return switch (type) {
      case NAME,
          NUMBER,
          BIT_PATTERN,
          CHARS,
          STRING,
          LAST,
          CLOSE_PARENTHESIS,
          CLOSE_BRACKET,
          CLOSE_BRACE,
          TRANSPOSE ->
          true;
      default -> false;
    };
  }

  private List<Token> run() {
    while (true) {
      CommonToken token = next();
      switch (token.getType()) {
        case Token.EOF -> {
          return finish(token);
        }
        case SPACE, LINE_COMMENT, BLOCK_COMMENT -> spaced = true;
        case CONTINUATION -> {
          text.skip(1);
          spaced = true;
          continued = true;
        }
        case NEWLINE -> lineBreak(token);
        default -> visible(token);
      }
    }
  }

  private CommonToken next() {
    if (text.peek(0) == '\'' && afterValue && !(spaced && inRows())) {
      return text.take(TRANSPOSE, 1);
    }
    if (text.peek(0) == '!' && startsStatement()) {
      return text.take(SHELL, text.lineEnd(0));
    }
    if (continued && text.isAnyOf(0, "%#") && text.peek(1) != '{') {
      return commentAfterContinuation();
    }
    return text.next();
  }

  /**
   * MATLAB ends the line at such a comment, and Octave goes on. Where the line cannot end, only
   * Octave's reading is valid.
   */
  private CommonToken commentAfterContinuation() {
    if (inRows() && (afterValue || previous() == COMMA)) {
      CommonToken comment = text.take(DISPUTED_BREAK, text.lineEnd(0));
      text.skip(1);
      return comment;
    }
    return text.take(LINE_COMMENT, text.lineEnd(0) + (afterValue ? 0 : 1));
  }

  private void lineBreak(CommonToken token) {
    if (inRows()) {
      token.setType(SEMICOLON);
      add(token);
    } else if (inStatement()) {
      separate(token);
    }
    spaced = true;
  }

  private void visible(CommonToken token) {
    if (tokens.size() > MatlabSyntax.MAX_TOKENS) {
      throw text.error(
          token, "the file is past the limit of " + MatlabSyntax.MAX_TOKENS + " tokens");
    }
    token.setType(roleOf(token));
    int type = token.getType();
    if (inRows()
        && afterValue
        && spaced
        && (startsValue(type) || (type == SIGN && touchesOperand()))) {
      add(implied(COMMA, token));
    } else if (inRows() && afterValue && spaced && type == SIGN && text.isAt(0, "...")) {
      add(implied(DISPUTED_BREAK, token));
    } else if (inStatement() && !startsStatement() && startsAnother(type)) {
      separate(implied(NEWLINE, token));
    }
    switch (type) {
      case OPEN_PARENTHESIS, OPEN_BRACKET, OPEN_BRACE -> open(token);
      case CLOSE_PARENTHESIS, CLOSE_BRACKET, CLOSE_BRACE -> close(token);
      case COMMA, SEMICOLON -> punctuation(token);
      case NAME -> name(token);
      case ASSIGN -> assignment(token);
      case UNKNOWN ->
          throw text.error(
              token,
              text.text(token).equals("\"")
                  ? "this string is not closed on its line"
                  : "MATLAB has no character `" + text.text(token) + "` outside text and comments");
      default -> {
        if (type == TRANSPOSE && !afterValue && text.text(token).equals("'")) {
          throw text.error(token, "this text is not closed on its line");
        } else if (isKeyword(type)) {
          keyword(token);
        } else {
          add(token);
        }
      }
    }
    if (brackets.size() + blocks.depth() > MatlabSyntax.MAX_NESTING) {
      throw blocks.tooDeep(token);
    }
  }

  /** The sign in {@code [a -b]}, which starts an entry. */
  private boolean touchesOperand() {
    return !text.isAnyOf(0, " \t\r\n") && !text.isAt(0, "...");
  }

  /** The grammar lists its keywords together, by the alphabet. */
  private static boolean isKeyword(int type) {
    return type >= ARGUMENTS && type <= WHILE;
  }

  /** Many words are keywords only in their place. */
  private int roleOf(Token token) {
    int type = token.getType();
    if (isKeyword(type) && previous() == DOT) {
      return NAME;
    }
    return switch (type) {
      case END ->
          !inStatement()
              ? LAST
              : isSignature() && text.peek(text.pastSpaces(0)) == '(' ? NAME : END;
      case PROPERTIES, METHODS, ENUMERATION, EVENTS ->
          inStatement() && blocks.innermost() == CLASSDEF && first() != CLASSDEF ? type : NAME;
      case ARGUMENTS -> startsStatement() && argumentsMayFollow && opensArguments() ? type : NAME;
      case NAME ->
          inStatement()
                  && text.endsStatement(0)
                  && (startsStatement() || afterValue)
                  && blocks.isClosedBy(token.getText())
                  && !variables.contains(token.getText())
              ? END
              : NAME;
      case AT -> previous() == NAME && !spaced ? OF_BASE : AT;
      default -> type;
    };
  }

  private boolean opensArguments() {
    int next = text.pastSpaces(0);
    return text.endsStatement(0)
        || (text.peek(next) == '('
            && Stream.of("Input", "Output", "Repeating")
                .anyMatch(word -> text.isAt(text.pastSpaces(next + 1), word)));
  }

  private boolean isSignature() {
    return first() == FUNCTION || (blocks.innermost() == METHODS && !startsStatement());
  }

  /** Whether a token starts a statement though no separator came, as in {@code if a b = 1 end}. */
  private boolean startsAnother(int type) {
    if (isKeyword(type)) {
      return !expectsMore(previous());
    }
    return switch (first()) {
      case IF, ELSEIF, WHILE, FOR, PARFOR, SWITCH, CASE, FUNCTION ->
          afterValue && startsValue(type) && type != OPEN_PARENTHESIS && type != OPEN_BRACE;
      case CATCH ->
          previous() == CATCH
              && type != COMMA
              && type != SEMICOLON
              && !(type == NAME && text.endsStatement(0));
      default -> false;
    };
  }

  private static boolean expectsMore(int type) {
    return !endsValue(type) && !isKeyword(type);
  }

  private void keyword(CommonToken token) {
    if (!brackets.isEmpty()) {
      throw unclosed();
    }
    int type = token.getType();
    if (!startsStatement()) {
      throw text.error(
          token, "`" + text.text(token) + "` is a keyword, and cannot stand in an expression");
    }
    argumentsMayFollow = type == FUNCTION;
    switch (type) {
      case END -> argumentsMayFollow = blocks.close(token) == ARGUMENTS;
      case ELSE, ELSEIF -> blocks.require(IF, token);
      case CASE, OTHERWISE -> blocks.require(SWITCH, token);
      case CATCH -> blocks.require(TRY, token);
      case BREAK, CONTINUE, RETURN, GLOBAL, PERSISTENT -> {}
      default -> blocks.open(token);
    }
    add(token);
    if (type == ELSE || type == OTHERWISE || type == TRY || type == END) {
      separate(implied(NEWLINE, token));
    }
  }

  private void name(CommonToken token) {
    boolean isCommand =
        startsStatement()
            && !blocks.holdsDeclarations()
            && CommandSyntax.follows(text, variables.contains(token.getText()));
    argumentsMayFollow &= !startsStatement();
    if (first() == GLOBAL
        || first() == PERSISTENT
        || (first() == FUNCTION && !brackets.isEmpty())) {
      variables.add(token.getText());
    }
    add(token);
    if (isCommand) {
      CommandSyntax.words(text).forEach(this::add);
    }
  }

  /** The variables are the first name, and in {@code [a, b] =} each name that starts an entry. */
  private void assignment(CommonToken token) {
    if (inStatement() && !assigns) {
      assigns = true;
      for (int at = statement; at < tokens.size(); at++) {
        int before = at == statement ? COMMA : tokens.get(at - 1).getType();
        if (tokens.get(at).getType() == NAME
            && (before == COMMA || before == OPEN_BRACKET || isKeyword(before))) {
          variables.add(tokens.get(at).getText());
        }
      }
    }
    add(token);
  }

  private void punctuation(CommonToken token) {
    if (inStatement()) {
      separate(token);
    } else if (token.getType() == COMMA && previous() == COMMA) {
      throw text.error(token, "expected a value between two commas");
    } else if (token.getType() == SEMICOLON && !inRows() && !brackets.isEmpty()) {
      throw unclosed();
    } else {
      add(token);
    }
  }

  private void open(CommonToken token) {
    boolean holdsRows =
        token.getType() == OPEN_BRACKET || (token.getType() == OPEN_BRACE && !afterValue);
    brackets.push(new Bracket(token, holdsRows, previous() == AT));
    add(token);
  }

  private void close(CommonToken token) {
    Bracket bracket = brackets.poll();
    if (bracket == null) {
      throw text.error(token, "this `" + text.text(token) + "` has no bracket to close");
    }
    // The grammar lists each closing bracket just after its opener.
    if (token.getType() != bracket.token.getType() + 1) {
      String opener = text.text(bracket.token);
      throw text.error(
          bracket.token, "this `" + opener + "` is closed by `" + text.text(token) + "`");
    }
    add(token);
    afterValue = !bracket.holdsInputs;
  }

  private DiagnosticException unclosed() {
    Token opener = brackets.element().token;
    return text.error(opener, "this `" + text.text(opener) + "` is not closed");
  }

  private List<Token> finish(CommonToken end) {
    if (!brackets.isEmpty()) {
      throw unclosed();
    }
    if (!isList) {
      add(implied(NEWLINE, end));
    }
    Set<Token> unended = new HashSet<>(blocks.unended());
    List<Token> all = new ArrayList<>(tokens.size() + unended.size() + 1);
    boolean inFunction = false;
    tokens.add(end);
    for (Token token : tokens) {
      if (token.getType() == Token.EOF
          || (token.getType() == FUNCTION && unended.contains(token))) {
        if (inFunction) {
          all.add(implied(END, lastWritten(all)));
        }
        inFunction = true;
      }
      all.add(token);
    }
    return all;
  }

  /** A function without an {@code end} stops there, before the comments of the next. */
  private static Token lastWritten(List<Token> tokens) {
    int at = tokens.size() - 1;
    while (tokens.get(at).getType() == NEWLINE) {
      at--;
    }
    return tokens.get(at);
  }

  /** A token that the source only implies, placed on another. */
  private static CommonToken implied(int type, Token place) {
    CommonToken token = new CommonToken(place);
    token.setType(type);
    return token;
  }

  private void add(Token token) {
    tokens.add(token);
    afterValue = endsValue(token.getType());
    spaced = false;
    continued = false;
  }

  private void separate(Token separator) {
    add(separator);
    statement = tokens.size();
    assigns = false;
  }

  private boolean inRows() {
    return !brackets.isEmpty() && brackets.element().holdsRows;
  }

  /** Whether this is outside all brackets, where a separator ends a statement. */
  private boolean inStatement() {
    return brackets.isEmpty() && !isList;
  }

  private boolean startsStatement() {
    return inStatement() && statement == tokens.size();
  }

  private int first() {
    return statement < tokens.size() ? tokens.get(statement).getType() : NEWLINE;
  }

  private int previous() {
    return tokens.isEmpty() ? NEWLINE : tokens.get(tokens.size() - 1).getType();
  }
}
