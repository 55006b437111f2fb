package dev.loopless.front.flow;

/**
 * Thrown where nothing more runs on the present path, once whatever follows from that has been
 * recorded. {@link Branches} goes on with the other branch, and a {@link Region} with its exits.
 */
public class PathEnd extends RuntimeException {
  private static final long serialVersionUID = 1;

  protected PathEnd() {
    super(null, null, false, false);
  }
}
