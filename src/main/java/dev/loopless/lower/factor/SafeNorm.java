package dev.loopless.lower.factor;

import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Term;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;

/**
 * The 2-norm as the root of a sum of squares. Where that sum overflows or comes near underflow, a
 * rarely taken path scales the entries by a power of two first.
 */
public final class SafeNorm {
  private SafeNorm() {}

  public static Scalar of(ScalarGraph graph, DType dtype, List<Scalar> present) {
    ScalarBuilder math = new ScalarBuilder(graph);
    graph.step(false);
    if (present.size() <= 1) {
      return present.isEmpty() ? graph.absent(dtype) : math.apply(ScalarOp.ABS, present.get(0));
    }
    Scalar tiny = math.number(dtype, tiny(dtype));
    double up = scaleUp(dtype);
    Scalar squares = sumOfSquares(graph, dtype, present);
    Scalar small = math.apply(ScalarOp.CMPLT, squares, tiny);
    Scalar large =
        math.apply(ScalarOp.CMPEQ, squares, math.number(dtype, Double.POSITIVE_INFINITY));
    Scalar rarely = math.apply(ScalarOp.OR, small, large);
    Scalar scale =
        math.apply(ScalarOp.WHERE, small, math.number(dtype, up), math.number(dtype, 1 / up));
    List<Scalar> scaled = new ArrayList<>();
    for (Scalar entry : present) {
      scaled.add(math.apply(ScalarOp.MUL, entry, scale));
    }
    Scalar root = math.apply(ScalarOp.SQRT, sumOfSquares(graph, dtype, scaled));
    Scalar slow = math.apply(ScalarOp.FDIV, root, scale);
    Scalar fast = math.apply(ScalarOp.SQRT, squares);
    if (rarely.isConstant()) {
      return rarely.isOne() ? slow : fast;
    }
    return graph.fallback(rarely, slow, fast);
  }

  /** A sum of squares below this is computed again from scaled entries. */
  public static double tiny(DType dtype) {
    return Math.scalb(1.0, dtype == DType.F32 ? -100 : -900);
  }

  /** Times this, the entries of a tiny sum have normal squares; so have large ones, divided. */
  public static double scaleUp(DType dtype) {
    return Math.scalb(1.0, dtype == DType.F32 ? 100 : 600);
  }

  private static Scalar sumOfSquares(ScalarGraph graph, DType dtype, List<Scalar> entries) {
    List<Term> terms = new ArrayList<>();
    for (Scalar entry : entries) {
      terms.add(Term.plus(graph.role(terms.size()), entry, entry));
    }
    return new ScalarBuilder(graph).sum(dtype, terms, Rounding.FREE);
  }
}
