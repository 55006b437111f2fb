package dev.loopless.structure;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Structure;
import java.util.stream.Stream;

/** What rules may ask about the expressions of one graph. */
record Facts(Graph graph, Constants constants, Symmetry symmetry) {
  static Facts about(Graph graph) {
    Constants constants = new Constants();
    return new Facts(graph, constants, new Symmetry(constants));
  }

  /** The transpose, without a node for it where none is needed. */
  Expr transposed(Expr expr) {
    if (expr.op() instanceof Op.Transpose) {
      return expr.operand(0);
    }
    return symmetry.holds(expr) ? expr : graph.transpose(expr);
  }

  /** The strongest structure that can be proved. */
  Structure structure(Expr expr) {
    if (expr.shape().isScalar()) {
      return Structure.DENSE;
    } else if (expr.pattern().isEmpty()) {
      return Structure.ZERO;
    } else if (!expr.shape().isSquare()) {
      return Structure.DENSE;
    } else if (constants.isIdentity(expr)) {
      return Structure.IDENTITY;
    }
    return Stream.of(Structure.DIAGONAL, Structure.LOWER_TRIANGULAR, Structure.UPPER_TRIANGULAR)
        .filter(expr.pattern()::fits)
        .findFirst()
        .orElseGet(() -> symmetry.holds(expr) ? Structure.SYMMETRIC : Structure.DENSE);
  }
}
