package dev.loopless.lang.let;

import java.util.Optional;

/**
 * Folds and propagates constants into a new tree, whose nodes keep the spans of those they replace.
 *
 * <p>Every rewrite asks that some operands are literals. A literal has no effect, so removing or
 * copying one cannot disturb a {@code print} or an {@code error}; and it has no free name, so
 * moving one cannot capture. docs/let.md has the whole argument.
 */
public final class Folder implements LetExpr.Visitor<LetExpr> {
  /** A name whose value is unknown is bound too, to hide any constant that it shadows. */
  private final Scope<Optional<LetValue>> constants = new Scope<>();

  private Folder() {}

  public static LetExpr fold(LetExpr wellTyped) {
    return new Folder().visit(wellTyped);
  }

  @Override
  public LetExpr literal(LetExpr.Literal literal) {
    return literal;
  }

  /** Propagate: {@code x} → {@code c}, if the innermost binding of x is the literal c. */
  @Override
  public LetExpr variable(LetExpr.Variable variable) {
    return constants
        .get(variable.name())
        .<LetExpr>map(value -> new LetExpr.Literal(variable.span(), value))
        .orElse(variable);
  }

  /** Compute: {@code 2 + 3} → {@code 5}, if both operands are literals. */
  @Override
  public LetExpr binary(LetExpr.Binary binary) {
    LetExpr left = visit(binary.left());
    LetExpr right = visit(binary.right());
    if (left instanceof LetExpr.Literal a && right instanceof LetExpr.Literal b) {
      return new LetExpr.Literal(binary.span(), binary.operator().apply(a.value(), b.value()));
    }
    return new LetExpr.Binary(binary.span(), binary.operator(), left, right);
  }

  /** Unbind: {@code let x = c in e} → {@code e}, if c is a literal, which has replaced every x. */
  @Override
  public LetExpr let(LetExpr.Let let) {
    LetExpr value = visit(let.value());
    Optional<LetValue> constant =
        value instanceof LetExpr.Literal literal ? Optional.of(literal.value()) : Optional.empty();
    LetExpr body = constants.with(let.name(), constant, () -> visit(let.body()));
    return constant.isPresent() ? body : new LetExpr.Let(let.span(), let.name(), value, body);
  }

  /** Choose: {@code if true then a else b} → {@code a}, if the condition is a literal. */
  @Override
  public LetExpr choice(LetExpr.If choice) {
    LetExpr condition = visit(choice.condition());
    if (condition instanceof LetExpr.Literal known) {
      return visit(known.value().isTrue() ? choice.yes() : choice.no());
    }
    return new LetExpr.If(choice.span(), condition, visit(choice.yes()), visit(choice.no()));
  }

  @Override
  public LetExpr print(LetExpr.Print print) {
    return new LetExpr.Print(print.span(), visit(print.operand()));
  }

  @Override
  public LetExpr fail(LetExpr.Fail fail) {
    return fail;
  }
}
