package dev.loopless.lang.let;

import java.util.function.Consumer;

/** Words each step of an evaluation as a line that starts with its place in the source. */
public final class Trace implements Evaluator.Watcher {
  private final Consumer<String> lines;

  public Trace(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public void read(LetExpr.Variable variable, LetValue value) {
    print(variable, variable.name() + " → " + value);
  }

  @Override
  public void computed(LetExpr.Binary binary, LetValue left, LetValue right, LetValue result) {
    print(binary, left + " " + binary.operator().symbol() + " " + right + " → " + result);
  }

  @Override
  public void bound(LetExpr.Let let, LetValue value) {
    print(let, "let " + let.name() + " = " + value);
  }

  @Override
  public void chose(LetExpr.If choice, boolean truth) {
    print(choice, "if " + truth + " → " + (truth ? "then" : "else"));
  }

  @Override
  public void printing(LetExpr.Print print, LetValue value) {
    print(print, "print " + value);
  }

  @Override
  public void failed(LetExpr.Fail fail) {
    print(fail, "error");
  }

  private void print(LetExpr expr, String step) {
    lines.accept(expr.span().line() + ":" + expr.span().column() + ": " + step);
  }
}
