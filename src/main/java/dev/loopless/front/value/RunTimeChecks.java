package dev.loopless.front.value;

import java.util.List;

/** What mathematics and built-ins may ask of the control flow that leads to them. */
public interface RunTimeChecks {
  /** Whether compile time knows that the expression under way is reached. */
  boolean isSurelyReached();

  /**
   * What must hold for the expression under way to matter: it is reached, and nothing has failed.
   */
  List<IntegerRanges.Fact> facts();

  /** Makes the kernel fail if it gets here and a condition of run time holds. */
  void add(Matrix condition, String message);

  /** Makes the kernel fail whenever it gets here, and gives the exception that ends this path. */
  RuntimeException raise(String message);
}
