package dev.loopless.lang.matexpr.value;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.Arrays;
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
  private final @Nullable Cells cells;
  private final Sharing sharing;

  private Matrix(
      Shape shape, DType dtype, @Nullable Expr whole, @Nullable Cells cells, Sharing sharing) {
    this.shape = shape;
    this.dtype = dtype;
    this.whole = whole;
    this.cells = cells;
    this.sharing = sharing;
  }

  public static Matrix of(Expr expr) {
    return new Matrix(expr.shape(), expr.dtype(), expr, null, sharingFor(expr.shape()));
  }

  public static Matrix of(Shape shape, DType dtype, IntFunction<Cell> cell) {
    Cell[] array = new Cell[shape.size()];
    Arrays.setAll(array, cell);
    return new Matrix(shape, dtype, null, new Cells(array), sharingFor(shape));
  }

  /** Computed numbers, with structural zeros outside a pattern. */
  public static Matrix of(Values values, Pattern pattern) {
    return of(
        values.shape(),
        values.dtype(),
        at -> pattern.has(at) ? Folding.computed(values, at) : Cell.Structural.ZERO);
  }

  public static Matrix scalar(DType dtype, Cell cell) {
    return new Matrix(Shape.SCALAR, dtype, null, new Cells(new Cell[] {cell}), Sharing.NONE);
  }

  public static Matrix number(DType dtype, double number) {
    return scalar(dtype, new Cell.Constant(Folding.widened(dtype).encode(number)));
  }

  public static Matrix integer(long integer) {
    return scalar(DType.I64, new Cell.Constant(integer));
  }

  public static Matrix bool(boolean truth) {
    return number(DType.BOOL, truth ? 1 : 0);
  }

  private static Sharing sharingFor(Shape shape) {
    return shape.isScalar() ? Sharing.NONE : Sharing.fresh();
  }

  public Shape shape() {
    return shape;
  }

  public DType dtype() {
    return dtype;
  }

  public Sharing sharing() {
    return sharing;
  }

  public int size() {
    return shape.size();
  }

  public boolean isScalar() {
    return shape.isScalar();
  }

  /** Whether Julia would hold it as an array, which a 1×1 may or may not be. */
  public boolean isArray() {
    return !sharing.claims().isEmpty();
  }

  /** The one expression that it is, if it is held that way. */
  public @Nullable Expr whole() {
    return whole;
  }

  public Cell cell(int at) {
    return cells == null ? new Cell.Entry(Objects.requireNonNull(whole), at) : cells.get(at);
  }

  public Matrix entry(int at) {
    return isScalar() ? shared(Sharing.NONE) : scalar(dtype, cell(at));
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
        ? of(shape, dtype, this::cell).shared(sharing).with(at, cell)
        : new Matrix(shape, dtype, null, cells.with(at, cell), sharing);
  }

  public Matrix shared(Sharing other) {
    return new Matrix(shape, dtype, whole, cells, other);
  }

  /** The same entries in an array of their own. */
  public Matrix newArray() {
    return shared(Sharing.fresh());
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
