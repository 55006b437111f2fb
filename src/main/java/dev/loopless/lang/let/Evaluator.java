package dev.loopless.lang.let;

import java.util.function.Consumer;
import java.util.function.Function;

/** The meaning of Let: eager, left to right, skipping only the branch that is not chosen. */
public final class Evaluator implements Expr.Visitor<Ending> {
  private final Scope<Value> scope = new Scope<>();
  private final Consumer<Value> output;
  private final Watcher watcher;

  /** Is told of each step as it is taken. */
  public interface Watcher {
    Watcher NONE = new Watcher() {};

    default void read(Expr.Variable variable, Value value) {}

    default void computed(Expr.Binary binary, Value left, Value right, Value result) {}

    default void bound(Expr.Let let, Value value) {}

    default void chose(Expr.If choice, boolean truth) {}

    default void printing(Expr.Print print, Value value) {}

    default void failed(Expr.Fail fail) {}
  }

  private Evaluator(Consumer<Value> output, Watcher watcher) {
    this.output = output;
    this.watcher = watcher;
  }

  /** Evaluates a well-typed program, handing each printed value to {@code output}. */
  public static Ending run(Expr program, Consumer<Value> output) {
    return run(program, output, Watcher.NONE);
  }

  public static Ending run(Expr program, Consumer<Value> output, Watcher watcher) {
    return new Evaluator(output, watcher).visit(program);
  }

  @Override
  public Ending literal(Expr.Literal literal) {
    return new Ending.Returned(literal.value());
  }

  @Override
  public Ending variable(Expr.Variable variable) {
    Value value = scope.get(variable.name());
    watcher.read(variable, value);
    return new Ending.Returned(value);
  }

  @Override
  public Ending binary(Expr.Binary binary) {
    return then(
        binary.left(),
        left ->
            then(
                binary.right(),
                right -> {
                  Value result = binary.operator().apply(left, right);
                  watcher.computed(binary, left, right, result);
                  return new Ending.Returned(result);
                }));
  }

  @Override
  public Ending let(Expr.Let let) {
    return then(
        let.value(),
        value -> {
          watcher.bound(let, value);
          return scope.with(let.name(), value, () -> visit(let.body()));
        });
  }

  @Override
  public Ending choice(Expr.If choice) {
    return then(
        choice.condition(),
        truth -> {
          watcher.chose(choice, truth.isTrue());
          return visit(truth.isTrue() ? choice.yes() : choice.no());
        });
  }

  @Override
  public Ending print(Expr.Print print) {
    Ending ending = visit(print.operand());
    if (ending instanceof Ending.Returned returned) {
      watcher.printing(print, returned.value());
      output.accept(returned.value());
    }
    return ending;
  }

  @Override
  public Ending fail(Expr.Fail fail) {
    watcher.failed(fail);
    return new Ending.Failed(fail.span());
  }

  /** Evaluates {@code first} and goes on with its value, unless it fails. */
  private Ending then(Expr first, Function<Value, Ending> rest) {
    Ending ending = visit(first);
    return ending instanceof Ending.Returned returned ? rest.apply(returned.value()) : ending;
  }
}
