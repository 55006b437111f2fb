package dev.loopless.uir.check;

import dev.loopless.source.Span;
import dev.loopless.uir.Node;
import org.jspecify.annotations.Nullable;

/** What diagnostics call the nodes of a graph, and where they point. The defaults have no text. */
public interface Origins {
  default String name(Node node) {
    return node.toString();
  }

  /** The node's statement, from its op on. */
  default @Nullable Span span(Node node) {
    return null;
  }

  default @Nullable Span operandSpan(Node node, int operand) {
    return null;
  }
}
