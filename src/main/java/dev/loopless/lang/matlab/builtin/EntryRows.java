package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.math.Formula;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes the rows of functions that work on each element. */
final class EntryRows {
  private EntryRows() {}

  /** A function of floats, whose result has the class of arithmetic on its argument. */
  static MatlabBuiltin unary(String name, String documentation, UnaryOperator<Formula> function) {
    return MatlabBuiltin.row(
        name + "(x)", documentation, call -> unary(call, call.numbers(0), function));
  }

  static Numbers unary(BuiltinCall call, Numbers x, UnaryOperator<Formula> function) {
    return Pointwise.arithmetic(
        call.in(), List.of(x), data -> function.apply(call.formula(data[0])).matrix());
  }

  static MatlabBuiltin binary(
      String signature, String documentation, BinaryOperator<Formula> function) {
    return MatlabBuiltin.row(
        signature,
        documentation,
        call -> Pointwise.arithmetic(call.in(), call.allNumbers(), onPair(call, function)));
  }

  static MatlabBuiltin test(String name, String documentation, UnaryOperator<Formula> test) {
    return MatlabBuiltin.row(
        name + "(x)",
        documentation,
        call ->
            Pointwise.map(
                call.in(),
                NumberClass.LOGICAL,
                call.allNumbers(),
                data -> test.apply(call.formula(data[0])).matrix()));
  }

  static Function<Matrix[], Matrix> onPair(BuiltinCall call, BinaryOperator<Formula> function) {
    return data -> function.apply(call.formula(data[0]), call.formula(data[1])).matrix();
  }

  /**
   * Arithmetic that takes whole numbers to whole numbers. For an integer class it is done on
   * integers if all operands are plainly such, which needs no rounding and suits single precision
   * too.
   */
  static Numbers whole(
      BuiltinCall call, List<Numbers> operands, Function<Matrix[], Matrix> function) {
    NumberClass type = NumberClass.ofArithmetic(call.in(), operands);
    return type.isInteger() && operands.stream().allMatch(each -> isWhole(call.algebra(), each))
        ? Pointwise.map(
            call.in(),
            type,
            operands,
            data ->
                function.apply(
                    Stream.of(data)
                        .map(each -> integers(call.algebra(), each))
                        .toArray(Matrix[]::new)))
        : Pointwise.arithmetic(call.in(), operands, function);
  }

  /** Whether an array is no floats, or known whole ones that an {@code int32} holds. */
  static boolean isWhole(Algebra algebra, Numbers numbers) {
    return !numbers.type().isFloat() || algebra.narrow(numbers.data(), DType.I32) != null;
  }

  /** Of numbers that {@link #isWhole are whole}. */
  static Matrix integers(Algebra algebra, Matrix whole) {
    return whole.dtype().isFloat()
        ? Objects.requireNonNull(algebra.narrow(whole, DType.I64))
        : algebra.cast(whole, DType.I64);
  }
}
