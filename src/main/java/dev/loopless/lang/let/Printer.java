package dev.loopless.lang.let;

import java.util.function.Predicate;

/** Prints a tree as Let text that reads back as the same tree. */
public final class Printer implements Expr.Visitor<StringBuilder> {
  private final StringBuilder out = new StringBuilder();

  private Printer() {}

  /** The program's outermost bindings get a line each. */
  public static String text(Expr program) {
    Printer printer = new Printer();
    Expr rest = program;
    while (rest instanceof Expr.Let let) {
      printer.binding(let).append('\n');
      rest = let.body();
    }
    return printer.visit(rest).toString();
  }

  @Override
  public StringBuilder literal(Expr.Literal literal) {
    return out.append(literal.value());
  }

  @Override
  public StringBuilder variable(Expr.Variable variable) {
    return out.append(variable.name());
  }

  @Override
  public StringBuilder binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    operand(binary.left(), inner -> inner.compareTo(operator) >= 0);
    out.append(' ').append(operator.symbol()).append(' ');
    return operand(binary.right(), inner -> inner.compareTo(operator) > 0);
  }

  @Override
  public StringBuilder let(Expr.Let let) {
    binding(let).append(' ');
    return visit(let.body());
  }

  @Override
  public StringBuilder choice(Expr.If choice) {
    after("if ", choice.condition());
    after(" then ", choice.yes());
    return after(" else ", choice.no());
  }

  @Override
  public StringBuilder print(Expr.Print print) {
    return after("print ", print.operand());
  }

  @Override
  public StringBuilder fail(Expr.Fail fail) {
    return out.append("error");
  }

  private StringBuilder binding(Expr.Let let) {
    return after("let " + let.name() + " = ", let.value()).append(" in");
  }

  /** Let, if and print reach as far right as they can, so as operands they are bracketed. */
  private StringBuilder operand(Expr expr, Predicate<Operator> holdsTogether) {
    boolean bare =
        expr instanceof Expr.Binary inner
            ? holdsTogether.test(inner.operator())
            : !(expr instanceof Expr.Let || expr instanceof Expr.If || expr instanceof Expr.Print);
    return bare ? visit(expr) : after("(", expr).append(')');
  }

  private StringBuilder after(String text, Expr expr) {
    out.append(text);
    return visit(expr);
  }
}
