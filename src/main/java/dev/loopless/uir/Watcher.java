package dev.loopless.uir;

import java.util.function.IntToLongFunction;

/** Is told of each step that an {@link Interpreter} takes. It must not call that interpreter. */
public interface Watcher {
  Watcher NONE = new Watcher() {};

  /**
   * A call has its arguments, and its body comes next.
   *
   * @param depth how many calls are in progress around it
   */
  default void entering(Node call, int depth) {}

  /** A node has its value. That of an assert is the first lane that differs, or negative. */
  default void computed(Node node, IntToLongFunction lanes, int depth) {}
}
