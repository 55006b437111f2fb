package dev.loopless.lang.matlab.syntax;

import java.util.List;
import java.util.stream.Collectors;

/** A tree as text in which every grouping is written out. */
final class Spelled {
  private Spelled() {}

  static String of(Expression node) {
    if (node instanceof Expression.Binary binary) {
      String text = of(binary.first());
      for (Expression.Binary.Operand operand : binary.rest()) {
        text = operand.operation().functionName() + "(" + text + " " + of(operand.value()) + ")";
      }
      return text;
    } else if (node instanceof Expression.Unary unary) {
      return unary.operation().functionName() + "(" + of(unary.operand()) + ")";
    } else if (node instanceof Expression.MatrixLiteral matrix) {
      return "[" + rows(matrix.rows()) + "]";
    } else if (node instanceof Expression.CellLiteral cell) {
      return "{" + rows(cell.rows()) + "}";
    } else if (node instanceof Expression.Access access) {
      return access.head().text()
          + access.steps().stream().map(Spelled::step).collect(Collectors.joining());
    } else if (node instanceof Expression.Chars chars) {
      return "<" + chars.text() + ">";
    } else if (node instanceof Expression.Numeral number) {
      return String.valueOf(number.value()).replaceFirst("\\.0$", "")
          + (number.imaginary() ? "i" : "");
    } else if (node instanceof Expression.BitPattern bits) {
      return bits.className() + "(" + bits.value() + ")";
    } else if (node instanceof Expression.ShortCircuit logic) {
      return (logic.isOr() ? "either(" : "both(") + all(logic.operands()) + ")";
    }
    return node.children().isEmpty() && !(node instanceof Expression.Foreign)
        ? node.span().text()
        : node.getClass().getSimpleName() + "(" + all(node.children()) + ")";
  }

  static String block(List<Statement> statements) {
    return statements.stream()
        .map(
            statement ->
                statement.getClass().getSimpleName()
                    + "("
                    + all(statement.children())
                    + ")"
                    + statement.blocks().stream()
                        .map(inner -> "{" + block(inner) + "}")
                        .collect(Collectors.joining()))
        .collect(Collectors.joining(" "));
  }

  private static String step(Step step) {
    if (step instanceof Step.Field field) {
      return "." + field.name().text();
    }
    return step instanceof Step.Braces
        ? "{" + all(step.arguments()) + "}"
        : (step instanceof Step.DynamicField ? ".(" : "(") + all(step.arguments()) + ")";
  }

  private static String rows(List<List<Expression>> rows) {
    return rows.stream().map(Spelled::all).collect(Collectors.joining("; "));
  }

  private static String all(List<Expression> nodes) {
    return nodes.stream().map(Spelled::of).collect(Collectors.joining(" "));
  }
}
