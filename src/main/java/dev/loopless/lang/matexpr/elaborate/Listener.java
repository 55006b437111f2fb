package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;

/** Hears what elaboration finds out, for tools that show it. */
public interface Listener {
  Listener NONE = (node, value, algebra) -> {};

  /**
   * An expression, or a name that is being defined, has a value. A node in a loop or a helper is
   * reported each time. {@link Algebra#expr} gives the expression of a matrix.
   */
  void valued(Tree node, Value value, Algebra algebra);
}
