package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * An array of numbers, truths or characters. Characters are always known at compile time.
 *
 * @param data {@link Dims#flat}, of the class's {@linkplain NumberClass#dtype dtype}
 */
public record Numbers(Matrix data, @Override Dims dims, NumberClass type) implements Grid {
  public Numbers {
    // MATLAB copies on assignment, so no two values share their memory.
    data = data.isArray() ? data.shared(Aliasing.NONE) : data;
  }

  public static Numbers of(Matrix data, NumberClass type) {
    return new Numbers(data, Dims.of(data.shape()), type);
  }

  /** Truths as {@code logical}, and any other numbers as {@code double}. */
  public static Numbers of(Algebra algebra, Matrix data) {
    return data.dtype() == DType.BOOL
        ? of(data, NumberClass.LOGICAL)
        : of(algebra.floats(data), NumberClass.DOUBLE);
  }

  public static Numbers of(Algebra algebra, double number) {
    return of(algebra.real(number), NumberClass.DOUBLE);
  }

  public static Numbers of(Algebra algebra, Dims dims, IntToDoubleFunction number) {
    Matrix data =
        algebra.table(
            dims.flat(algebra),
            algebra.floatType(),
            at -> new Cell.Constant(DType.F64.encode(number.applyAsDouble(at))));
    return new Numbers(data, dims, NumberClass.DOUBLE);
  }

  public static Numbers truth(boolean truth) {
    return of(Matrix.bool(truth), NumberClass.LOGICAL);
  }

  public static Numbers truths(Algebra algebra, Dims dims, IntPredicate truth) {
    Matrix data =
        algebra.table(
            dims.flat(algebra), DType.BOOL, at -> new Cell.Constant(truth.test(at) ? 1 : 0));
    return new Numbers(data, dims, NumberClass.LOGICAL);
  }

  /** A row, or 0×0 if there is no character. */
  public static Numbers chars(String text) {
    Shape shape = new Shape(text.isEmpty() ? 0 : 1, text.length());
    return of(
        Matrix.of(shape, DType.I64, at -> new Cell.Constant(text.charAt(at))), NumberClass.CHAR);
  }

  /** Structural zeros. */
  public static Numbers zeros(Algebra algebra, Dims dims, NumberClass type) {
    return new Numbers(algebra.zeros(type.dtype(algebra), dims.flat(algebra)), dims, type);
  }

  /** {@code []}. */
  public static Numbers empty(Algebra algebra) {
    return zeros(algebra, Dims.EMPTY, NumberClass.DOUBLE);
  }

  /** Whether a value is {@code []}, which can grow into an array of any kind. */
  public static boolean isBlank(Datum value) {
    return value instanceof Numbers numbers
        && numbers.type == NumberClass.DOUBLE
        && numbers.dims.equals(Dims.EMPTY);
  }

  /** With other numbers of the same shape and dtype. */
  public Numbers with(Matrix other) {
    return new Numbers(other, dims, type);
  }

  public Matrix floats(Algebra algebra) {
    return algebra.floats(data);
  }

  /** With each known +0 a structural zero, as it is once it is written into an array. */
  Numbers sparse(Algebra algebra) {
    return type != NumberClass.CHAR && data.whole() == null && data.hasCell(Numbers::isPlainZero)
        ? with(algebra.pick(data.shape(), data, at -> isPlainZero(data.cell(at)) ? -1 : at))
        : this;
  }

  private static boolean isPlainZero(Cell cell) {
    return cell instanceof Cell.Constant number && number.bits() == 0;
  }

  @Override
  public String className() {
    return type.toString();
  }

  @Override
  public Numbers rearranged(MatlabContext in, Dims target, IntUnaryOperator source) {
    return new Numbers(in.algebra.pick(target.flat(in.algebra), data, source), target, type);
  }

  @Override
  public Numbers reshaped(MatlabContext in, Dims target) {
    return new Numbers(in.algebra.reshape(data, target.flat(in.algebra)), target, type);
  }

  @Override
  public Numbers element(MatlabContext in, int at) {
    return new Numbers(data.entry(at), Dims.SCALAR, type);
  }

  @Override
  public Optional<String> text() {
    return type == NumberClass.CHAR && (dims.isRow() || dims.isEmpty())
        ? Optional.of(characters())
        : Optional.empty();
  }

  /** Those of a char array of any size, by columns. */
  public String characters() {
    StringBuilder text = new StringBuilder();
    IntStream.range(0, data.size()).forEach(at -> text.append((char) data.cell(at).bits()));
    return text.toString();
  }

  @Override
  public boolean hasFormOf(Datum other) {
    return other instanceof Numbers that
        && dims.equals(that.dims)
        && (type == that.type || (type.isFloat() && that.type.isFloat()))
        && (type != NumberClass.CHAR || characters().equals(that.characters()));
  }

  @Override
  public Value mergedAlike(Datum other, BinaryOperator<Value> choose) {
    Numbers that = (Numbers) other;
    return type == NumberClass.CHAR || dims.isEmpty()
        ? this
        : new Numbers((Matrix) choose.apply(data, that.data), dims, type.joinedWith(that.type));
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return type == NumberClass.CHAR ? this : with((Matrix) change.apply(data));
  }

  @Override
  public Value fitted(Value merged, Algebra algebra) {
    return Alternatives.inFormOf(this, (Datum) merged);
  }

  @Override
  public String describe() {
    return text()
        .filter(text -> text.length() <= 20)
        .map(text -> "the text '" + text + "'")
        .orElseGet(Grid.super::describe);
  }
}
