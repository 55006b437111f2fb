package dev.loopless.lower.validate;

import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.validate.RoundedSums.Monomial;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Visitor;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Says for each operation of the matrix IR whether the scalar of an entry is right, given that
 * those of its operands are. If that holds for every entry, the results are right.
 */
final class EntryCheck implements Visitor<IntPredicate> {
  private final Expansion expansion;
  private final ScalarValues values;
  private final RoundedSums rounded;

  EntryCheck(Expansion expansion, ScalarValues values) {
    this.expansion = expansion;
    this.values = values;
    rounded = new RoundedSums(values);
  }

  /** The value of an argument's entry at the point of validation. */
  static long argument(Op.Input input, int entry) {
    boolean mirrored = input.structure() == Structure.SYMMETRIC;
    return Field.arbitrary(
        input.index(), mirrored ? Math.min(entry, input.shape().mirror(entry)) : entry);
  }

  /** A structural zero must be 0, whatever the operation. */
  boolean holds(Expr expr) {
    IntPredicate isRight = expr.accept(this);
    Entries entries = expansion.entries(expr);
    for (int entry = 0; entry < expr.shape().size(); entry++) {
      if (expr.pattern().has(entry) ? !isRight.test(entry) : values.of(entries.get(entry)) != 0) {
        return false;
      }
    }
    return true;
  }

  private Scalar scalar(Expr expr, int entry) {
    return expansion.entries(expr).get(entry);
  }

  private long value(Expr expr, int entry) {
    return values.of(scalar(expr, entry));
  }

  /**
   * Factorizations and norms choose pivots and scales by the size of numbers, and a field has no
   * sizes. Their recipes are left to the tests; what packing makes of them is checked as usual.
   */
  private static boolean trusted(int entry) {
    return true;
  }

  private IntPredicate unchanged(Expr expr) {
    return entry -> value(expr, entry) == value(expr.operand(0), entry);
  }

  @Override
  public IntPredicate input(Expr expr, Op.Input op) {
    return entry ->
        value(expr, entry) == (op.structure() == Structure.IDENTITY ? 1 : argument(op, entry));
  }

  @Override
  public IntPredicate constant(Expr expr, Op.Constant op) {
    return entry -> value(expr, entry) == Field.of(expr.dtype(), op.values().get(entry));
  }

  @Override
  public IntPredicate variable(Expr expr, Op.Variable op) {
    return unchanged(expr);
  }

  @Override
  public IntPredicate jacobian(Expr expr, Op.Jacobian op) {
    return entry -> false;
  }

  @Override
  public IntPredicate directions(Expr expr, Op.Directions op) {
    return unchanged(expr);
  }

  @Override
  public IntPredicate refusal(Expr expr, Op.Refusal op) {
    return entry -> true;
  }

  @Override
  public IntPredicate byRecipe(Expr expr, Op.ByRecipe op) {
    return entry -> false;
  }

  @Override
  public IntPredicate implicit(Expr expr, Op.Implicit op) {
    return entry -> false;
  }

  @Override
  public IntPredicate gather(Expr expr, Op.Gather op) {
    return entry ->
        value(expr, entry)
            == value(expr.operand(op.picks().operand(entry)), op.picks().entry(entry));
  }

  @Override
  public IntPredicate transpose(Expr expr, Op.Transpose op) {
    Shape shape = expr.shape();
    Entries operand = expansion.entries(expr.operand(0));
    return entry ->
        value(expr, entry) == values.of(operand.get(shape.col(entry), shape.row(entry)));
  }

  @Override
  public IntPredicate elementwise(Expr expr, Op.Elementwise op) {
    return entry -> {
      Scalar[] operands = new Scalar[expr.operands().size()];
      long[] at = new long[3];
      for (int index = 0; index < operands.length; index++) {
        Expr operand = expr.operand(index);
        operands[index] = scalar(operand, operand.shape().broadcastEntry(expr.shape(), entry));
        at[index] = values.of(operands[index]);
      }
      Scalar result = scalar(expr, entry);
      return values.of(result) == FieldOps.apply(op.op(), at[0], at[1], at[2])
          || isFolded(result, op.op(), operands)
          || isRounded(result, op.op(), operands[0], operands[operands.length - 1]);
    };
  }

  /** A power may be folded as products, which round a few times. */
  private static boolean isFolded(Scalar result, ScalarOp op, Scalar[] operands) {
    long[] at = new long[3];
    for (int index = 0; index < operands.length; index++) {
      if (!result.isConstant() || !operands[index].isConstant()) {
        return false;
      }
      at[index] = operands[index].value();
    }
    DType dtype = result.dtype();
    long expected = Scalars.apply(op, operands[operands.length - 1].dtype(), at[0], at[1], at[2]);
    double distance = Math.abs(dtype.decode(expected) - dtype.decode(result.value()));
    return dtype.sameBits(expected, result.value())
        || (op == ScalarOp.POW && distance <= 4 * dtype.ulp(dtype.decode(expected)));
  }

  private boolean isRounded(Scalar result, ScalarOp op, Scalar a, Scalar b) {
    Monomial first = rounded.of(a);
    return switch (op) {
      case ADD, SUB ->
          rounded.isSum(result, List.of(first, rounded.of(b).negatedIf(op == ScalarOp.SUB)));
      case MUL -> rounded.isSum(result, List.of(first.times(rounded.of(b))));
      case FDIV -> b.isConstant() && rounded.isSum(result, List.of(first.times(reciprocal(b))));
      default -> false;
    };
  }

  private static Monomial reciprocal(Scalar constant) {
    DType dtype = constant.dtype();
    return Monomial.constant(dtype, Scalars.apply(ScalarOp.RECIP, dtype, constant.value(), 0, 0));
  }

  @Override
  public IntPredicate lookup(Expr expr, Op.Lookup op) {
    return entry -> {
      Scalar index = scalar(expr.operand(0), entry);
      return value(expr, entry)
          == (index.isConstant()
              ? Field.of(expr.dtype(), op.table().at(index.value()))
              : FieldOps.lookup(op.table(), values.of(index)));
    };
  }

  @Override
  public IntPredicate cast(Expr expr, Op.Cast op) {
    return entry -> {
      Scalar operand = scalar(expr.operand(0), entry);
      long actual = value(expr, entry);
      if (operand.dtype() == op.dtype()) {
        return actual == values.of(operand);
      }
      return actual == FieldOps.cast(op.dtype(), values.of(operand))
          || (operand.isConstant()
              && actual
                  == Field.of(
                      op.dtype(), Scalars.cast(operand.dtype(), op.dtype(), operand.value())));
    };
  }

  /** Only products of two are compiled. One with a Cholesky solve may be part of that solve. */
  @Override
  public IntPredicate product(Expr expr, Op.Product op) {
    if (!expr.isProductOfTwo()
        || isCholeskySolve(expr.operand(0))
        || isCholeskySolve(expr.operand(1))) {
      return EntryCheck::trusted;
    }
    Entries left = expansion.entries(expr.operand(0));
    Entries right = expansion.entries(expr.operand(1));
    int[][] inRows = presentInLines(expr.operand(0), /* rows= */ true);
    int[][] inColumns = presentInLines(expr.operand(1), /* rows= */ false);
    return entry -> {
      int row = expr.shape().row(entry);
      int col = expr.shape().col(entry);
      int[] terms = inRows[row].length < inColumns[col].length ? inRows[row] : inColumns[col];
      long total = 0;
      for (int k : terms) {
        total =
            Field.add(
                total, Field.multiply(values.of(left.get(row, k)), values.of(right.get(k, col))));
      }
      if (value(expr, entry) == total) {
        return true;
      }
      List<Monomial> expected = new ArrayList<>();
      for (int k : terms) {
        if (!left.get(row, k).isAbsent() && !right.get(k, col).isAbsent()) {
          expected.add(rounded.of(left.get(row, k)).times(rounded.of(right.get(k, col))));
        }
      }
      return rounded.isSum(scalar(expr, entry), expected);
    };
  }

  private static boolean isCholeskySolve(Expr factor) {
    Expr inner = factor.op() instanceof Op.Transpose ? factor.operand(0) : factor;
    return inner.op() instanceof Op.Solve solve && solve.method() == Op.Method.CHOLESKY;
  }

  /** For each row or column, where its pattern has entries: a sparse product stays cheap. */
  private static int[][] presentInLines(Expr matrix, boolean rows) {
    Shape shape = rows ? matrix.shape() : matrix.shape().transposed();
    int[][] lines = new int[shape.rows()][];
    int[] found = new int[shape.cols()];
    for (int line = 0; line < lines.length; line++) {
      int count = 0;
      for (int k = 0; k < found.length; k++) {
        if (rows ? matrix.pattern().has(line, k) : matrix.pattern().has(k, line)) {
          found[count++] = k;
        }
      }
      lines[line] = Arrays.copyOf(found, count);
    }
    return lines;
  }

  @Override
  public IntPredicate sum(Expr expr, Op.Sum op) {
    Expr operand = expr.operand(0);
    return entry -> {
      long total = 0;
      for (int k = 0; k < operand.shape().size(); k++) {
        total = Field.add(total, value(operand, k));
      }
      if (value(expr, entry) == total) {
        return true;
      }
      List<Monomial> expected = new ArrayList<>();
      for (int k = 0; k < operand.shape().size(); k++) {
        expected.add(rounded.of(scalar(operand, k)));
      }
      return rounded.isSum(scalar(expr, entry), expected);
    };
  }

  @Override
  public IntPredicate norm(Expr expr, Op.Norm op) {
    return EntryCheck::trusted;
  }

  @Override
  public IntPredicate solve(Expr expr, Op.Solve op) {
    return EntryCheck::trusted;
  }

  @Override
  public IntPredicate determinant(Expr expr, Op.Determinant op) {
    return EntryCheck::trusted;
  }

  @Override
  public IntPredicate cofactors(Expr expr, Op.Cofactors op) {
    return EntryCheck::trusted;
  }

  @Override
  public IntPredicate choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return EntryCheck::trusted;
  }

  @Override
  public IntPredicate positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return EntryCheck::trusted;
  }

  @Override
  public IntPredicate call(Expr expr, Op.Call op) {
    long call =
        FieldOps.call(
            op.callee().body().name(),
            op.callee().isLoop(),
            expr.operands().stream()
                .flatMapToLong(
                    argument ->
                        IntStream.range(0, argument.shape().size())
                            .mapToLong(at -> value(argument, at))));
    return entry -> value(expr, entry) == FieldOps.result(call, op.result(), entry);
  }
}
