package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A type, as an annotation or a constructor.
 *
 * @param parameters what stands between its braces
 */
public record TypeName(String name, Family family, List<Value> parameters) implements Value {
  /** The sets of values that types can tell apart here, each with the set that holds it. */
  public enum Family {
    ANY(null),
    /** A name after {@code where} that has met no argument yet. Its parameter is its bound. */
    VARIABLE(null),
    UNION(ANY),
    NOTHING(ANY),
    FUNCTION(ANY),
    TUPLE(ANY),
    UNIFORM_TUPLE(TUPLE),
    NAMED_TUPLE(ANY),
    CHOLESKY(ANY),
    REAL(ANY),
    FLOAT(REAL),
    INTEGER(REAL),
    INT(INTEGER),
    BOOL(INTEGER),
    ARRAY(ANY),
    VECTOR(ARRAY),
    MATRIX(ARRAY),
    STATIC_VECTOR(VECTOR),
    STATIC_MATRIX(MATRIX),
    /** What {@code typeof} gives for an array, which stands for a static and a plain one alike. */
    TYPE_OF_ARRAY(STATIC_MATRIX);

    private final @Nullable Family parent;

    Family(@Nullable Family parent) {
      this.parent = parent;
    }

    public boolean isWithin(Family other) {
      return this == other || other.parent == null || (parent != null && parent.isWithin(other));
    }
  }

  public static TypeName of(String name, Family family) {
    return new TypeName(name, family, List.of());
  }

  /** The type of a dtype's scalars. */
  public static TypeName of(DType dtype) {
    return dtype.isFloat()
        ? of("Float64", Family.FLOAT)
        : dtype == DType.BOOL ? of("Bool", Family.BOOL) : of("Int64", Family.INT);
  }

  public static TypeName of(Matrix matrix) {
    TypeName element = of(matrix.dtype());
    Shape shape = matrix.shape();
    List<Value> parameters =
        List.of(Matrix.integer(shape.rows()), Matrix.integer(shape.cols()), element);
    return matrix.isArray() ? new TypeName("SMatrix", Family.TYPE_OF_ARRAY, parameters) : element;
  }

  /** The dtype that it, or its element type, fixes. */
  public @Nullable DType dtype(DType floatType) {
    return switch (family) {
      case FLOAT -> floatType;
      case INT, INTEGER -> DType.I64;
      case BOOL -> DType.BOOL;
      default -> {
        TypeName element = element();
        yield element == null ? null : element.dtype(floatType);
      }
    };
  }

  /** An array type's element type, if it is given. */
  public @Nullable TypeName element() {
    int at = dimensions();
    return family.isWithin(Family.ARRAY)
            && at < parameters.size()
            && parameters.get(at) instanceof TypeName element
        ? element
        : null;
  }

  /** How many of its first parameters are sizes. */
  public int dimensions() {
    return family.isWithin(Family.STATIC_MATRIX) ? 2 : family == Family.STATIC_VECTOR ? 1 : 0;
  }

  @Override
  public String describe() {
    return "the type " + name;
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new TypeName(name, family, parameters.stream().map(change).toList());
  }
}
