package dev.loopless.lower.formula;

/**
 * One matrix, or one step of a factorization. Its scalars do not depend on each other, except at a
 * site that is kept scalar, and depend only on sites with smaller serials.
 *
 * @param pass the differentiation pass whose directions its columns are, or {@link Site#NO_PASS}
 * @param packable false for code that should stay scalar, such as a rarely taken path
 * @param afterDirections whether it is computed from the tangents or adjoints of some pass
 */
public record Site(int serial, int pass, boolean packable, boolean afterDirections) {
  public static final int NO_PASS = -1;
}
