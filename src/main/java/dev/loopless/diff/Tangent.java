package dev.loopless.diff;

import dev.loopless.matrix.Expr;
import java.util.List;

/**
 * The tangents, or the adjoints, of one matrix in all directions of a pass.
 *
 * @param value a row for each entry and a column for each direction; with a single direction, in
 *     the matrix's own shape
 * @param guards empty if no choice was passed. Otherwise a boolean scalar for each entry of the
 *     value: where that is false, the entry is absent and holds anything, perhaps NaN. Scaling
 *     leaves it so; it is only set to zero when it meets an entry that is there.
 */
record Tangent(Expr value, List<Expr> guards) {
  Tangent(Expr value) {
    this(value, List.of());
  }

  boolean isGuarded() {
    return !guards.isEmpty();
  }

  boolean isZero() {
    return value.pattern().isEmpty();
  }

  Tangent with(Expr newValue) {
    return new Tangent(newValue, guards);
  }
}
