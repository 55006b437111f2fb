package dev.loopless.lang.let;

import dev.loopless.source.Span;

/** An immutable syntax tree. Every node knows the source text that it stands for. */
public sealed interface LetExpr {
  Span span();

  <R> R accept(Visitor<R> visitor);

  record Literal(Span span, LetValue value) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }
  }

  record Variable(Span span, String name) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.variable(this);
    }
  }

  record Binary(Span span, Operator operator, LetExpr left, LetExpr right) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.binary(this);
    }
  }

  record Let(Span span, String name, LetExpr value, LetExpr body) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.let(this);
    }
  }

  record If(Span span, LetExpr condition, LetExpr yes, LetExpr no) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.choice(this);
    }
  }

  record Print(Span span, LetExpr operand) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.print(this);
    }
  }

  /** The expression {@code error}. */
  record Fail(Span span) implements LetExpr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.fail(this);
    }
  }

  /** A pass over the tree, with one case for each kind of node. */
  interface Visitor<R> {
    R literal(Literal literal);

    R variable(Variable variable);

    R binary(Binary binary);

    R let(Let let);

    R choice(If choice);

    R print(Print print);

    R fail(Fail fail);

    default R visit(LetExpr expr) {
      return expr.accept(this);
    }
  }
}
