package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.source.Span;
import java.util.List;

/** Evaluates assignments to names, to several at once, and into arrays. */
final class Assignments {
  private final Elaborator in;

  Assignments(Elaborator in) {
    this.in = in;
  }

  Value assign(Tree.Assign assign, Frame frame) {
    if (assign.dotted()) {
      return fill(assign, frame);
    }
    Slot.Content content = assigned(assign, frame);
    bind(assign.target(), content, frame, assign.span());
    return content.value();
  }

  private Value fill(Tree.Assign assign, Frame frame) {
    DottedAssignment fusion = new DottedAssignment(assign.value(), in.fusion);
    in.fusion = fusion;
    Slot.Content content;
    try {
      content = assigned(assign, frame);
    } finally {
      in.fusion = fusion.outer;
    }

    Value array = new Update(in, assign.span(), content).fill(assign.target(), frame);
    fusion.check(assign.span(), array.aliasing().claims());
    // The value of A .= x is A, not x.
    return in.names.evaluateWithoutEffects(assign.target(), frame);
  }

  /** What is assigned: the right side, combined with the target if there is an operator. */
  private Slot.Content assigned(Tree.Assign assign, Frame frame) {
    Tree target = assign.target();
    String operator = assign.operator();
    Slot.Content content =
        in.flow.traced(
            () -> {
              if (operator == null) {
                return in.evaluate(assign.value(), frame);
              }
              List<Value> operands =
                  List.of(
                      in.names.evaluateWithoutEffects(target, frame),
                      in.evaluate(assign.value(), frame));
              in.algebra.at(assign.span());
              return in.calls.operate(assign.dotted() ? "." + operator : operator, operands);
            });
    if (content.value() instanceof Items items
        && items.kind() == Items.Kind.GENERATOR
        && assign.value() instanceof Tree.Generator
        && !(target instanceof Tree.Tuple)) {
      throw in.algebra
          .at(assign.value().span())
          .error(
              "a generator is lazy, so keeping one is not supported",
              "write a comprehension, with square brackets");
    }
    return content;
  }

  Value let(Tree.Let let, Frame frame) {
    Tree value = let.value();
    Slot.Content content = value == null ? null : in.flow.traced(() -> in.evaluate(value, frame));
    Frame inner = in.open(let, frame);
    if (content != null) {
      bind(let.target(), content, inner);
    }
    return in.execute(let.body(), inner);
  }

  void bind(Tree target, Slot.Content content, Frame frame) {
    bind(target, content, frame, target.span());
  }

  private void bind(Tree target, Slot.Content content, Frame frame, Span statement) {
    if (target instanceof Tree.Name name) {
      in.names.define(name, content, frame);
    } else if (target instanceof Tree.Annotated typed) {
      bind(typed.value(), content, frame, statement);
    } else if (target instanceof Tree.Tuple tuple) {
      List<Value> parts = parts(tuple, content.value());
      for (int i = 0; i < tuple.items().size(); i++) {
        bind(
            tuple.items().get(i),
            new Slot.Content(parts.get(i), content.lineage()),
            frame,
            statement);
      }
    } else {
      new Update(in, statement, content).set(target, frame);
    }
  }

  /**
   * What each target of {@code a, b = value} gets. As in Julia, items past the last are dropped.
   */
  private List<Value> parts(Tree.Tuple targets, Value given) {
    Algebra algebra = in.algebra.at(targets.span());
    Value value = in.refreshed(given);
    if (!targets.names().isEmpty()) {
      return targets.names().stream().map(name -> in.operands.field(value, name)).toList();
    }
    List<Value> parts;
    if (value instanceof Cholesky cholesky) {
      parts = List.of(cholesky.factor(algebra, "L"), cholesky.factor(algebra, "U"));
    } else {
      parts =
          value instanceof Items items
              ? items.padded(2)
              : in.fallbacks.iterable(value).items(algebra);
    }
    if (parts.size() < targets.items().size()) {
      throw algebra.error(
          "cannot take " + targets.items().size() + " values from " + value.describe());
    }
    return parts;
  }
}
