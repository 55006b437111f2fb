package dev.loopless.lower.elementary;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;

/**
 * Expands elementary functions for targets that have a fused multiply-add. Each expansion is within
 * 2 units in the last place, and leaves the arguments that it does not cover to libm.
 */
public final class Elementary {
  private Elementary() {}

  /**
   * Any scalar operation, as a target computes it. Even one without a fused multiply-add gets its
   * own {@code tanh}, because the common libm's is up to 2.2 units off.
   */
  public static Node apply(Graph graph, Target target, ScalarOp op, Node... operands) {
    Node x = operands[0];
    if (!target.hasVectors()) {
      return op == ScalarOp.TANH
          ? HyperbolicTangent.of(new NodeMath(graph, x.type(), /* fuses= */ false), x)
          : graph.apply(op, operands);
    }
    if (op == ScalarOp.POW && operands[1].op() instanceof Op.Const constant) {
      double exponent = x.dtype().decode(constant.value());
      if (Power.covers(exponent)) {
        return Power.of(new NodeMath(graph, x.type(), /* fuses= */ true), x, (int) exponent)
            .orElse(graph, op, operands);
      }
    }
    return expands(op) ? expand(graph, op, operands) : graph.apply(op, operands);
  }

  public static boolean expands(ScalarOp op) {
    return switch (op) {
      case SIN, COS, EXP, LOG, TANH, ATAN, ATAN2 -> true;
      default -> false;
    };
  }

  /**
   * A function that {@link #expands}, of float scalars or vectors. The sine and cosine of one node
   * share all but their last steps, because the graph merges equal nodes. Lanes that hold no data
   * should hold an ordinary argument such as 1, or they send the whole vector to libm.
   */
  public static Node expand(Graph graph, ScalarOp op, Node... operands) {
    Node x = operands[0];
    NodeMath math = new NodeMath(graph, x.type(), /* fuses= */ true);
    return switch (op) {
      case SIN -> new Circular(math, x).sine().orElse(graph, op, x);
      case COS -> new Circular(math, x).cosine().orElse(graph, op, x);
      case EXP -> Exponential.of(math, x).orElse(graph, op, x);
      case LOG -> Logarithm.of(math, x).orElse(graph, op, x);
      case TANH -> HyperbolicTangent.of(math, x);
      case ATAN -> Arctangent.of(math, x);
      case ATAN2 -> Arctangent.of(math, x, operands[1]).orElse(graph, op, operands);
      default -> throw new IllegalArgumentException(op + " has no expansion");
    };
  }
}
