package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A MATLAB expression. Tables about nodes are keyed by identity. */
public sealed interface Expression {
  Span span();

  <R, C> R accept(Visitor<R, C> visitor, C context);

  /** The expressions directly inside, in source order. */
  default List<Expression> children() {
    return List.of();
  }

  /** A pass with a method for each kind. */
  interface Visitor<R, C> {
    R visitNumeral(Numeral node, C context);

    R visitBitPattern(BitPattern node, C context);

    R visitChars(Chars node, C context);

    R visitStringLiteral(StringLiteral node, C context);

    R visitColon(Colon node, C context);

    R visitEnd(End node, C context);

    R visitRange(Range node, C context);

    R visitUnary(Unary node, C context);

    R visitBinary(Binary node, C context);

    R visitShortCircuit(ShortCircuit node, C context);

    R visitParenthesized(Parenthesized node, C context);

    R visitMatrixLiteral(MatrixLiteral node, C context);

    R visitCellLiteral(CellLiteral node, C context);

    R visitAccess(Access node, C context);

    R visitIndexed(Indexed node, C context);

    R visitLambda(Lambda node, C context);

    R visitHandle(Handle node, C context);

    R visitNamedArgument(NamedArgument node, C context);

    R visitSuperCall(SuperCall node, C context);

    R visitMetaClass(MetaClass node, C context);

    R visitForeign(Foreign node, C context);
  }

  /** A {@code double}, or an imaginary one such as {@code 2i}. */
  record Numeral(Span span, double value, boolean imaginary) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitNumeral(this, context);
    }
  }

  /** {@code 0xFF} or {@code 0b101s8}. A signed value is sign-extended. */
  record BitPattern(Span span, long value, boolean signed, int width) implements Expression {
    public String className() {
      return (signed ? "int" : "uint") + width;
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitBitPattern(this, context);
    }
  }

  /** {@code 'text'}, or a word of a command, without quotes. */
  record Chars(Span span, String text) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitChars(this, context);
    }
  }

  /** {@code "text"}, without quotes. A backslash is itself. */
  record StringLiteral(Span span, String text) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitStringLiteral(this, context);
    }
  }

  /** A colon that is a whole argument. */
  record Colon(Span span) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitColon(this, context);
    }
  }

  /** {@code end} inside an index. */
  record End(Span span) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitEnd(this, context);
    }
  }

  /** {@code from:step:to}. */
  record Range(Span span, Expression from, @Nullable Expression step, Expression to)
      implements Expression {
    @Override
    public List<Expression> children() {
      return step == null ? List.of(from, to) : List.of(from, step, to);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitRange(this, context);
    }
  }

  /** A sign, a negation or a transpose. */
  record Unary(Span span, UnaryOperation operation, Expression operand) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitUnary(this, context);
    }
  }

  /** Operators applied from left to right. It is a list, so a long sum is not a deep tree. */
  record Binary(Span span, Expression first, List<Operand> rest) implements Expression {
    @Override
    public List<Expression> children() {
      return Stream.concat(Stream.of(first), rest.stream().map(Operand::value)).toList();
    }

    /** An operator, where it is written, and its right side. */
    public record Operand(BinaryOperation operation, Span sign, Expression value) {}

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitBinary(this, context);
    }
  }

  /** Two or more operands joined by {@code ||}, or by {@code &&}. */
  record ShortCircuit(Span span, boolean isOr, List<Expression> operands) implements Expression {
    @Override
    public List<Expression> children() {
      return operands;
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitShortCircuit(this, context);
    }
  }

  /** An expression in parentheses. */
  record Parenthesized(Span span, Expression inner) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(inner);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitParenthesized(this, context);
    }
  }

  /** Square brackets. No row is empty, so {@code []} has none. */
  record MatrixLiteral(Span span, List<List<Expression>> rows) implements Expression {
    @Override
    public List<Expression> children() {
      return rows.stream().flatMap(List::stream).toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitMatrixLiteral(this, context);
    }
  }

  /** Braces. No row is empty. */
  record CellLiteral(Span span, List<List<Expression>> rows) implements Expression {
    @Override
    public List<Expression> children() {
      return rows.stream().flatMap(List::stream).toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitCellLiteral(this, context);
    }
  }

  /** A name and the indices, arguments and fields after it, of which there may be none. */
  record Access(Span span, Identifier head, List<Step> steps) implements Expression, Target {
    @Override
    public List<Expression> children() {
      return steps.stream().flatMap(step -> step.arguments().stream()).toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitAccess(this, context);
    }
  }

  /** Steps after something that is not a name, as in {@code area@Shape(obj).value}. */
  record Indexed(Span span, Expression target, List<Step> steps) implements Expression {
    @Override
    public List<Expression> children() {
      return Stream.concat(
              Stream.of(target), steps.stream().flatMap(step -> step.arguments().stream()))
          .toList();
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitIndexed(this, context);
    }
  }

  /** An anonymous function. */
  record Lambda(Span span, List<Identifier> inputs, Expression body) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(body);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitLambda(this, context);
    }
  }

  /** {@code @name}. */
  record Handle(Span span, DottedName name) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitHandle(this, context);
    }
  }

  /** {@code name=value} in a call, which stands for {@code "name", value}. */
  record NamedArgument(Span span, Identifier name, Expression value) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(value);
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitNamedArgument(this, context);
    }
  }

  /** {@code name@Base(…)}. The name is a method, or in a constructor the object. */
  record SuperCall(Span span, Identifier name, DottedName base, List<Expression> arguments)
      implements Expression {
    @Override
    public List<Expression> children() {
      return arguments;
    }

    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitSuperCall(this, context);
    }
  }

  /** {@code ?Class}. */
  record MetaClass(Span span, DottedName name) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitMetaClass(this, context);
    }
  }

  /** Syntax that MATLAB lacks, or that Octave reads otherwise. {@code what} names it. */
  record Foreign(Span span, String what) implements Expression {
    @Override
    public <R, C> R accept(Visitor<R, C> visitor, C context) {
      return visitor.visitForeign(this, context);
    }
  }
}
