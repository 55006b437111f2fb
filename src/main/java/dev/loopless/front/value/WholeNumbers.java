package dev.loopless.front.value;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.TRUNC;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns floats of run time into integers. An integer cannot be NaN, so each keeps the float that it
 * came from as its <em>twin</em>, through sums and clamps too. Used as a float again it is that
 * twin: {@code x - floor(Int, x)} needs no conversion, and a NaN stays one.
 */
public final class WholeNumbers {
  /** Integers stop here, so that adding a little to one cannot wrap around. */
  private static final double LIMIT = 0x1p62;

  /** A product may need more digits than a float has, so it gets no twin. */
  private static final Set<ScalarOp> EXACT = Set.of(ADD, SUB, NEG, ABS, MIN, MAX, WHERE);

  private final Algebra algebra;
  private final Map<Expr, Matrix> twins = new HashMap<>();

  /** The failure of a number that must be an integer and is none, in the words of the language. */
  public String inexact = "InexactError: the number is no Int64";

  WholeNumbers(Algebra algebra) {
    this.algebra = algebra;
  }

  /**
   * Floats that are whole numbers, as integers. A NaN or a huge one is {@linkplain Soundness
   * unsound}.
   */
  public Matrix rounded(Matrix whole) {
    Matrix integers = saturated(whole);
    algebra.soundness().declare(integers, fits(whole));
    return integers;
  }

  private Matrix fits(Matrix floats) {
    return algebra.map(CMPLE, algebra.map(ABS, floats), algebra.real(LIMIT));
  }

  /** NaN gives the least, which is no index. */
  private Matrix saturated(Matrix whole) {
    Matrix least = algebra.real(-LIMIT);
    Matrix most = algebra.real(LIMIT);
    Matrix raised = algebra.map(WHERE, algebra.map(CMPLT, least, whole), whole, least);
    Matrix held = algebra.map(WHERE, algebra.map(CMPLT, raised, most), raised, most);
    Matrix integers = algebra.node(new Op.Cast(DType.I64), held);
    algebra.ranges().declare(integers, new Interval((long) -LIMIT, (long) LIMIT));
    twins.put(algebra.expr(integers), whole);
    return integers.shared(whole.aliasing());
  }

  /** Any floats as integers. The kernel fails unless they are whole and within the limit. */
  public Matrix exactly(Matrix floats) {
    Matrix whole = algebra.map(TRUNC, floats);
    Matrix fits = algebra.map(AND, algebra.map(CMPEQ, whole, floats), fits(floats));
    fits.items(algebra).forEach(each -> algebra.failIf(algebra.map(NOT, (Matrix) each), inexact));
    return saturated(whole).shared(floats.aliasing());
  }

  /** Gives the result of an operation a twin, if an operand has one. */
  void follow(Matrix result, ScalarOp op, Matrix[] operands) {
    if (result.dtype() == DType.I64
        && EXACT.contains(op)
        && Arrays.stream(operands).anyMatch(each -> twin(each) != null)) {
      Matrix[] floats = operands.clone();
      for (int at = op == WHERE ? 1 : 0; at < floats.length; at++) {
        floats[at] = algebra.floats(operands[at]);
      }
      Matrix twin = algebra.map(op, floats);
      twins.put(algebra.expr(result), twin);
      if ((op == MIN || op == MAX) && algebra.soundness().of(result) != null) {
        // A clamp makes a huge number sound again.
        algebra.soundness().declare(result, fits(twin));
      }
    }
  }

  /** Null unless every entry that is no constant has a twin, and there is one. */
  public @Nullable Matrix twin(Matrix integers) {
    if (twins.isEmpty()
        || integers.isConstant()
        || integers.hasCell(
            cell -> cell instanceof Cell.Entry entry && !twins.containsKey(entry.source()))) {
      return null;
    } else if (integers.whole() != null) {
      return twins.get(integers.whole());
    }
    return algebra.table(
        integers.shape(),
        algebra.floatType(),
        at ->
            integers.cell(at) instanceof Cell.Entry entry
                ? Objects.requireNonNull(twins.get(entry.source())).cell(entry.index())
                : algebra.floats(integers.entry(at)).cell(0));
  }
}
