package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.math.Formula;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.source.DiagnosticException;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One call of a built-in. No argument is itself {@link Alternatives}, though an item in one may be.
 * Arguments count from 0.
 *
 * @param outputs how many results are asked for, which may be 0
 */
public record BuiltinCall(
    MatlabContext in, Caller caller, String name, List<Datum> arguments, int outputs) {
  public Algebra algebra() {
    return in.algebra;
  }

  public int count() {
    return arguments.size();
  }

  public Datum get(int index) {
    return arguments.get(index);
  }

  public List<Datum> from(int index) {
    return arguments.subList(Math.min(index, count()), count());
  }

  /** As in "argument 2 of sum". */
  public String role(int index) {
    return "argument " + (index + 1) + " of " + name;
  }

  public Numbers numbers(int index) {
    return in.numbers(get(index), role(index));
  }

  public List<Numbers> allNumbers() {
    return IntStream.range(0, count()).mapToObj(this::numbers).toList();
  }

  public Grid grid(int index) {
    return in.grid(get(index), role(index));
  }

  public String text(int index) {
    return in.text(get(index), role(index));
  }

  public Dims dims(int index) {
    if (get(index) instanceof Opaque) {
      throw in.unfit(get(index), "the size of " + role(index) + " must be known");
    }
    return get(index).dims();
  }

  /** Whole numbers that compile time must know. */
  public int[] integers(int index) {
    double[] numbers = doubles(index);
    if (DoubleStream.of(numbers).anyMatch(number -> number % 1 != 0)) {
      throw in.error(role(index) + " must be whole numbers");
    }
    return DoubleStream.of(numbers).mapToInt(number -> (int) number).toArray();
  }

  /** One number that compile time must know. */
  public double scalar(int index) {
    if (!dims(index).isScalar()) {
      throw in.error(role(index) + " must be one number");
    }
    return known(index).number(0);
  }

  /** Numbers that compile time must know. */
  public Values known(int index) {
    return in.known(numbers(index), role(index));
  }

  /** The same, by columns. */
  public double[] doubles(int index) {
    Values known = known(index);
    return IntStream.range(0, known.shape().size()).mapToDouble(known::number).toArray();
  }

  /** One whole number that compile time must know. */
  public int integer(int index) {
    Values known = known(index);
    if (!known.shape().isScalar() || known.number(0) % 1 != 0) {
      throw in.error(role(index) + " must be one whole number");
    }
    return (int) known.number(0);
  }

  /** The same call with other arguments. */
  public BuiltinCall with(List<? extends Datum> others) {
    return new BuiltinCall(in, caller, name, List.copyOf(others), outputs);
  }

  public Formula formula(Matrix matrix) {
    return new Formula(in.algebra, matrix);
  }

  /** An operand of linear algebra, as floats. */
  public Matrix matrix(Numbers numbers) {
    if (!numbers.dims().isMatrix() || numbers.type().isInteger()) {
      throw in.algebra.error(name + " needs a matrix of floats, but this is " + numbers.describe());
    }
    return numbers.floats(in.algebra);
  }

  public Matrix matrix(int index) {
    return matrix(numbers(index));
  }

  public Matrix square(int index) {
    if (!matrix(index).shape().isSquare()) {
      throw in.error(name + " needs a square matrix, but this is " + get(index).describe());
    }
    return matrix(index);
  }

  /** Whether an optional argument is given, and is not {@code []}. */
  public boolean has(int index) {
    return index < count() && !Numbers.isBlank(get(index));
  }

  /** All elements of an argument, as a column of floats. */
  public Formula column(int index) {
    return formula(
        in.algebra.reshape(
            numbers(index).floats(in.algebra), new Shape(get(index).dims().count(), 1)));
  }

  /** The same of a row, a column or an empty array. */
  public Formula vector(int index) {
    if (!get(index).dims().isVector() && !get(index).dims().isEmpty()) {
      throw unknownOption(index);
    }
    return column(index);
  }

  /** The same of one number, which may be of run time. */
  public Formula one(int index) {
    if (!get(index).dims().isScalar() || get(index).text().isPresent()) {
      throw unknownOption(index);
    }
    return column(index);
  }

  /** {@code single} if an argument is, and else {@code double}. */
  public NumberClass floatClass() {
    return arguments.stream()
            .anyMatch(
                each -> each instanceof Numbers numbers && numbers.type() == NumberClass.SINGLE)
        ? NumberClass.SINGLE
        : NumberClass.DOUBLE;
  }

  /** A result of that class. */
  public Numbers floats(Matrix result) {
    return Casts.of(in, result, Dims.of(result.shape()), floatClass());
  }

  /** Refuses an argument that chooses a form which the row does not have. */
  public DiagnosticException unknownOption(int index) {
    return in.algebra.error(
        name + " is not supported with " + get(index).describe() + " as argument " + (index + 1));
  }

  /** A known {@code double}. */
  public Numbers number(double number) {
    return Numbers.of(in.algebra, number);
  }

  /** Calls another built-in, whatever the user's functions and classes are called. */
  public Datum builtin(String other, Datum... operands) {
    return MatlabBuiltins.named(other).call(in, caller, List.of(operands), 1).get(0);
  }
}
