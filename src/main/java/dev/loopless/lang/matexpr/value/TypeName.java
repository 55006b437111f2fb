package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A type, as an annotation or a constructor.
 *
 * @param parameters what stands between its braces
 * @param definition what the user wrote, for a type that is not built in
 */
public record TypeName(
    String name, Family family, List<Value> parameters, @Nullable StructType definition)
    implements Value {
  public static final TypeName ANY = of("Any", Family.ANY);

  /** The name of the variable that {@code <:Real} stands for, which nothing else mentions. */
  public static final String UNNAMED = "_";

  public TypeName(String name, Family family, List<Value> parameters) {
    this(name, family, parameters, null);
  }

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
    SYMBOL(ANY),
    STRING(ANY),
    SCALING(ANY),
    VAL(ANY),
    /** {@code Type{T}}, whose one value is the type {@code T}. */
    TYPE(ANY),
    /** A struct or an abstract type of the program's own. */
    STRUCT(ANY),
    /** The {@code new} of a struct's inner constructors. */
    NEW(ANY),
    REAL(ANY),
    FLOAT(REAL),
    INTEGER(REAL),
    INT(INTEGER),
    BOOL(INTEGER),
    ARRAY(ANY),
    VECTOR(ARRAY),
    MATRIX(ARRAY),
    RANGE(VECTOR),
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
      case VARIABLE -> name.equals(UNNAMED) ? bound().dtype(floatType) : null;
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
    return with(parameters.stream().map(change).toList());
  }

  public TypeName with(List<Value> newParameters) {
    return new TypeName(name, family, newParameters, definition);
  }

  /** What a variable stays within. Any other type is its own bound. */
  public TypeName bound() {
    if (family != Family.VARIABLE) {
      return this;
    }
    return !parameters.isEmpty() && parameters.get(0) instanceof TypeName bound
        ? bound.bound()
        : ANY;
  }

  /** The type that a struct is declared within. */
  public TypeName supertype() {
    return definition == null ? ANY : definition.supertype(this);
  }

  /** The first built-in type above a struct, or a built-in type itself. */
  public TypeName builtInSupertype() {
    return definition == null ? this : supertype().builtInSupertype();
  }

  /** Whether this type, or one among its parameters, passes a test. */
  public boolean mentions(Predicate<TypeName> test) {
    return test.test(this)
        || parameters.stream()
            .anyMatch(part -> part instanceof TypeName type && type.mentions(test));
  }

  /** Whether two types, or two parameters of types, are written alike. */
  public static boolean same(Value a, Value b) {
    if (a instanceof TypeName x && b instanceof TypeName y) {
      return x.name.equals(y.name)
          && Objects.equals(x.definition, y.definition)
          && x.parameters.size() == y.parameters.size()
          && IntStream.range(0, x.parameters.size())
              .allMatch(i -> same(x.parameters.get(i), y.parameters.get(i)));
    } else if (a instanceof Matrix x
        && b instanceof Matrix y
        && x.isScalar()
        && y.isScalar()
        && x.isConstant()
        && y.isConstant()) {
      return x.dtype() == y.dtype() && x.cell(0).bits() == y.cell(0).bits();
    }
    return a.equals(b);
  }

  /** The type of any value, as far as types tell values apart here. */
  public static TypeName ofValue(Value value) {
    if (value instanceof Matrix matrix) {
      return of(matrix);
    } else if (value instanceof Struct struct) {
      return struct.type();
    } else if (value instanceof TypeName type) {
      return new TypeName("Type", Family.TYPE, List.of(type));
    } else if (value instanceof Val val) {
      return new TypeName("Val", Family.VAL, List.of(val.content()));
    } else if (value instanceof Items items) {
      List<Value> types = items.values().stream().<Value>map(TypeName::ofValue).toList();
      if (!items.isTuple()) {
        boolean isUniform =
            !types.isEmpty() && types.stream().allMatch(type -> same(type, types.get(0)));
        return new TypeName("Vector", Family.VECTOR, List.of(isUniform ? types.get(0) : ANY));
      }
      return items.names().isEmpty()
          ? new TypeName("Tuple", Family.TUPLE, types)
          : of("NamedTuple", Family.NAMED_TUPLE);
    } else if (value instanceof Scaling scaling) {
      return new TypeName("UniformScaling", Family.SCALING, List.of(of(scaling.factor().dtype())));
    } else if (value instanceof Value.Range) {
      return new TypeName("AbstractRange", Family.RANGE, List.of(of(DType.I64)));
    } else if (value instanceof Value.Word word) {
      return word.isSymbol() ? of("Symbol", Family.SYMBOL) : of("String", Family.STRING);
    }
    return value == Value.Singleton.NOTHING
        ? of("Nothing", Family.NOTHING)
        : value instanceof Value.Callable ? of("Function", Family.FUNCTION) : ANY;
  }
}
