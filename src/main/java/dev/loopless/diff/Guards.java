package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;

/**
 * Builds the conditions under which a tangent is there, keeping them short. In {@code c ? a : b},
 * the tangent that comes from a has the guard c, and that from b has {@code !c}.
 */
final class Guards {
  final Expr always;
  final Expr never;
  private final Graph graph;

  Guards(Graph graph) {
    this.graph = graph;
    always = graph.scalar(DType.BOOL, 1);
    never = graph.scalar(DType.BOOL, 0);
  }

  /** That an entry of a condition has the given value. */
  Expr test(Expr condition, int entry, boolean value) {
    Expr holds = graph.scalar(new Entry(condition, entry).source());
    if (holds.op() instanceof Op.Constant constant) {
      holds = constant.values().get(0) != 0 ? always : never;
    }
    return value ? holds : not(holds);
  }

  Expr and(Expr a, Expr b) {
    if (implies(a, b) || implies(b, a)) {
      return implies(a, b) ? a : b;
    }
    return areExclusive(a, b) ? never : combine(ScalarOp.AND, a, b);
  }

  Expr or(Expr a, Expr b) {
    if (implies(a, b) || implies(b, a)) {
      return implies(a, b) ? b : a;
    } else if (areOpposite(a, b)) {
      return always;
    }
    // Both sides of a choice inside a branch: (g & c) | (g & !c) is g.
    if (a.is(ScalarOp.AND) && b.is(ScalarOp.AND)) {
      for (int i = 0; i < 2; i++) {
        int j = b.operands().indexOf(a.operand(i));
        if (j >= 0 && areOpposite(a.operand(1 - i), b.operand(1 - j))) {
          return a.operand(i);
        }
      }
    }
    return combine(ScalarOp.OR, a, b);
  }

  /** Whether two guards plainly cannot hold together. */
  boolean areExclusive(Expr a, Expr b) {
    return a.equals(never)
        || b.equals(never)
        || parts(ScalarOp.AND, a).stream()
            .anyMatch(x -> parts(ScalarOp.AND, b).stream().anyMatch(y -> areOpposite(x, y)));
  }

  private Expr not(Expr a) {
    if (a.equals(always) || a.equals(never)) {
      return a.equals(always) ? never : always;
    }
    return a.is(ScalarOp.NOT)
        ? a.operand(0)
        : graph.elementwise(ScalarOp.NOT, Op.Rounding.AS_WRITTEN, a);
  }

  private boolean implies(Expr a, Expr b) {
    return a.equals(b)
        || a.equals(never)
        || b.equals(always)
        || parts(ScalarOp.AND, a).contains(b)
        || parts(ScalarOp.OR, b).contains(a);
  }

  private static boolean areOpposite(Expr a, Expr b) {
    return (a.is(ScalarOp.NOT) && a.operand(0).equals(b))
        || (b.is(ScalarOp.NOT) && b.operand(0).equals(a));
  }

  private Expr combine(ScalarOp op, Expr a, Expr b) {
    boolean ordered = a.id() < b.id();
    return graph.elementwise(op, Op.Rounding.AS_WRITTEN, ordered ? a : b, ordered ? b : a);
  }

  private static List<Expr> parts(ScalarOp op, Expr guard) {
    return guard.is(op) ? guard.operands() : List.of(guard);
  }
}
