package dev.loopless.lang.matlab.syntax;

import static dev.loopless.grammar.MatlabParser.ARGUMENTS;
import static dev.loopless.grammar.MatlabParser.CLASSDEF;
import static dev.loopless.grammar.MatlabParser.ENUMERATION;
import static dev.loopless.grammar.MatlabParser.EVENTS;
import static dev.loopless.grammar.MatlabParser.FUNCTION;
import static dev.loopless.grammar.MatlabParser.METHODS;
import static dev.loopless.grammar.MatlabParser.PROPERTIES;
import static dev.loopless.grammar.MatlabParser.TRY;

import dev.loopless.grammar.MatlabLexer;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** The blocks around a token, and whether the file's functions have an {@code end}. */
final class OpenBlocks {
  private final Characters text;
  private final Deque<Token> open = new ArrayDeque<>();
  private int functions;
  private boolean functionsEnd;

  OpenBlocks(Characters text) {
    this.text = text;
  }

  /** The type of the keyword that opened the innermost block. */
  int innermost() {
    return open.isEmpty() ? Token.EOF : open.element().getType();
  }

  /** Functions do not count, since those without an {@code end} only seem to nest. */
  int depth() {
    return open.size() - functions;
  }

  /** Whether the lines here are declarations, and so are no commands. */
  boolean holdsDeclarations() {
    return switch (innermost()) {
      case CLASSDEF, PROPERTIES, METHODS, ENUMERATION, EVENTS, ARGUMENTS -> true;
      default -> false;
    };
  }

  /** Whether a name is Octave's {@code endif} or the like, for the innermost block. */
  boolean isClosedBy(String name) {
    return !open.isEmpty()
        && name.startsWith("end")
        && name.equals(innermost() == TRY ? "end_try_catch" : "end" + text.text(open.element()));
  }

  void open(Token keyword) {
    if (keyword.getType() == FUNCTION) {
      if (!open.isEmpty() && innermost() != FUNCTION && innermost() != METHODS) {
        throw text.error(
            open.element(),
            "this `" + text.text(open.element()) + "` has no `end` before the next function");
      }
      functions++;
    }
    open.push(keyword);
  }

  /** The type of the keyword whose block this ends. */
  int close(Token end) {
    if (open.isEmpty()) {
      throw text.error(end, "this `end` has no block to close");
    }
    int closed = open.pop().getType();
    if (closed == FUNCTION) {
      if (functions-- > MatlabSyntax.MAX_NESTING) {
        throw tooDeep(end);
      }
      functionsEnd |= depth() == 0;
    }
    return closed;
  }

  /** Refuses {@code else}, {@code case} or {@code catch} outside its own kind of block. */
  void require(int type, Token keyword) {
    if (innermost() != type) {
      String owner = MatlabLexer.VOCABULARY.getLiteralName(type).replace('\'', '`');
      throw text.error(
          keyword, "this `" + text.text(keyword) + "` is not directly inside " + owner);
    }
  }

  /** At the end of the file: the keywords of the functions whose {@code end} is implied. */
  List<Token> unended() {
    if (!open.isEmpty() && (innermost() != FUNCTION || depth() > 0 || functionsEnd)) {
      throw text.error(
          open.element(),
          "this `"
              + text.text(open.element())
              + "` has no `end`"
              + (innermost() == FUNCTION && functionsEnd
                  ? ", as other functions of the file have"
                  : ""));
    }
    return List.copyOf(open);
  }

  DiagnosticException tooDeep(Token token) {
    return text.error(
        token, "nesting is past the limit of " + MatlabSyntax.MAX_NESTING + " brackets and blocks");
  }
}
