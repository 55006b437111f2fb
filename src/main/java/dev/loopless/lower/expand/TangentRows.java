package dev.loopless.lower.expand;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;

/**
 * Keeps each row of tangents regular, so that it is one vector with a lane for each direction.
 * Folding would make some entries the very same scalars as slopes, or as entries of other rows and
 * directions. That saves scalar operations, but a vector operation has the lane anyway, and
 * fetching it from elsewhere costs a shuffle.
 */
final class TangentRows {
  private TangentRows() {}

  /** Gives each entry a scalar of its own, into which its arithmetic is later merged. */
  static Entries own(ScalarGraph graph, Entries tangents, int pass) {
    boolean[] regular = new boolean[tangents.shape().rows()];
    for (int row = 0; row < regular.length; row++) {
      regular[row] = isRegular(tangents, row, pass);
    }
    ScalarBuilder math = new ScalarBuilder(graph);
    return new Entries(
        tangents.shape(),
        (row, col) -> {
          Scalar entry = tangents.get(row, col);
          if (regular[row] || entry.isAbsent()) {
            return entry;
          }
          graph.at(row, col);
          Scalar one = math.number(entry.dtype(), 1);
          return graph.distinctSum(new Term(0, entry.isNegation(), one, entry.unsigned()));
        });
  }

  /**
   * Whether a row is all constants, or else one row that was computed as a whole, with one sign.
   */
  private static boolean isRegular(Entries tangents, int row, int pass) {
    Scalar first = null;
    for (int col = 0; col < tangents.shape().cols(); col++) {
      Scalar entry = tangents.get(row, col);
      if (entry.isAbsent()) {
        continue;
      }
      first = first == null ? entry : first;
      Scalar value = entry.unsigned();
      boolean fits =
          first.isConstant()
              ? entry.isConstant()
              : value.isTangent(pass, col)
                  && value.site().serial() == first.unsigned().site().serial()
                  && value.row() == first.unsigned().row()
                  && entry.isNegation() == first.isNegation();
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  /** After the passes, an entry that only copies a constant is that constant again, and folds. */
  static Entries disown(ScalarBuilder math, Entries entries) {
    return new Entries(entries.shape(), (row, col) -> disown(math, entries.get(row, col)));
  }

  private static Scalar disown(ScalarBuilder math, Scalar entry) {
    Scalar source = entry.unsigned();
    boolean negative = entry.isNegation();
    while (source.formula() instanceof Formula.Sum sum
        && sum.terms().size() == 1
        && !sum.terms().get(0).isProduct()) {
      negative ^= sum.terms().get(0).negative();
      source = sum.terms().get(0).loneFactor();
    }
    if (!source.isConstant()) {
      return entry;
    }
    return negative ? math.negate(source) : source;
  }
}
