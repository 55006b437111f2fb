package dev.loopless.lang.let;

import dev.loopless.source.Span;

/** An immutable syntax tree. Every node knows the source text that it stands for. */
public sealed interface Expr {
  Span span();

  record Literal(Span span, Value value) implements Expr {}

  record Variable(Span span, String name) implements Expr {}

  record Binary(Span span, Operator operator, Expr left, Expr right) implements Expr {}

  record Let(Span span, String name, Expr value, Expr body) implements Expr {}

  record If(Span span, Expr condition, Expr yes, Expr no) implements Expr {}

  record Print(Span span, Expr operand) implements Expr {}

  /** The expression {@code error}. */
  record Fail(Span span) implements Expr {}

  /** A pass over the tree, with one case for each kind of node. */
  interface Visitor<R> {
    R literal(Literal literal);

    R variable(Variable variable);

    R binary(Binary binary);

    R let(Let let);

    R choice(If choice);

    R print(Print print);

    R fail(Fail fail);

    default R visit(Expr expr) {
      if (expr instanceof Literal literal) {
        return literal(literal);
      } else if (expr instanceof Variable variable) {
        return variable(variable);
      } else if (expr instanceof Binary binary) {
        return binary(binary);
      } else if (expr instanceof Let let) {
        return let(let);
      } else if (expr instanceof If choice) {
        return choice(choice);
      } else if (expr instanceof Print print) {
        return print(print);
      }
      return fail((Fail) expr);
    }
  }
}
