package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ABSTRACT_TYPE;
import static dev.loopless.grammar.MatexprParser.FIRST;
import static dev.loopless.grammar.MatexprParser.GAP;
import static dev.loopless.grammar.MatexprParser.INNER_MACRO;
import static dev.loopless.grammar.MatexprParser.JUXTAPOSED;
import static dev.loopless.grammar.MatexprParser.LAST;
import static dev.loopless.grammar.MatexprParser.MACRO;
import static dev.loopless.grammar.MatexprParser.MUTABLE_STRUCT;
import static dev.loopless.grammar.MatexprParser.NAME;
import static dev.loopless.grammar.MatexprParser.NEWLINE;
import static dev.loopless.grammar.MatexprParser.OTHERWISE;
import static dev.loopless.grammar.MatexprParser.SIGN;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * The token filter that says what spaces and line breaks mean. That depends on the innermost open
 * bracket or block: between square brackets they part entries and rows, between parentheses they
 * mean nothing, and in a block a line break ends a statement unless an operator is waiting.
 */
final class Spacing {
  private static final Set<String> BLOCK_OPENERS =
      Set.of(
          "begin",
          "if",
          "for",
          "let",
          "function",
          "do",
          "while",
          "struct",
          "module",
          "baremodule",
          "macro",
          "quote",
          "try");

  private enum Kind {
    BLOCK,
    PARENTHESES,
    ARRAY,
    INDEX
  }

  private static final class Frame {
    final Kind kind;
    final Lexeme opener;
    int waitingQuestions;
    boolean inGenerator;
    boolean hasComma;
    boolean inHeader;
    boolean inShow;

    Frame(Kind kind, Lexeme opener) {
      this.kind = kind;
      this.opener = opener;
    }

    boolean partsEntries() {
      return (kind == Kind.ARRAY || kind == Kind.INDEX) && !inGenerator && !hasComma;
    }
  }

  private final SourceFile file;
  private final List<Diagnostic> errors;
  private final Deque<Frame> frames = new ArrayDeque<>();
  private final List<Lexeme> out = new ArrayList<>();
  private Lexeme previous;
  private int missingEnds;

  private Spacing(SourceFile file, int missingEnds, List<Diagnostic> errors) {
    this.file = file;
    this.missingEnds = missingEnds;
    this.errors = errors;
    List<Lexeme> lexemes = Lexemes.of(file);
    previous = lexemes.get(0).implied(NEWLINE, "\n");
    frames.push(new Frame(Kind.BLOCK, previous));
    for (int at = 0; at < lexemes.size() - 1; at++) {
      if (lexemes.get(at).getType() != NEWLINE) {
        accept(lexemes.get(at), at > 0 ? lexemes.get(at - 1) : previous, lexemes.get(at + 1));
      } else if (frames.element().kind == Kind.BLOCK && endsStatement(lexemes.get(at + 1))) {
        frames.element().inHeader = false;
        emit(lexemes.get(at));
      }
    }
    Lexeme end = lexemes.get(lexemes.size() - 1);
    while (frames.size() > 1) {
      supplyEnd(end);
    }
    emit(end);
  }

  /** The parser's tokens. A block that lacks its {@code end} is reported and given one. */
  static List<Lexeme> filter(SourceFile file, List<Diagnostic> errors) {
    List<Diagnostic> unclosed = new ArrayList<>();
    List<Lexeme> tokens = new Spacing(file, 0, unclosed).out;
    // Only now that ends are known to be missing may indentation say where.
    return unclosed.isEmpty() ? tokens : new Spacing(file, unclosed.size(), errors).out;
  }

  /**
   * A waiting operator does not take the block's {@code end}, which would spoil the whole block.
   */
  private boolean endsStatement(Lexeme next) {
    return !previous.continuesLine() || (frames.size() > 1 && next.continuesBlock());
  }

  private void accept(Lexeme token, Lexeme before, Lexeme next) {
    boolean startsLine = before.getType() == NEWLINE;
    while (startsLine && missingEnds > 0 && isOutdented(token)) {
      supplyEnd(token);
      missingEnds--;
    }
    Frame frame = frames.element();
    boolean bracketed = frame.kind != Kind.BLOCK;
    frame.inShow &= !startsLine && !token.is(";");
    if (bracketed
        && previous.endsValue()
        && (token.is("for") || (token.is("if") && frame.inGenerator))) {
      frame.inGenerator = true;
      emit(token);
      return;
    }
    if (bracketed && token.is("end")) {
      token.setType(LAST);
    } else if (token.is("begin") && isIndexing()) {
      token.setType(FIRST);
    } else if (token.getText().equals(Macros.NAMED_TUPLE) && next.is("{")) {
      token.setType(NAME);
    } else if (token.getType() == MACRO && (bracketed || awaitsOperand())) {
      token.setType(INNER_MACRO);
    } else if (token.getText().equals(Macros.SHOW)) {
      frame.inShow = true;
    } else if (token.is("?")) {
      frame.waitingQuestions++;
    } else if (token.is(":")
        && token.spaced
        && previous.endsValue()
        && frame.waitingQuestions > 0) {
      frame.waitingQuestions--;
      token.setType(OTHERWISE);
    } else if (token.is(",")) {
      frame.hasComma = true;
    } else if (token.is(";")) {
      frame.inHeader = false;
    }
    if (previous.endsValue()) {
      separate(token, next, startsLine, frame);
    }
    nest(token);
  }

  private boolean awaitsOperand() {
    return previous.is("return")
        || previous.is("&&")
        || previous.is("||")
        || previous.is("->")
        || previous.is("?")
        || previous.getType() == OTHERWISE;
  }

  /** Emits what the space, or the lack of one, between a value and the next token stands for. */
  private void separate(Lexeme token, Lexeme next, boolean startsLine, Frame frame) {
    if (!token.spaced) {
      if (token.getType() == NAME
          || token.getText().equals("√")
          || (previous.isNumber() && token.is("("))) {
        emit(token.implied(JUXTAPOSED, "*"));
      }
    } else if (frame.partsEntries()) {
      boolean isPrefix = token.getType() == SIGN || token.is(":");
      boolean clings = !next.spaced && next.getType() != NEWLINE;
      if (token.startsValue() || (isPrefix && (startsLine || clings))) {
        emit(startsLine ? token.implied(";") : token.implied(GAP, " "));
      }
    } else if (frame.inHeader && token.startsValue()) {
      frame.inHeader = false;
      emit(token.implied(NEWLINE, "\n"));
    } else if (frame.inShow && token.startsValue()) {
      emit(token.implied(","));
    } else if (token.is("(") || token.is("[")) {
      // No rule allows it here, so f (x) is refused as it is in Julia.
      emit(token.implied(GAP, " "));
    }
  }

  private void nest(Lexeme token) {
    boolean follows = previous.endsValue();
    if (token.is(")") || token.is("]") || token.is("}")) {
      while (frames.element().kind == Kind.BLOCK) {
        supplyEnd(token);
      }
      frames.pop();
    } else if (token.is("end") && frames.size() > 1) {
      frames.pop();
    }
    emit(token);
    if (token.is("(") || token.is("{")) {
      open(Kind.PARENTHESES, token);
    } else if (token.is("[")) {
      open(follows ? Kind.INDEX : Kind.ARRAY, token);
    } else if (token.getType() == MUTABLE_STRUCT || token.getType() == ABSTRACT_TYPE) {
      open(Kind.BLOCK, token);
      frames.element().inHeader = true;
    } else if (BLOCK_OPENERS.contains(token.getText()) && token.getType() != FIRST) {
      open(Kind.BLOCK, token);
      frames.element().inHeader = !token.is("begin");
    } else if (token.is("else") || token.is("elseif")) {
      token.depth = Math.max(0, token.depth - 1);
      frames.element().inHeader = token.is("elseif");
    }
  }

  private void open(Kind kind, Lexeme opener) {
    if (frames.size() > MatexprSyntax.MAX_NESTING) {
      throw MatexprSyntax.tooDeep(Span.of(file, opener));
    }
    frames.push(new Frame(kind, opener));
  }

  private boolean isIndexing() {
    for (Frame frame : frames) {
      if (frame.kind == Kind.INDEX || frame.kind == Kind.BLOCK) {
        return frame.kind == Kind.INDEX;
      }
    }
    return false;
  }

  /** Whether a line's first token stands too far left to be inside the innermost block. */
  private boolean isOutdented(Lexeme token) {
    Frame frame = frames.element();
    if (frames.size() == 1 || frame.kind != Kind.BLOCK) {
      return false;
    }
    String header = file.lineText(frame.opener.getLine());
    int indentation = header.length() - header.stripLeading().length();

    return token.getCharPositionInLine() < indentation + (token.continuesBlock() ? 0 : 1);
  }

  private void supplyEnd(Lexeme place) {
    Lexeme opener = frames.pop().opener;
    errors.add(ParseErrors.missingEnd(Span.of(file, opener)));
    emit(previous.implied("end"));
    if (frames.element().kind == Kind.BLOCK) {
      emit(place.implied(NEWLINE, "\n"));
    }
  }

  private void emit(Lexeme token) {
    token.depth = frames.size() - 1;
    out.add(token);
    previous = token;
  }
}
