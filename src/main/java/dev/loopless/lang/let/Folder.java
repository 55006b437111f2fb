package dev.loopless.lang.let;

import java.util.Optional;

/**
 * Folds and propagates constants into a new tree, whose nodes keep the spans of those they replace.
 *
 * <p>Every rewrite asks that some operands are literals. A literal has no effect, so removing or
 * copying one cannot disturb a {@code print} or an {@code error}; and it has no free name, so
 * moving one cannot capture. docs/let.md has the whole argument.
 */
public final class Folder implements Expr.Visitor<Expr> {
  /** A name whose value is unknown is bound too, to hide any constant that it shadows. */
  private final Scope<Optional<Value>> constants = new Scope<>();

  private Folder() {}

  public static Expr fold(Expr wellTyped) {
    return new Folder().visit(wellTyped);
  }

  @Override
  public Expr literal(Expr.Literal literal) {
    return literal;
  }

  /** Propagate: {@code x} → {@code c}, if the innermost binding of x is the literal c. */
  @Override
  public Expr variable(Expr.Variable variable) {
    return constants
        .get(variable.name())
        .<Expr>map(value -> new Expr.Literal(variable.span(), value))
        .orElse(variable);
  }

  /** Compute: {@code 2 + 3} → {@code 5}, if both operands are literals. */
  @Override
  public Expr binary(Expr.Binary binary) {
    Expr left = visit(binary.left());
    Expr right = visit(binary.right());
    if (left instanceof Expr.Literal a && right instanceof Expr.Literal b) {
      return new Expr.Literal(binary.span(), binary.operator().apply(a.value(), b.value()));
    }
    return new Expr.Binary(binary.span(), binary.operator(), left, right);
  }

  /** Unbind: {@code let x = c in e} → {@code e}, if c is a literal, which has replaced every x. */
  @Override
  public Expr let(Expr.Let let) {
    Expr value = visit(let.value());
    Optional<Value> constant =
        value instanceof Expr.Literal literal ? Optional.of(literal.value()) : Optional.empty();
    Expr body = constants.with(let.name(), constant, () -> visit(let.body()));
    return constant.isPresent() ? body : new Expr.Let(let.span(), let.name(), value, body);
  }

  /** Choose: {@code if true then a else b} → {@code a}, if the condition is a literal. */
  @Override
  public Expr choice(Expr.If choice) {
    Expr condition = visit(choice.condition());
    if (condition instanceof Expr.Literal known) {
      return visit(known.value().isTrue() ? choice.yes() : choice.no());
    }
    return new Expr.If(choice.span(), condition, visit(choice.yes()), visit(choice.no()));
  }

  @Override
  public Expr print(Expr.Print print) {
    return new Expr.Print(print.span(), visit(print.operand()));
  }

  @Override
  public Expr fail(Expr.Fail fail) {
    return fail;
  }
}
