package dev.loopless.lang.matexpr.value;

import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.TRUNC;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Takes a value as a matrix, an integer or a collection, or says why it is none. */
public final class Conversions {
  private Conversions() {}

  /** A matrix, or a range's numbers. {@code user} names what needs it, as in "sum". */
  public static Matrix matrix(Algebra algebra, Value value, String user) {
    Matrix numbers = value.usable().numbers(algebra);
    if (numbers != null) {
      return numbers;
    }
    if (value instanceof Val val) {
      return matrix(algebra, val.content(), user);
    }
    String message = user + " needs a number or a matrix, but this is " + value.describe();
    if (value.isList()) {
      throw algebra.error(message, "commas never concatenate: stack with [a; b] or [A B]");
    } else if (value instanceof Scaling) {
      throw algebra.error(message, "give it a size with I(n)");
    }
    throw algebra.error(message);
  }

  /** The same, but a multiple of {@code I} takes a shape. */
  public static Matrix sized(Algebra algebra, Value value, Shape shape, String user) {
    return value instanceof Scaling scaling
        ? algebra.diagonal(shape, scaling.factor())
        : matrix(algebra, value, user);
  }

  public static Matrix scalar(Algebra algebra, Value value, String user) {
    Matrix matrix = matrix(algebra, value, user);
    if (!matrix.isScalar()) {
      throw algebra.error(user + " needs a scalar, but this is " + matrix.describe());
    }
    return matrix;
  }

  /** Numbers that compile time must know. {@code role} names them, as in "an index". */
  public static Values known(Algebra algebra, Value value, String role) {
    Values known = algebra.known(matrix(algebra, value, role));
    if (known == null) {
      throw algebra.error(
          role + " must be known at compile time, but this depends on an argument of the kernel");
    }
    return known;
  }

  public static Values knownScalar(Algebra algebra, Value value, String role) {
    return known(algebra, scalar(algebra, value, role), role);
  }

  public static long integer(Algebra algebra, Value value, String role) {
    Values known = knownScalar(algebra, value, role);
    if (known.dtype() != DType.I64) {
      throw notAnInteger(algebra, known.dtype(), role);
    }
    return known.get(0);
  }

  public static DiagnosticException notAnInteger(Algebra algebra, DType dtype, String role) {
    return dtype.isFloat()
        ? algebra.error(role + " must be an integer, not a float", "÷ divides integers")
        : algebra.error(role + " must be an integer, not a Bool");
  }

  /** The shape that {@code n}, {@code m, n} or a tuple of those stands for. */
  public static Shape shape(Algebra algebra, List<Value> given) {
    List<Value> sizes =
        given.size() == 1 && given.get(0) instanceof Items tuple && tuple.isTuple()
            ? tuple.values()
            : given;
    if (sizes.size() > 2) {
      throw algebra.error("arrays of more than two dimensions are not supported");
    }
    long[] counts = {1, 1};
    for (int i = 0; i < sizes.size(); i++) {
      counts[i] = integer(algebra, sizes.get(i), "a size");
      if (counts[i] < 0) {
        throw algebra.error("a size cannot be negative, but this is " + counts[i]);
      }
    }
    return algebra.shape(counts[0], counts[1]);
  }

  /** The shape in which a collection is gone through. */
  public static Shape shapeOf(Algebra algebra, Value value) {
    if (value instanceof Items items) {
      return items.shape();
    } else if (value instanceof Pairs pairs) {
      return pairs.named().shape();
    } else if (value instanceof Value.Range range) {
      return algebra.shape(range.count(), 1);
    } else if (value instanceof Decomposition factors) {
      return factors.source().shape();
    } else if (value instanceof Cholesky cholesky) {
      return cholesky.symmetric().shape();
    }
    return matrix(algebra, value, "a size").shape();
  }

  /** A tuple, list or generator as an array. Any other value is left as it is. */
  public static Value collected(Algebra algebra, Value value) {
    return value instanceof Items items ? collect(algebra, items.values(), items.shape()) : value;
  }

  /** An array of values: a matrix if all are scalars, else a list. */
  public static Value collect(Algebra algebra, List<? extends Value> values, Shape shape) {
    List<Matrix> scalars = new ArrayList<>();
    for (Value value : values) {
      if (!(value instanceof Matrix matrix && matrix.isScalar())) {
        return Items.of(Items.Kind.LIST, values, shape);
      }
      scalars.add(matrix);
    }
    return Concatenation.scalars(algebra, scalars, shape);
  }

  /** Converts as Julia's {@code convert} does. A float that is plainly rounded needs no check. */
  public static Matrix convert(Algebra algebra, Matrix matrix, DType to) {
    Matrix converted = inType(algebra, matrix, to);
    return matrix.isArray() && matrix.dtype() != to
        ? converted.shared(
            Aliasing.fresh(matrix.aliasing().sort()).wrapped(matrix.aliasing().wrapper()))
        : converted;
  }

  private static Matrix inType(Algebra algebra, Matrix matrix, DType to) {
    if (matrix.dtype().compareTo(to) <= 0) {
      return algebra.cast(matrix, to);
    }
    Matrix narrowed = algebra.narrow(matrix, to);
    Expr whole = matrix.whole();
    if (narrowed == null && to == DType.I64 && algebra.known(matrix) == null) {
      return whole != null && Stream.of(FLOOR, CEIL, ROUND, TRUNC).anyMatch(whole::is)
          ? algebra.wholeNumbers().rounded(matrix)
          : algebra.wholeNumbers().exactly(matrix);
    } else if (narrowed == null
        && to == DType.I64
        && whole != null
        && Stream.of(FLOOR, CEIL, ROUND, TRUNC).anyMatch(whole::is)
        && algebra.dependsOnVariable(matrix)) {
      // Rounding has no slope, so nothing is lost by taking the value as plain numbers.
      return convert(algebra, Matrix.of(known(algebra, matrix, "a number"), whole.pattern()), to);
    } else if (narrowed == null) {
      throw algebra.error(
          "cannot convert " + matrix.describe() + " to " + TypeName.of(to).name() + " exactly",
          "round it first, as in round(Int, x)");
    }
    return narrowed;
  }
}
