package dev.loopless.lower.expand;

import dev.loopless.matrix.Op.Rounding;

/** A square matrix, factorized once for all the solves and determinants that use it. */
sealed interface Factorization permits Ldl, PivotedLu {
  /** With {@code FREE} rounding, dividing by a pivot may be multiplying by its reciprocal. */
  Entries solve(Entries right, Rounding rounding);

  Scalar determinant();

  Scalar logDeterminant();
}
