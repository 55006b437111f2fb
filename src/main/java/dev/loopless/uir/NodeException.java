package dev.loopless.uir;

/** A node has no value, or passes a limit. Whoever knows the node's source reports it there. */
public final class NodeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Node node;
  private final String reason;

  public NodeException(Node node, String reason) {
    super(node + ": " + reason);
    this.node = node;
    this.reason = reason;
  }

  public Node node() {
    return node;
  }

  public String reason() {
    return reason;
  }
}
