package dev.loopless.structure;

import java.util.Locale;

/**
 * The rewrites of the simplifier. None changes a bit of arithmetic that is rounded as written; each
 * method that implements one states its precondition.
 */
public enum MatrixRule {
  ALL_ABSENT("Z * A → Z"),
  FOLD_CONSTANTS("2 * 3 → 6"),
  ADD_ZERO("A + Z → A"),
  CANCEL("S - S' → Z, in the check of cholesky"),
  TIMES_ONE("1 .* A → A"),
  TIMES_IDENTITY("I * A → A"),
  SELECT_ENTRIES("[0 1] * x → x[2]"),
  SUM_ENTRIES("[1 1] * x → sum(x)"),
  FOLD_NEGATION("A + -B → A - B"),
  SMALL_POWER("x^2 → x * x, in a slope"),
  KNOWN_CHOICE("true ? a : b → a"),
  FUSE_GATHERS("[a; b][2] → b"),
  TRANSPOSE_TWICE("A'' → A"),
  TRANSPOSE_SYMMETRIC("S' → S"),
  TRANSPOSE_PRODUCT("(B' * A')' → A * B"),
  ALREADY_SYMMETRIC("Symmetric(S) → S"),
  ORDER_PRODUCT("A * B * x → A * (B * x)"),
  SHARE_PRODUCT("B' * A' → (A * B)', which is there already"),
  SOLVE_NOT_INVERT("inv(A) * x → A \\ x"),
  ONE_TRIANGLE("A * S * A' → Symmetric(A * S * A')");

  private final String example;

  MatrixRule(String example) {
    this.example = example;
  }

  /** Before and after, where Z is all structural zeros and S is symmetric. */
  public String example() {
    return example;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
