package dev.loopless.front.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** Drives the shared control flow as a language would, with a kind of value of its own. */
class BranchesTest {
  private record Box(Value content) implements Value {
    @Override
    public String describe() {
      return "a box";
    }

    @Override
    public Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
      return other instanceof Box box ? new Box(choose.apply(content, box.content)) : null;
    }
  }

  private final Span place = new Span(new SourceFile("test", "x"), 0, 1);
  private final Algebra algebra =
      new Algebra(
          DType.F64,
          place,
          (kernel, arguments) -> {
            throw new AssertionError("nothing here is evaluated");
          });
  private final ControlFlow flow = new ControlFlow(algebra, new Journal());
  private final Matrix flag = input(0, DType.BOOL);
  private final Matrix x = input(1, DType.F64);
  private final Matrix y = input(2, DType.F64);

  private Matrix input(int index, DType dtype) {
    return algebra.node(new Op.Input(index, "in" + index, Shape.SCALAR, dtype, Structure.DENSE));
  }

  /** What a variable holds after {@code v = before; if flag, v = inside; end}. */
  private Value afterBranch(Value before, Value inside) {
    flow.activation = flow.newCall(place);
    Slot slot = new Slot(flow.journal.tick());
    flow.assign(slot, new Slot.Content(before, null));
    new Branches(flow)
        .choose(
            place,
            flag,
            () -> {
              flow.assign(slot, new Slot.Content(inside, null));
              return Value.Singleton.NOTHING;
            },
            () -> Value.Singleton.NOTHING);
    return slot.content.value();
  }

  @Test
  void mergesTheMatricesInsideAValueThatItDoesNotKnow() {
    Box merged = (Box) afterBranch(new Box(x), new Box(y));
    Expr choice = ((Matrix) merged.content()).whole();
    assertThat(choice.is(ScalarOp.WHERE)).isTrue();
    assertThat(choice.operands()).containsExactly(flag.whole(), y.whole(), x.whole());
  }

  @Test
  void leavesAConflictBetweenTwoKinds() {
    Value.Conflict conflict = (Value.Conflict) afterBranch(new Box(x), y);
    assertThat(conflict.reasons().get(0).message()).endsWith("a scalar and a box");
  }
}
