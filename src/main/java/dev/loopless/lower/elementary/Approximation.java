package dev.loopless.lower.elementary;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;

/** A function's value, which is meaningless in the lanes where {@code uncovered} holds. */
record Approximation(Node value, Node uncovered) {
  /** The value, with libm's own in the uncovered lanes. */
  Node orElse(Graph graph, ScalarOp op, Node... operands) {
    return graph.fallback(uncovered, graph.apply(op, operands), value);
  }
}
