package dev.loopless.lower.emit;

import dev.loopless.uir.Node;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A vector whose nodes are built at its first use, so that it is not live before it is needed. */
final class LazyVector {
  private final int width;
  private final Supplier<Node> build;
  private @Nullable Node node;

  LazyVector(int width, Supplier<Node> build) {
    this.width = width;
    this.build = build;
  }

  int width() {
    return width;
  }

  Node node() {
    if (node == null) {
      node = build.get();
    }
    return node;
  }
}
