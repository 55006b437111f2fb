package dev.loopless.front.value;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A number or an array of numbers. It is either one expression or a table of cells. Cells let
 * constants, indexing, concatenation and assignment go by without building a node; one {@code
 * Gather} is built when the matrix is needed whole.
 */
public final class Matrix implements Value {
  private final Shape shape;
  private final DType dtype;
  private final @Nullable Expr whole;
  private final @Nullable CellArray cells;
  private final Aliasing aliasing;

  private Matrix(
      Shape shape,
      DType dtype,
      @Nullable Expr whole,
      @Nullable CellArray cells,
      Aliasing aliasing) {
    this.shape = shape;
    this.dtype = dtype;
    this.whole = whole;
    this.cells = cells;
    this.aliasing = aliasing;
  }

  public static Matrix of(Expr expr) {
    return new Matrix(expr.shape(), expr.dtype(), expr, null, aliasingFor(expr.shape()));
  }

  public static Matrix of(Shape shape, DType dtype, IntFunction<Cell> cell) {
    Cell[] array = new Cell[shape.size()];
    Arrays.setAll(array, cell);
    return new Matrix(shape, dtype, null, new CellArray(array), aliasingFor(shape));
  }

  /** Computed numbers, with structural zeros outside a pattern. */
  public static Matrix of(Values values, Pattern pattern) {
    return of(
        values.shape(),
        values.dtype(),
        at -> pattern.has(at) ? CellArithmetic.computed(values, at) : Cell.Structural.ZERO);
  }

  public static Matrix scalar(DType dtype, Cell cell) {
    return new Matrix(Shape.SCALAR, dtype, null, new CellArray(new Cell[] {cell}), Aliasing.NONE);
  }

  public static Matrix number(DType dtype, double number) {
    return scalar(dtype, new Cell.Constant(CellArithmetic.widened(dtype).encode(number)));
  }

  public static Matrix integer(long integer) {
    return scalar(DType.I64, new Cell.Constant(integer));
  }

  public static Matrix bool(boolean truth) {
    return number(DType.BOOL, truth ? 1 : 0);
  }

  private static Aliasing aliasingFor(Shape shape) {
    return shape.isScalar() ? Aliasing.NONE : Aliasing.fresh();
  }

  public Shape shape() {
    return shape;
  }

  public DType dtype() {
    return dtype;
  }

  @Override
  public Aliasing aliasing() {
    return aliasing;
  }

  public int size() {
    return shape.size();
  }

  public boolean isScalar() {
    return shape.isScalar();
  }

  /** Whether it is an array in memory, and not a number. A 1×1 may be either. */
  public boolean isArray() {
    return !aliasing.claims().isEmpty();
  }

  /** The one expression that it is, if it is held that way. */
  public @Nullable Expr whole() {
    return whole;
  }

  public Cell cell(int at) {
    return cells == null ? new Cell.Entry(Objects.requireNonNull(whole), at) : cells.get(at);
  }

  public Matrix entry(int at) {
    return isScalar() ? shared(Aliasing.NONE) : scalar(dtype, cell(at));
  }

  /** Whether it is plain numbers, computed from no input and no variable. */
  public boolean isConstant() {
    for (int at = 0; at < size(); at++) {
      if (cell(at) instanceof Cell.Entry) {
        return false;
      }
    }
    return true;
  }

  public boolean hasCell(Predicate<Cell> test) {
    return IntStream.range(0, size()).mapToObj(this::cell).anyMatch(test);
  }

  /** Itself with one cell replaced. */
  public Matrix with(int at, Cell cell) {
    return cells == null
        ? of(shape, dtype, this::cell).shared(aliasing).with(at, cell)
        : new Matrix(shape, dtype, null, cells.with(at, cell), aliasing);
  }

  @Override
  public Matrix shared(Aliasing other) {
    return new Matrix(shape, dtype, whole, cells, other);
  }

  /** The same entries in an array of their own. */
  public Matrix newArray() {
    return shared(Aliasing.fresh());
  }

  @Override
  public Matrix numbers(Algebra algebra) {
    return this;
  }

  @Override
  public List<Value> items(Algebra algebra) {
    algebra.steps().take(size());
    return IntStream.range(0, size()).<Value>mapToObj(this::entry).toList();
  }

  @Override
  public String describe() {
    if (isScalar()) {
      return dtype.isFloat() ? "a float" : dtype == DType.BOOL ? "a Bool" : "an integer";
    }
    return describe(shape);
  }

  public static String describe(Shape shape) {
    return shape.isScalar()
        ? "a scalar"
        : "a " + shape + (shape.cols() == 1 ? " vector" : " matrix");
  }
}
