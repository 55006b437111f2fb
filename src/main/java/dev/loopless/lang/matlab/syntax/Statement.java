package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A MATLAB statement. One is {@code shown} if no semicolon ends it. */
public sealed interface Statement {
  Span span();

  <R, C> R accept(Visitor<R, C> visitor, C context);

  /** Its own expressions, targets included, without those of its blocks. */
  default List<Expression> children() {
    return List.of();
  }

  /** The blocks directly inside, in source order. */
  default List<List<Statement>> blocks() {
    return List.of();
  }

  /** A pass with a method for each kind. */
  interface Visitor<R, C> {
    R visitEvaluate(Evaluate node, C context);

    R visitAssign(Assign node, C context);

    R visitDelete(Delete node, C context);

    R visitMultiAssign(MultiAssign node, C context);

    R visitIf(If node, C context);

    R visitFor(For node, C context);

    R visitWhile(While node, C context);

    R visitSwitch(Switch node, C context);

    R visitTry(Try node, C context);

    R visitJump(Jump node, C context);

    R visitDeclare(Declare node, C context);

    R visitImport(Import node, C context);

    R visitUnsupported(Unsupported node, C context);
  }

  /** An expression alone. The command {@code hold on} is the call {@code hold('on')}. */
  record Evaluate(Span span, Expression value, boolean shown) implements Statement {
    @Override
    public List<Expression> children() {
      return List.of(value);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitEvaluate(this, context);
    }
  }

  /** {@code target = value}, other than a {@link Delete}. */
  record Assign(Span span, Expression.Access target, Expression value, boolean shown)
      implements Statement {
    @Override
    public List<Expression> children() {
      return List.of(target, value);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitAssign(this, context);
    }
  }

  /** {@code x(i) = []} or {@code x(i) = ''}. The target's last step is in parentheses. */
  record Delete(Span span, Expression.Access target, boolean shown) implements Statement {
    @Override
    public List<Expression> children() {
      return List.of(target);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitDelete(this, context);
    }
  }

  /** {@code [a, ~] = value}, with one target or more. */
  record MultiAssign(Span span, List<Target> targets, Expression value, boolean shown)
      implements Statement {
    @Override
    public List<Expression> children() {
      return Stream.concat(assigned().stream(), Stream.of(value)).toList();
    }

    /** The targets other than {@code ~}. */
    public List<Expression.Access> assigned() {
      return targets.stream()
          .filter(Expression.Access.class::isInstance)
          .map(Expression.Access.class::cast)
          .toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitMultiAssign(this, context);
    }
  }

  /** {@code if}, with a branch for each {@code elseif} too. */
  record If(Span span, List<Branch> branches, List<Statement> otherwise) implements Statement {
    @Override
    public List<Expression> children() {
      return branches.stream().map(Branch::test).toList();
    }

    @Override
    public List<List<Statement>> blocks() {
      return Stream.concat(branches.stream().map(Branch::body), Stream.of(otherwise)).toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitIf(this, context);
    }
  }

  /** {@code for} or {@code parfor}. */
  record For(Span span, Identifier variable, Expression values, List<Statement> body)
      implements Statement {
    @Override
    public List<Expression> children() {
      return List.of(values);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitFor(this, context);
    }
  }

  /** {@code while}. */
  record While(Span span, Expression condition, List<Statement> body) implements Statement {
    @Override
    public List<Expression> children() {
      return List.of(condition);
    }

    @Override
    public List<List<Statement>> blocks() {
      return List.of(body);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitWhile(this, context);
    }
  }

  /** {@code switch}. */
  record Switch(Span span, Expression subject, List<Branch> cases, List<Statement> otherwise)
      implements Statement {
    @Override
    public List<Expression> children() {
      return Stream.concat(Stream.of(subject), cases.stream().map(Branch::test)).toList();
    }

    @Override
    public List<List<Statement>> blocks() {
      return Stream.concat(cases.stream().map(Branch::body), Stream.of(otherwise)).toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitSwitch(this, context);
    }
  }

  /** {@code try}. */
  record Try(
      Span span, List<Statement> body, @Nullable Identifier exception, List<Statement> handler)
      implements Statement {
    @Override
    public List<List<Statement>> blocks() {
      return List.of(body, handler);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitTry(this, context);
    }
  }

  /** {@code break}, {@code continue} or {@code return}. */
  record Jump(Span span, Kind kind) implements Statement {
    /** The keyword. */
    public enum Kind {
      BREAK,
      CONTINUE,
      RETURN
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitJump(this, context);
    }
  }

  /** {@code global} or {@code persistent}. */
  record Declare(Span span, boolean global, List<Identifier> names) implements Statement {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitDeclare(this, context);
    }
  }

  /** {@code import}. It holds for the whole function, so running it does nothing. */
  record Import(Span span, List<Item> items) implements Statement {
    /** {@code name}, or with a wildcard {@code name.*}. */
    public record Item(DottedName name, boolean wildcard) {}

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitImport(this, context);
    }
  }

  /** {@code spmd}, a shell escape, or a statement that only Octave has. {@code what} names it. */
  record Unsupported(Span span, String what) implements Statement {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitUnsupported(this, context);
    }
  }

  /** A condition or a {@code case}, and what it guards. */
  record Branch(Expression test, List<Statement> body) {}
}
