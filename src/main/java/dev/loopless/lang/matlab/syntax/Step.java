package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;

/** One link of an index chain. */
public sealed interface Step {
  Span span();

  /** The expressions inside it. */
  List<Expression> arguments();

  <R, C> R accept(Visitor<R, C> visitor, C context);

  /** A pass with a method for each kind. */
  interface Visitor<R, C> {
    R visitParentheses(Parentheses step, C context);

    R visitBraces(Braces step, C context);

    R visitField(Field step, C context);

    R visitDynamicField(DynamicField step, C context);
  }

  /** An index, or the arguments of a call. */
  record Parentheses(Span span, List<Expression> arguments) implements Step {

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitParentheses(this, context);
    }
  }

  /** The contents of cells. */
  record Braces(Span span, List<Expression> arguments) implements Step {

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitBraces(this, context);
    }
  }

  /** {@code .name}. */
  record Field(Span span, Identifier name) implements Step {
    @Override
    public List<Expression> arguments() {
      return List.of();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitField(this, context);
    }
  }

  /** {@code .(name)}. */
  record DynamicField(Span span, Expression name) implements Step {
    @Override
    public List<Expression> arguments() {
      return List.of(name);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitDynamicField(this, context);
    }
  }
}
