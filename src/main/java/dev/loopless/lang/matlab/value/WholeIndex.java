package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.TRUNC;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns doubles of run time into integers. Sums and products of whole numbers are done again on
 * integers, whose ranges can prove an index valid and a slice's length constant.
 */
public final class WholeIndex {
  private static final int MOST_OPERATIONS = 64;
  private static final Set<ScalarOp> EXACT = Set.of(ADD, SUB, MUL, NEG, MIN, MAX, ABS);
  private static final Set<ScalarOp> ROUNDINGS = Set.of(FLOOR, CEIL, TRUNC, ROUND);

  private final Algebra algebra;

  private final Map<Entry, Matrix> done = new HashMap<>();
  private int operations;

  private WholeIndex(Algebra algebra) {
    this.algebra = algebra;
  }

  /** The kernel fails unless each number is whole. */
  public static Matrix of(Algebra algebra, Matrix numbers) {
    List<Matrix> integers =
        IntStream.range(0, numbers.size())
            .mapToObj(at -> new WholeIndex(algebra).scalar(numbers.entry(at)))
            .toList();
    return Concatenation.scalars(algebra, integers, numbers.shape());
  }

  /** One number as an integer if it is plainly whole, which needs no check. */
  static @Nullable Matrix plainly(Algebra algebra, Matrix number) {
    return new WholeIndex(algebra).rebuilt(number);
  }

  private Matrix scalar(Matrix number) {
    return Objects.requireNonNullElseGet(
        rebuilt(number), () -> algebra.wholeNumbers().exactly(number));
  }

  private @Nullable Matrix rebuilt(Matrix given) {
    Matrix number = algebra.plain(given);
    Matrix sum =
        number.cell(0) instanceof Cell.Entry cell && cell.source().op() instanceof Op.Sum
            ? summed(Matrix.of(cell.source().operand(0)))
            : null;
    if (sum != null) {
      return sum;
    } else if (!number.dtype().isFloat()) {
      return algebra.cast(number, DType.I64);
    } else if (!(number.cell(0) instanceof Cell.Entry)) {
      return algebra.narrow(number, DType.I64);
    }
    Cell.Entry cell = (Cell.Entry) number.cell(0);
    Entry entry = new Entry(cell.source(), cell.index()).source();
    if (done.containsKey(entry)) {
      return done.get(entry);
    } else if (!entry.isPresent()) {
      return Matrix.integer(0);
    } else if (entry.matrix().op() instanceof Op.Constant constant) {
      return algebra.narrow(algebra.real(constant.values().number(entry.index())), DType.I64);
    }
    Expr expr = entry.matrix();
    IntFunction<Matrix> operand =
        at -> Matrix.of(expr.operand(at)).entry(entry.operand(at).index());
    Matrix whole = null;
    boolean goesOn = ++operations <= MOST_OPERATIONS;
    if (goesOn && expr.op() instanceof Op.Cast) {
      whole = rebuilt(operand.apply(0));
    } else if (goesOn && expr.op() instanceof Op.Elementwise each) {
      whole =
          ROUNDINGS.contains(each.op())
              ? algebra.wholeNumbers().rounded(number)
              : applied(each.op(), operand);
    }
    if (whole != null) {
      done.put(entry, whole);
    }
    return whole;
  }

  private @Nullable Matrix summed(Matrix terms) {
    Matrix sum = Matrix.integer(0);
    for (int at = 0; at < terms.size(); at++) {
      Matrix term = ++operations <= MOST_OPERATIONS ? rebuilt(terms.entry(at)) : null;
      if (term == null) {
        return null;
      }
      sum = algebra.map(ADD, sum, term);
    }
    return sum;
  }

  private @Nullable Matrix applied(ScalarOp op, IntFunction<Matrix> operand) {
    if (op != WHERE && !EXACT.contains(op)) {
      return null;
    }
    Matrix[] integers = new Matrix[op.arity()];
    for (int at = 0; at < integers.length; at++) {
      Matrix integer = op == WHERE && at == 0 ? operand.apply(at) : rebuilt(operand.apply(at));
      if (integer == null) {
        return null;
      }
      integers[at] = integer;
    }
    return algebra.map(op, integers);
  }
}
