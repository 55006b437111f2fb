package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ADDITIVE;
import static dev.loopless.grammar.MatexprParser.ARRAY_MACRO;
import static dev.loopless.grammar.MatexprParser.AS;
import static dev.loopless.grammar.MatexprParser.ASSIGN;
import static dev.loopless.grammar.MatexprParser.COMPARISON;
import static dev.loopless.grammar.MatexprParser.MACRO;
import static dev.loopless.grammar.MatexprParser.MULTIPLICATIVE;
import static dev.loopless.grammar.MatexprParser.NAME;
import static dev.loopless.grammar.MatexprParser.NEWLINE;
import static dev.loopless.grammar.MatexprParser.POWER;
import static dev.loopless.grammar.MatexprParser.PREFIX;
import static dev.loopless.grammar.MatexprParser.SIGN;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the operators that stand as names, as in {@code Base.:*}, {@code import Base: +} and {@code
 * -(q::Turn) = …}, and the name that stands as an operator, {@code isa}.
 */
final class OperatorNames {
  private final List<Lexeme> in;
  private final List<Lexeme> out = new ArrayList<>();

  private OperatorNames(List<Lexeme> in) {
    this.in = in;
  }

  static List<Lexeme> mended(List<Lexeme> lexemes) {
    OperatorNames names = new OperatorNames(lexemes);
    for (int at = 0; at < lexemes.size(); ) {
      at = names.take(at);
    }
    return names.out;
  }

  /** Passes on what starts at a token, and returns where the rest starts. */
  private int take(int at) {
    Lexeme token = get(at);
    if (token.is("import") || token.is("using")) {
      return importLine(at);
    } else if (token.getType() == NAME && get(at + 1).is(".") && isMacro(get(at + 2))) {
      // Base.@kwdef is @kwdef.
      get(at + 2).spaced = token.spaced;
      return at + 2;
    } else if (token.getText().equals("ivdep") && at > 0 && get(at - 1).getText().equals("@simd")) {
      return at + 1;
    } else if (token.is(".") && get(at + 1).is(":")) {
      boolean isEnclosed = get(at + 2).is("(") && get(at + 4).is(")");
      Lexeme member = get(at + (isEnclosed ? 3 : 2));
      if (isOperator(member) || member.getType() == NAME) {
        member.setType(NAME);
        out.addAll(List.of(token, member));
        return at + (isEnclosed ? 5 : 3);
      }
    } else if (isOperator(token) && get(at + 1).is("(") && !get(at + 1).spaced && isCalled(at)) {
      token.setType(NAME);
    } else if (token.getText().equals("isa") && token.spaced && followsValue(at)) {
      token.setType(COMPARISON);
    }
    out.add(token);
    return at + 1;
  }

  private int importLine(int first) {
    int at = first;
    for (; at < in.size() - 1 && (get(at).getType() != NEWLINE || get(at - 1).is(",")); at++) {
      Lexeme token = get(at);
      if (token.is(";")) {
        break;
      } else if (token.getText().equals("as") && get(at - 1).getType() == NAME) {
        token.setType(AS);
      } else if (isOperator(token)) {
        token.setType(NAME);
      }
      out.add(token);
    }
    return at;
  }

  /** A sign before a bracket is a name only where a method is defined: {@code -(a) * b} negates. */
  private boolean isCalled(int at) {
    if (at > 0 && get(at - 1).is("function")) {
      return true;
    } else if (followsValue(at)) {
      return false;
    }
    boolean startsLine = at == 0 || get(at - 1).getType() == NEWLINE || isMacro(get(at - 1));
    boolean isSign = get(at).getType() == SIGN || get(at).getType() == PREFIX;
    if (!startsLine) {
      return !isSign;
    }
    int end = at + 1;
    for (int depth = 0; end < in.size() && (end == at + 1 || depth > 0); end++) {
      depth += get(end).is("(") ? 1 : get(end).is(")") ? -1 : 0;
      if (end > at + 1 && get(end).getType() == NEWLINE && !get(end - 1).is(",")) {
        return false;
      }
    }
    return get(end).getType() == ASSIGN || get(end).is("where");
  }

  private boolean followsValue(int at) {
    return at > 0 && get(at - 1).endsValue();
  }

  private Lexeme get(int at) {
    return in.get(Math.min(at, in.size() - 1));
  }

  private static boolean isMacro(Lexeme token) {
    return token.getType() == MACRO || token.getType() == ARRAY_MACRO;
  }

  private static boolean isOperator(Lexeme token) {
    return switch (token.getType()) {
      case SIGN, ADDITIVE, MULTIPLICATIVE, POWER, PREFIX, COMPARISON ->
          !token.getText().startsWith(".");
      default -> false;
    };
  }
}
