package dev.loopless.lang.let;

import java.util.function.Predicate;

/** Prints a tree as Let text that reads back as the same tree. */
public final class Printer implements LetExpr.Visitor<StringBuilder> {
  private final StringBuilder out = new StringBuilder();

  private Printer() {}

  /** The program's outermost bindings get a line each. */
  public static String text(LetExpr program) {
    Printer printer = new Printer();
    LetExpr rest = program;
    while (rest instanceof LetExpr.Let let) {
      printer.binding(let).append('\n');
      rest = let.body();
    }
    return printer.visit(rest).toString();
  }

  @Override
  public StringBuilder literal(LetExpr.Literal literal) {
    return out.append(literal.value());
  }

  @Override
  public StringBuilder variable(LetExpr.Variable variable) {
    return out.append(variable.name());
  }

  @Override
  public StringBuilder binary(LetExpr.Binary binary) {
    Operator operator = binary.operator();
    operand(binary.left(), inner -> inner.compareTo(operator) >= 0);
    out.append(' ').append(operator.symbol()).append(' ');
    return operand(binary.right(), inner -> inner.compareTo(operator) > 0);
  }

  @Override
  public StringBuilder let(LetExpr.Let let) {
    binding(let).append(' ');
    return visit(let.body());
  }

  @Override
  public StringBuilder choice(LetExpr.If choice) {
    after("if ", choice.condition());
    after(" then ", choice.yes());
    return after(" else ", choice.no());
  }

  @Override
  public StringBuilder print(LetExpr.Print print) {
    return after("print ", print.operand());
  }

  @Override
  public StringBuilder fail(LetExpr.Fail fail) {
    return out.append("error");
  }

  private StringBuilder binding(LetExpr.Let let) {
    return after("let " + let.name() + " = ", let.value()).append(" in");
  }

  /** Let, if and print reach as far right as they can, so as operands they are bracketed. */
  private StringBuilder operand(LetExpr expr, Predicate<Operator> holdsTogether) {
    boolean bare =
        expr instanceof LetExpr.Binary inner
            ? holdsTogether.test(inner.operator())
            : !(expr instanceof LetExpr.Let
                || expr instanceof LetExpr.If
                || expr instanceof LetExpr.Print);
    return bare ? visit(expr) : after("(", expr).append(')');
  }

  private StringBuilder after(String text, LetExpr expr) {
    out.append(text);
    return visit(expr);
  }
}
