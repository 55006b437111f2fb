package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.lang.matexpr.value.Val;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types as declarations and as constructors. */
public final class JuliaTypes {

  static final String WRAPPERS = "Symmetric|Hermitian|Diagonal|LowerTriangular|UpperTriangular";

  private JuliaTypes() {}

  /** A value that is written as a type. The wrappers, such as {@code Diagonal}, are matrices. */
  public static TypeName of(Algebra algebra, Value value) {
    if (value instanceof TypeName type) {
      return type;
    } else if (value instanceof Builtin wrapper && wrapper.name().matches(WRAPPERS)) {
      return TypeName.of(wrapper.name(), Family.MATRIX);
    }
    throw algebra.error("expected a type, but this is " + value.describe());
  }

  /** {@code T{parameters}}. An {@code SArray} becomes the vector or matrix type that it is. */
  public static TypeName applied(Algebra algebra, TypeName type, List<Value> parameters) {
    if (type.definition() != null
        || !type.name().matches("(S|M|Static)Array")
        || parameters.isEmpty()) {
      return type.with(parameters);
    }
    List<Value> sizes =
        parameters.get(0) instanceof TypeName tuple && tuple.family() == Family.TUPLE
            ? tuple.parameters()
            : List.of();
    if (sizes.size() != 1 && sizes.size() != 2) {
      throw algebra.error("the first parameter of " + type.name() + " is Tuple{n} or Tuple{m,n}");
    }
    List<Value> all = Stream.concat(sizes.stream(), parameters.stream().skip(1).limit(1)).toList();
    return sizes.size() == 1
        ? new TypeName(type.name().replace("Array", "Vector"), Family.STATIC_VECTOR, all)
        : new TypeName(type.name().replace("Array", "Matrix"), Family.STATIC_MATRIX, all);
  }

  /** The shape that a static array type fixes, if it gives all of its sizes. */
  public static @Nullable Shape shape(Algebra algebra, TypeName type) {
    int count = type.dimensions();
    if (count == 0 || type.parameters().size() < count) {
      return null;
    }
    List<Value> sizes = type.parameters().subList(0, count);
    return sizes.stream().allMatch(Matrix.class::isInstance)
        ? Conversions.shape(algebra, sizes)
        : null;
  }

  /** What assigning to a typed name, or returning from a typed function, does to a value. */
  public static Value convert(Algebra algebra, TypeName type, Value value) {
    DType dtype = type.dtype(algebra.floatType());
    boolean fits =
        type.family() == Family.INTEGER && value instanceof Matrix m && !m.dtype().isFloat();
    return dtype != null && !fits && value instanceof Matrix matrix
        ? Conversions.convert(algebra, matrix, dtype)
        : value;
  }

  /** {@code convert(T, x)}, where the program has no method for it. */
  static Value converted(TypeName type, Value value, Invocation call) {
    Algebra algebra = call.algebra();
    Value result = value;
    Aliasing.Sort sort = ArraySorts.of(type);
    if (sort == Aliasing.Sort.STATIC && !value.isList()) {
      result = call.call(type, value);
    } else if (type.definition() != null && !new TypeMatch(algebra, false).accepts(type, value)) {
      // A vector converts to a FieldVector, by the constructor from its entries.
      if (new TypeMatch(algebra, false)
          .isWithin(type, TypeName.of("FieldVector", Family.STATIC_VECTOR))) {
        result = call.caller().call(type, value.items(algebra), Map.of());
      }
    } else if (value instanceof Items tuple
        && Records.isRecordType(type)
        && type.definition() == null
        && tuple.isTuple()
        && (tuple.names().isEmpty() || tuple.names().equals(Records.names(algebra, type)))
        && tuple.values().size() == Records.names(algebra, type).size()) {
      Iterator<TypeName> types = Records.partTypes(type, tuple.values().size()).iterator();
      result =
          Items.named(
              tuple.values().stream()
                  .map(item -> call.call("convert", types.next(), item))
                  .toList(),
              Records.names(algebra, type));
    } else if (value instanceof Items tuple
        && tuple.isTuple()
        && type.family().isWithin(Family.TUPLE)) {
      List<Value> types =
          type.family() == Family.TUPLE
              ? type.parameters()
              : type.parameters().size() == 2
                  ? Collections.nCopies(tuple.values().size(), type.parameters().get(1))
                  : List.of();
      if (types.size() == tuple.values().size()) {
        result =
            Items.tuple(
                IntStream.range(0, types.size())
                    .mapToObj(i -> call.call("convert", types.get(i), tuple.values().get(i)))
                    .toList());
      }
    } else {
      result = convert(algebra, type, value);
      if (sort != Aliasing.Sort.UNKNOWN && !value.isList()) {
        result = inSort(result, sort);
      }
    }
    if (!new TypeMatch(algebra, true).accepts(type, result)) {
      throw algebra.error("cannot convert " + value.describe() + " to " + type.describe());
    }
    return result;
  }

  /** Julia keeps an array that has the very type, and copies any other. */
  private static Value inSort(Value array, Aliasing.Sort sort) {
    Aliasing aliasing = array.aliasing();
    if (aliasing.sort() == sort) {
      return array;
    }
    return aliasing.sort() == Aliasing.Sort.UNKNOWN && aliasing.wrapper() == Structure.DENSE
        ? array.shared(aliasing.perhapsCopied())
        : ArraySorts.made(array, sort);
  }

  /** {@code T(arguments)} */
  public static Value construct(TypeName type, Invocation call) {
    Algebra algebra = call.algebra();
    if (type.family() == Family.SCALING && call.count() == 1) {
      return new Scaling(call.scalars()[0]);
    } else if (type.family() == Family.VAL && call.count() + type.parameters().size() == 1) {
      return new Val(call.count() == 1 ? call.get(0) : type.parameters().get(0));
    } else if (!call.keywords().isEmpty() || call.count() == 0) {
      throw algebra.error(type.name() + " takes one or more arguments, and no keywords");
    } else if (type.family() == Family.NAMED_TUPLE
        && Records.isRecordType(type)
        && call.count() == 1) {
      return converted(type, call.get(0), call);
    } else if (type.family().isWithin(Family.TUPLE) && call.count() == 1) {
      return Items.tuple(call.items(0));
    } else if (type.family().isWithin(Family.REAL) && call.count() == 1) {
      return convert(algebra, type, call.scalars()[0].entry(0));
    } else if (!type.family().isWithin(Family.ARRAY)) {
      throw algebra.error(type.name() + "(…) is not supported with these arguments");
    }
    Value array = array(type, call);
    return ArraySorts.made(
        array instanceof Matrix matrix ? convert(algebra, type, matrix.newArray()) : array,
        ArraySorts.of(type));
  }

  private static Value array(TypeName type, Invocation call) {
    Algebra algebra = call.algebra();
    Shape declared = shape(algebra, type);
    Value first = call.get(0);
    if (first instanceof Scaling || first == Value.Singleton.UNDEF) {
      if (declared == null && call.count() == 1) {
        throw algebra.error(type.name() + " needs sizes here, as in Matrix(I, 3, 3)");
      }
      Shape shape = declared != null ? declared : Conversions.shape(algebra, call.from(1));
      if (first instanceof Scaling scaling) {
        return algebra.diagonal(shape, scaling.factor());
      }
      TypeName element = type.element();
      if (element != null && element.family().isWithin(Family.REAL)) {
        return algebra.zeros(DType.BOOL, shape);
      }
      algebra.steps().take(shape.size());
      Value unset =
          new Value.Conflict(
              algebra.error("an item of this array is read before it is assigned").diagnostics());
      return Items.of(Items.Kind.LIST, Collections.nCopies(shape.size(), unset), shape);
    } else if (call.count() > 1 && type.dimensions() == 0) {
      throw algebra.error(type.name() + " takes one array, or I or undef with sizes");
    }
    Value entries =
        Conversions.collected(algebra, call.count() > 1 ? Items.tuple(call.arguments()) : first);
    if (entries instanceof Items && declared == null) {
      return entries;
    }
    Matrix matrix = Conversions.matrix(algebra, entries, type.name());
    Shape shape = declared != null ? declared : implied(algebra, type, matrix.shape());
    if (shape.size() != matrix.size()
        || (matrix.shape().cols() > 1 && shape.cols() > 1 && !shape.equals(matrix.shape()))) {
      throw algebra.error("cannot make " + Matrix.describe(shape) + " from " + matrix.describe());
    }
    return algebra.reshape(matrix, shape);
  }

  /** The shape that entries take when the type does not fix all of it. */
  private static Shape implied(Algebra algebra, TypeName type, Shape given) {
    if (type.family() == Family.STATIC_MATRIX && type.parameters().size() == 1) {
      int rows = Conversions.shape(algebra, type.parameters()).rows();
      return new Shape(rows, given.size() / Math.max(1, rows));
    }
    return type.family().isWithin(Family.VECTOR) ? new Shape(given.size(), 1) : given;
  }
}
