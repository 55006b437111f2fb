package dev.loopless.front.value;

import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Operations on matrices, for one graph. Plain numbers are folded on the spot, and anything
 * computed from an input or a variable becomes a node.
 */
public final class Algebra {
  /** The steps that one node costs, since it holds as much memory as that many cells. */
  private static final int NODE_STEPS = 10;

  private static final int MOST_NAMED_CELLS = 64;

  /** The operations whose result on Bools is a Bool. {@code abs(a)} is {@code a & a}. */
  private static final Map<ScalarOp, ScalarOp> ON_BOOLS =
      Map.of(
          ScalarOp.MUL,
          ScalarOp.AND,
          ScalarOp.MIN,
          ScalarOp.AND,
          ScalarOp.ABS,
          ScalarOp.AND,
          ScalarOp.MAX,
          ScalarOp.OR);

  private final Graph graph;
  private final StepBudget steps;
  private final Knowledge knowledge;
  private final IntegerRanges ranges = new IntegerRanges();
  private final WholeNumbers wholeNumbers = new WholeNumbers(this);
  private final Soundness soundness = new Soundness(this);
  private @Nullable RunTimeChecks checks;

  public Algebra(DType floatType, Span origin, KernelRunner evaluator) {
    graph = new Graph(floatType, origin);
    steps = new StepBudget(origin);
    knowledge = new Knowledge(graph, evaluator, steps);
  }

  public Graph graph() {
    return graph;
  }

  public StepBudget steps() {
    return steps;
  }

  public IntegerRanges ranges() {
    return ranges;
  }

  public WholeNumbers wholeNumbers() {
    return wholeNumbers;
  }

  public Soundness soundness() {
    return soundness;
  }

  public DType floatType() {
    return graph.floatType();
  }

  /** Sets the source text that nodes and errors are attributed to from now on. */
  public Algebra at(Span span) {
    steps.moveTo(span);
    return this;
  }

  public DiagnosticException error(String message) {
    return new DiagnosticException(steps.place(), message);
  }

  public DiagnosticException error(String message, String help) {
    return new DiagnosticException(Diagnostic.error(steps.place(), message).withHelp(help));
  }

  /**
   * Refuses the program if a condition is known to hold. If only run time can tell, the kernel
   * fails there with the same message.
   */
  public void failIf(Matrix condition, String message) {
    Values known = known(condition);
    if (known == null) {
      checks().add(condition, message);
    } else if (known.get(0) != 0) {
      throw error(message);
    }
  }

  /** The control flow that this algebra serves sets them when it is made. */
  public void use(RunTimeChecks ofFlow) {
    checks = ofFlow;
  }

  public RunTimeChecks checks() {
    return Objects.requireNonNull(checks);
  }

  public Shape shape(long rows, long cols) {
    return graph.at(steps.place()).shape(rows, cols);
  }

  public Matrix real(double number) {
    return Matrix.number(floatType(), number);
  }

  public Matrix table(Shape shape, DType dtype, IntFunction<Cell> cell) {
    steps.take(shape.size());
    return Matrix.of(shape, dtype, cell);
  }

  /** Rearranges one matrix. A negative entry stands for a structural zero. */
  public Matrix pick(Shape shape, Matrix source, IntUnaryOperator entry) {
    return table(
        shape,
        source.dtype(),
        at -> entry.applyAsInt(at) < 0 ? Cell.Structural.ZERO : source.cell(entry.applyAsInt(at)));
  }

  public Matrix reshape(Matrix matrix, Shape shape) {
    return matrix.shape().equals(shape) ? matrix : pick(shape, matrix, at -> at);
  }

  public Matrix zeros(DType dtype, Shape shape) {
    return table(shape, dtype, at -> Cell.Structural.ZERO);
  }

  /** A scalar on the diagonal. */
  public Matrix diagonal(Shape shape, Matrix scalar) {
    return pick(shape, scalar, at -> shape.row(at) == shape.col(at) ? 0 : -1);
  }

  public Matrix transpose(Matrix matrix) {
    Shape flipped = matrix.shape().transposed();
    if (matrix.isScalar()) {
      return matrix;
    }
    return matrix.isConstant()
        ? pick(flipped, matrix, flipped::mirror)
        : node(new Op.Transpose(), matrix);
  }

  public Matrix node(Op op, Matrix... operands) {
    if (operands.length > 0 && Arrays.stream(operands).allMatch(Algebra::awaitsRounding)) {
      return knowledge.foldInDouble(op, List.of(operands));
    }
    Matrix result = Matrix.of(node(op, Arrays.stream(operands).map(this::expr).toList()));
    soundness.follow(result, op, operands);
    return result;
  }

  /** Whether a matrix of an f32 program consists of constants that still have all their digits. */
  private static boolean awaitsRounding(Matrix matrix) {
    return matrix.dtype() == DType.F32
        && matrix.size() > 0
        && matrix.isConstant()
        && !isSingle(matrix);
  }

  private static boolean isSingle(Matrix matrix) {
    return matrix.hasCell(Cell.Single.class::isInstance);
  }

  /** A matrix as run time holds it. A constant that f32 turns into 0 or infinity is refused. */
  public Matrix rounded(Matrix matrix) {
    if (matrix.dtype() != DType.F32 || matrix.whole() != null) {
      return matrix;
    }
    return Matrix.of(matrix.shape(), DType.F32, at -> rounded(matrix.cell(at)))
        .shared(matrix.aliasing());
  }

  private Cell rounded(Cell cell) {
    if (cell instanceof Cell.Entry || cell == Cell.Structural.ZERO) {
      return cell;
    }
    double number = DType.F64.decode(cell.bits());
    if (DType.F32.loses(number)) {
      throw new DiagnosticException(Constants.lostInF32(steps.place(), number));
    }
    return new Cell.Single(DType.F32.encode(number));
  }

  public Expr node(Op op, List<Expr> operands) {
    steps.take(NODE_STEPS);
    return learned(graph.at(steps.place()).node(op, operands));
  }

  Expr learned(Expr expr) {
    knowledge.learn(expr);
    return expr;
  }

  /** A matrix's value as something to differentiate by. */
  public Matrix variable(String name, Matrix matrix) {
    Expr value = expr(matrix);
    steps.take(NODE_STEPS);
    Matrix variable = Matrix.of(learned(graph.at(steps.place()).variable(name, value)));
    soundness.declare(variable, soundness.of(matrix));
    return variable.shared(matrix.aliasing());
  }

  /** Tells readers of the C which variable holds a matrix, or each scalar in a short literal. */
  public void name(Matrix matrix, String variable) {
    Expr whole = matrix.whole();
    if (whole != null) {
      whole.named(variable);
      return;
    }
    for (int at = 0; at < matrix.size() && matrix.size() <= MOST_NAMED_CELLS; at++) {
      if (matrix.cell(at) instanceof Cell.Entry entry
          && entry.source().shape().isScalar()
          && entry.source().name() == null) {
        entry.source().named(variable + matrix.shape().subscript(at));
      }
    }
  }

  /** A matrix as one expression. */
  public Expr expr(Matrix matrix) {
    Expr whole = matrix.whole();
    if (whole != null) {
      return whole;
    } else if (matrix.size() == 0) {
      throw error("an empty " + matrix.shape() + " array cannot be used here");
    }
    steps.take(NODE_STEPS + matrix.size());
    graph.at(steps.place());
    Shape shape = matrix.shape();
    Matrix held = rounded(matrix);
    Pattern numbered =
        Pattern.of(
            shape,
            at -> !(held.cell(at) instanceof Cell.Entry || held.cell(at) == Cell.Structural.ZERO));
    Expr numbers =
        numbered.isEmpty()
            ? null
            : graph.node(
                new Op.Constant(
                    new Values(shape, matrix.dtype(), at -> held.cell(at).bits()), numbered));
    return learned(
        graph.assemble(
            matrix.dtype(),
            shape,
            at ->
                matrix.cell(at) instanceof Cell.Entry entry
                    ? new Entry(entry.source(), entry.index())
                    : numbers == null ? null : new Entry(numbers, at)));
  }

  /** The operation that reads a matrix of constants by columns, at indices that count from 0. */
  public Op.Lookup lookupIn(Matrix constants) {
    steps.take(constants.size() / 16);
    Matrix held = rounded(constants);
    return new Op.Lookup(
        new LookupTable(
            held.dtype(), IntStream.range(0, held.size()).mapToLong(at -> held.cell(at).bits())));
  }

  /** Converts each entry to a dtype that is at least as wide. */
  public Matrix cast(Matrix matrix, DType to) {
    if (matrix.dtype() == to) {
      return matrix;
    } else if (matrix.isConstant()) {
      return table(
              matrix.shape(), to, at -> CellArithmetic.cast(matrix.cell(at), matrix.dtype(), to))
          .shared(matrix.aliasing());
    }
    Matrix twin = to.isFloat() ? wholeNumbers.twin(matrix) : null;
    return (twin != null
            ? twin
            : soundness.spoiledUnless(soundness.of(matrix), node(new Op.Cast(to), matrix)))
        .shared(matrix.aliasing());
  }

  public Matrix floats(Matrix matrix) {
    return cast(matrix, floatType());
  }

  /** The narrowest dtype that holds all of them. */
  public DType common(List<Matrix> matrices) {
    DType widest = DType.BOOL;
    for (Matrix matrix : matrices) {
      widest = matrix.dtype().compareTo(widest) > 0 ? matrix.dtype() : widest;
    }
    return widest;
  }

  /** The shape in which shapes meet when single rows and columns are repeated. */
  public Shape broadcast(Shape a, Shape b) {
    if (a.equals(b)) {
      return a;
    } else if ((a.rows() != b.rows() && a.rows() != 1 && b.rows() != 1)
        || (a.cols() != b.cols() && a.cols() != 1 && b.cols() != 1)) {
      throw error("cannot broadcast " + Matrix.describe(a) + " with " + Matrix.describe(b));
    }
    return shape(a.rows() == 1 ? b.rows() : a.rows(), a.cols() == 1 ? b.cols() : a.cols());
  }

  /** An operation on each entry, as the user wrote it. */
  public Matrix map(ScalarOp op, Matrix... operands) {
    return map(op, Op.Rounding.AS_WRITTEN, operands);
  }

  /** Broadcasts the operands and widens them until the operation takes them. */
  public Matrix map(ScalarOp op, Op.Rounding rounding, Matrix... operands) {
    if (MixedComparison.wouldRound(op, operands)
        && Arrays.stream(operands).allMatch(each -> wholeNumbers.twin(each) == null)) {
      return MixedComparison.exact(this, op, operands[0], operands[1]);
    }
    int first = op == WHERE ? 1 : 0;
    DType widest = common(Arrays.asList(operands).subList(first, operands.length));
    ScalarOp logical = widest == DType.BOOL ? ON_BOOLS.get(op) : null;
    if (logical != null) {
      return map(logical, rounding, operands[0], operands[operands.length - 1]);
    }
    DType dtype = op.accepts(widest) ? widest : op.accepts(DType.I64) ? DType.I64 : floatType();
    Matrix[] converted = operands.clone();
    Shape met = operands[0].shape();
    boolean constant = true;
    for (int i = 0; i < operands.length; i++) {
      converted[i] = i < first ? operands[i] : cast(operands[i], dtype);
      met = broadcast(met, operands[i].shape());
      constant &= operands[i].isConstant();
    }
    Shape shape = met;
    if (op == ScalarOp.FDIV && rounding == Op.Rounding.AS_WRITTEN) {
      converted[0] = asDividend(converted[0], converted[1]);
    }
    if (!constant && shape.size() > 0) {
      Matrix result = node(new Op.Elementwise(op, rounding), converted);
      wholeNumbers.follow(result, op, converted);
      return result;
    } else if (dtype == DType.F32 && Arrays.stream(converted).anyMatch(Algebra::isSingle)) {
      Arrays.setAll(converted, i -> rounded(converted[i]));
    }
    return table(
        shape,
        op.result(dtype),
        at ->
            CellArithmetic.apply(
                op, dtype, i -> converted[i].cell(converted[i].shape().broadcastEntry(shape, at))));
  }

  /**
   * A dividend with no structural zero where its divisor is known to be 0 or NaN, so that the
   * quotient is NaN there. Adding -0.0 makes an entry present and changes no number.
   */
  public Matrix asDividend(Matrix dividend, Matrix divisor) {
    if (!dividend.hasCell(Algebra::isAbsent) && !dependsOnVariable(dividend)) {
      return dividend;
    }
    Cell zero = real(-0.0).cell(0);
    Matrix zeros =
        table(
            divisor.shape(),
            floatType(),
            at -> isZeroOrNaN(divisor.entry(at)) ? zero : Cell.Structural.ZERO);
    return zeros.hasCell(zero::equals) ? map(ScalarOp.ADD, dividend, zeros) : dividend;
  }

  private boolean isZeroOrNaN(Matrix scalar) {
    Values known = known(scalar);
    return known == null ? isAbsent(scalar.cell(0)) : !(Math.abs(known.number(0)) > 0);
  }

  private static boolean isAbsent(Cell cell) {
    return cell instanceof Cell.Entry entry
        ? !entry.source().pattern().has(entry.index())
        : cell == Cell.Structural.ZERO;
  }

  /** Where a matrix is not structurally zero. */
  public static Pattern pattern(Matrix matrix) {
    return Pattern.of(matrix.shape(), at -> !isAbsent(matrix.cell(at)));
  }

  /** A matrix's value, or null if it depends on an input. Its constants are not rounded to f32. */
  public @Nullable Values known(Matrix matrix) {
    if (dependsOn(matrix, knowledge::dependsOnInput)) {
      return null;
    }
    steps.take(matrix.size());
    return new Values(
        matrix.shape(),
        matrix.dtype(),
        at ->
            matrix.cell(at) instanceof Cell.Entry entry
                ? knowledge.valueOf(entry.source()).get(entry.index())
                : matrix.cell(at).bits());
  }

  /** A matrix as plain numbers if it is known and no derivative needs it, else as it is. */
  public Matrix plain(Matrix matrix) {
    if (matrix.isConstant() || dependsOnVariable(matrix)) {
      return matrix;
    }
    Values known = known(matrix);
    return known == null
        ? matrix
        : Matrix.of(known, expr(matrix).pattern()).shared(matrix.aliasing());
  }

  public boolean dependsOnVariable(Matrix matrix) {
    return dependsOn(matrix, knowledge::dependsOnVariable);
  }

  private static boolean dependsOn(Matrix matrix, Predicate<Expr> test) {
    for (int at = 0; at < (matrix.whole() == null ? matrix.size() : 1); at++) {
      if (matrix.cell(at) instanceof Cell.Entry entry && test.test(entry.source())) {
        return true;
      }
    }
    return false;
  }

  /** A matrix that depends on no input as plain numbers, which outlive this graph. */
  public Matrix evaluate(Matrix matrix) {
    if (matrix.isConstant()) {
      return matrix;
    }
    Expr expr = expr(matrix);
    return Matrix.of(knowledge.evaluate(expr), expr.pattern()).shared(matrix.aliasing());
  }

  /** A matrix in a narrower dtype, or null unless it is plain numbers that fit exactly. */
  public @Nullable Matrix narrow(Matrix wide, DType to) {
    Matrix matrix = plain(wide);
    DType from = matrix.dtype();
    for (int at = 0; at < matrix.size(); at++) {
      double number = from.decode(matrix.cell(at).bits());
      if (matrix.cell(at) instanceof Cell.Entry
          || to.decode(to.encode(number)) != number
          || number == 0x1p63) {
        return null;
      }
    }
    return table(matrix.shape(), to, at -> CellArithmetic.cast(matrix.cell(at), from, to))
        .shared(matrix.aliasing());
  }
}
