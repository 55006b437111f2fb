package dev.loopless.let;

import java.util.function.Consumer;
import java.util.function.Function;

/** The meaning of Let: eager, left to right, skipping only the branch that is not chosen. */
public final class Evaluator implements Expr.Visitor<Ending> {
  private final Scope<Value> scope = new Scope<>();
  private final Consumer<Value> output;

  private Evaluator(Consumer<Value> output) {
    this.output = output;
  }

  /** Evaluates a well-typed program, handing each printed value to {@code output}. */
  public static Ending run(Expr program, Consumer<Value> output) {
    return new Evaluator(output).visit(program);
  }

  @Override
  public Ending literal(Expr.Literal literal) {
    return new Ending.Returned(literal.value());
  }

  @Override
  public Ending variable(Expr.Variable variable) {
    return new Ending.Returned(scope.get(variable.name()));
  }

  @Override
  public Ending binary(Expr.Binary binary) {
    return then(
        binary.left(),
        left ->
            then(
                binary.right(),
                right -> new Ending.Returned(binary.operator().apply(left, right))));
  }

  @Override
  public Ending let(Expr.Let let) {
    return then(let.value(), value -> scope.with(let.name(), value, () -> visit(let.body())));
  }

  @Override
  public Ending choice(Expr.If choice) {
    return then(choice.condition(), truth -> visit(truth.isTrue() ? choice.yes() : choice.no()));
  }

  @Override
  public Ending print(Expr.Print print) {
    Ending ending = visit(print.operand());
    if (ending instanceof Ending.Returned returned) {
      output.accept(returned.value());
    }
    return ending;
  }

  @Override
  public Ending fail(Expr.Fail fail) {
    return new Ending.Failed(fail.span());
  }

  /** Evaluates {@code first} and goes on with its value, unless it fails. */
  private Ending then(Expr first, Function<Value, Ending> rest) {
    Ending ending = visit(first);
    return ending instanceof Ending.Returned returned ? rest.apply(returned.value()) : ending;
  }
}
