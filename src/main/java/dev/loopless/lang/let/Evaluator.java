package dev.loopless.lang.let;

import java.util.function.Consumer;
import java.util.function.Function;

/** The meaning of Let: eager, left to right, skipping only the branch that is not chosen. */
public final class Evaluator implements LetExpr.Visitor<Ending> {
  private final Scope<LetValue> scope = new Scope<>();
  private final Consumer<LetValue> output;
  private final Watcher watcher;

  /** Is told of each step as it is taken. */
  public interface Watcher {
    Watcher NONE = new Watcher() {};

    default void read(LetExpr.Variable variable, LetValue value) {}

    default void computed(LetExpr.Binary binary, LetValue left, LetValue right, LetValue result) {}

    default void bound(LetExpr.Let let, LetValue value) {}

    default void chose(LetExpr.If choice, boolean truth) {}

    default void printing(LetExpr.Print print, LetValue value) {}

    default void failed(LetExpr.Fail fail) {}
  }

  private Evaluator(Consumer<LetValue> output, Watcher watcher) {
    this.output = output;
    this.watcher = watcher;
  }

  /** Evaluates a well-typed program, handing each printed value to {@code output}. */
  public static Ending run(LetExpr program, Consumer<LetValue> output) {
    return run(program, output, Watcher.NONE);
  }

  public static Ending run(LetExpr program, Consumer<LetValue> output, Watcher watcher) {
    return new Evaluator(output, watcher).visit(program);
  }

  @Override
  public Ending literal(LetExpr.Literal literal) {
    return new Ending.Returned(literal.value());
  }

  @Override
  public Ending variable(LetExpr.Variable variable) {
    LetValue value = scope.get(variable.name());
    watcher.read(variable, value);
    return new Ending.Returned(value);
  }

  @Override
  public Ending binary(LetExpr.Binary binary) {
    return then(
        binary.left(),
        left ->
            then(
                binary.right(),
                right -> {
                  LetValue result = binary.operator().apply(left, right);
                  watcher.computed(binary, left, right, result);
                  return new Ending.Returned(result);
                }));
  }

  @Override
  public Ending let(LetExpr.Let let) {
    return then(
        let.value(),
        value -> {
          watcher.bound(let, value);
          return scope.with(let.name(), value, () -> visit(let.body()));
        });
  }

  @Override
  public Ending choice(LetExpr.If choice) {
    return then(
        choice.condition(),
        truth -> {
          watcher.chose(choice, truth.isTrue());
          return visit(truth.isTrue() ? choice.yes() : choice.no());
        });
  }

  @Override
  public Ending print(LetExpr.Print print) {
    Ending ending = visit(print.operand());
    if (ending instanceof Ending.Returned returned) {
      watcher.printing(print, returned.value());
      output.accept(returned.value());
    }
    return ending;
  }

  @Override
  public Ending fail(LetExpr.Fail fail) {
    watcher.failed(fail);
    return new Ending.Failed(fail.span());
  }

  /** Evaluates {@code first} and goes on with its value, unless it fails. */
  private Ending then(LetExpr first, Function<LetValue, Ending> rest) {
    Ending ending = visit(first);
    return ending instanceof Ending.Returned returned ? rest.apply(returned.value()) : ending;
  }
}
