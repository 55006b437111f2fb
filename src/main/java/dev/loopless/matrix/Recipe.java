package dev.loopless.matrix;

import java.util.List;

/**
 * How to compute a matrix, and apart from that how it changes with its operands, so that nothing
 * differentiates through the computation. A recipe is a value: equal ones give one node.
 */
public interface Recipe {
  Problem problem();

  Shape shape(List<Expr> operands);

  /**
   * The result, in other nodes. The operands' structural zeros are final by then.
   *
   * @param forSpeed whether to try a shortcut first, which takes more code
   */
  Expr value(Graph graph, List<Expr> operands, boolean forSpeed);

  /**
   * How the result changes, as an expression that is linear in the changes of the operands. The
   * next order differentiates that expression, so it may use the result and other recipes.
   *
   * @param changes all structural zeros for an operand that is held fixed
   */
  Expr change(Graph graph, Expr result, List<Expr> changes);

  /** Whether {@link #change} looks at the change of an operand. */
  default boolean follows(int operand) {
    return true;
  }

  /** A linear map of its last operand to a matrix of that shape. A change may go through it. */
  interface Linear extends Recipe {
    /** The transposed map, of the last operand. */
    Expr transposed(Graph graph, List<Expr> operands);
  }
}
