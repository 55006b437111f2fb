package dev.loopless.lower.expand;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each row of tangents regular, so that it is one vector with a lane for each direction.
 * Folding would make some entries the very same scalars as slopes, or as entries of other rows and
 * directions. That saves scalar operations, but a vector operation has the lane anyway, and
 * fetching it from elsewhere costs a shuffle.
 */
final class TangentRows {
  private TangentRows() {}

  /** Gives each entry a scalar of its own, into which {@link Fusion} then moves its arithmetic. */
  static Entries own(ScalarGraph graph, Entries tangents, int pass) {
    boolean[] regular = new boolean[tangents.shape().rows()];
    for (int row = 0; row < regular.length; row++) {
      regular[row] = isRegular(tangents, row, pass);
    }
    Arithmetic math = new Arithmetic(graph);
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
              : isTangent(value, pass, col)
                  && value.site.serial() == first.unsigned().site.serial()
                  && value.row == first.unsigned().row
                  && entry.isNegation() == first.isNegation();
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static boolean isTangent(Scalar scalar, int pass, int direction) {
    return scalar.isComputed() && scalar.site.pass() == pass && scalar.col == direction;
  }

  /** After the passes, an entry that only copies a constant is that constant again, and folds. */
  static Entries disown(Arithmetic math, Entries entries) {
    return new Entries(entries.shape(), (row, col) -> disown(math, entries.get(row, col)));
  }

  private static Scalar disown(Arithmetic math, Scalar entry) {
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

  /**
   * Gives the terms of a tangent the roles that line them up with those of the other directions:
   * one for each slope and the row that it multiplies.
   */
  static List<Term> aligned(Scalar tangent, List<Term> terms) {
    List<Term> aligned = new ArrayList<>(terms.size());
    for (Term term : terms) {
      boolean onLeft = isTangent(term.left(), tangent.site.pass(), tangent.col);
      Scalar slope = onLeft ? term.right() : term.left();
      Scalar source = onLeft ? term.left() : term.right();
      long role =
          isTangent(source, tangent.site.pass(), tangent.col)
              ? Term.role(Term.role(slope.id(), source.site.serial()), source.row)
              : term.isProduct() ? term.role() : 0;
      aligned.add(new Term(role, term.negative(), slope, source));
    }
    return aligned;
  }
}
