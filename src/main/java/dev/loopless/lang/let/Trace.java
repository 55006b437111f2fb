package dev.loopless.lang.let;

import java.util.function.Consumer;

/** Words each step of an evaluation as a line that starts with its place in the source. */
public final class Trace implements Evaluator.Watcher {
  private final Consumer<String> lines;

  public Trace(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void read(Expr.Variable variable, Value value) {
    print(variable, variable.name() + " → " + value);
  }

  @Override
  public void computed(Expr.Binary binary, Value left, Value right, Value result) {
    print(binary, left + " " + binary.operator().symbol() + " " + right + " → " + result);
  }

  @Override
  public void bound(Expr.Let let, Value value) {
    print(let, "let " + let.name() + " = " + value);
  }

  @Override
  public void chose(Expr.If choice, boolean truth) {
    print(choice, "if " + truth + " → " + (truth ? "then" : "else"));
  }

  @Override
  public void printing(Expr.Print print, Value value) {
    print(print, "print " + value);
  }

  @Override
  public void failed(Expr.Fail fail) {
    print(fail, "error");
  }

  private void print(Expr expr, String step) {
    lines.accept(expr.span().line() + ":" + expr.span().column() + ": " + step);
  }
}
