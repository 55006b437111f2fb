package dev.loopless.lower.factor;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.Op.Rounding;
import java.util.ArrayList;
import java.util.List;

/** A square matrix, factorized once for all the solves and determinants that use it. */
public sealed interface Factorization permits Ldl, PivotedLu {
  /** With {@code FREE} rounding, dividing by a pivot may be multiplying by its reciprocal. */
  Entries solve(Entries right, Rounding rounding);

  Scalar determinant();

  Scalar logDeterminant();

  /** One step of a triangular solve: takes from a row of {@code x} the unknowns found before it. */
  static void subtractKnown(
      ScalarGraph graph, Entries triangle, boolean downward, Entries x, int row) {
    ScalarBuilder math = new ScalarBuilder(graph);
    int size = triangle.shape().rows();
    int known = downward ? row : size - 1 - row;
    graph.step(true);
    for (int col = 0; col < x.shape().cols(); col++) {
      graph.at(0, col);
      List<Term> terms = new ArrayList<>(List.of(math.term(size, x.get(row, col))));
      for (int earlier = 0; earlier < known; earlier++) {
        int k = downward ? earlier : size - 1 - earlier;
        terms.add(Term.minus(graph.role(k), triangle.get(row, k), x.get(k, col)));
      }
      x.set(row, col, math.sum(triangle.get(0).dtype(), terms, Rounding.FREE));
    }
  }
}
