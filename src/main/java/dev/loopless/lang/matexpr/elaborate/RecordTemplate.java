package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.builtin.TypeMatch;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.StructType;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.lang.matexpr.value.Val;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Makes a value of the type of a kernel's struct argument, with zeros of the shapes that C passes.
 */
record RecordTemplate(Algebra algebra, Span annotation) {
  /** A type that holds itself has no size. */
  private static final int MAX_DEPTH = 32;

  /** {@code path} is what messages call the value. */
  Value of(TypeName type, String path) {
    return of(type, path, 0);
  }

  private Value of(TypeName declared, String path, int depth) {
    algebra.at(annotation).steps().take(1);
    if (depth > MAX_DEPTH) {
      throw algebra.error("structs nest past the limit of " + MAX_DEPTH + " levels here");
    }
    TypeName type = declared.bound();
    List<Value> parameters = type.parameters();
    return switch (type.family()) {
      case ANY, REAL, FLOAT, INTEGER, INT, BOOL -> zeros(type, Shape.SCALAR);
      case STRUCT -> struct(type, path, depth);
      case NAMED_TUPLE -> {
        require(!parameters.isEmpty(), "the fields of " + path, "@NamedTuple{mass::Float64}");
        List<String> names = Records.names(algebra, type);
        yield Items.named(fields(type, names, path, depth), names);
      }
      case TUPLE, UNIFORM_TUPLE -> {
        boolean isUniform = type.family() == Family.UNIFORM_TUPLE;
        require(
            !parameters.isEmpty() && (!isUniform || parameters.get(0) instanceof Matrix),
            "the length of " + path,
            "NTuple{3,Float64}");
        int count =
            isUniform
                ? Conversions.shape(algebra, parameters.subList(0, 1)).rows()
                : parameters.size();
        yield Items.tuple(items(type, count, path, depth));
      }
      case ARRAY, VECTOR, MATRIX, STATIC_VECTOR, STATIC_MATRIX, TYPE_OF_ARRAY ->
          array(type, path, depth);
      case NOTHING -> Value.Singleton.NOTHING;
      case VAL -> {
        require(
            parameters.size() == 1 && !isOpen(parameters.get(0)), "the value of " + path, "Val{3}");
        yield new Val(parameters.get(0));
      }
      default -> throw algebra.error("C cannot pass " + path + ", which is a " + type.name());
    };
  }

  private Value array(TypeName type, String path, int depth) {
    Shape shape = JuliaTypes.shape(algebra, type);
    if (shape == null || shape.size() == 0) {
      throw needs("every size of " + path, "SVector{3} or SMatrix{3,3}");
    }
    Family element = type.element() == null ? Family.ANY : type.element().bound().family();
    return element == Family.ANY || element.isWithin(Family.REAL)
        ? zeros(type, shape)
        : Items.of(Items.Kind.LIST, items(type, shape.size(), path, depth), shape);
  }

  /** A parameter that is left open is taken to be the float type. */
  private Value struct(TypeName type, String path, int depth) {
    StructType definition = Objects.requireNonNull(type.definition());
    if (definition.isAbstract()) {
      throw algebra.error(
          "C cannot pass " + path + ", whose type " + type.name() + " is abstract",
          "name the struct that it is");
    }
    List<Value> fields = fields(type, definition.fields(), path, depth);
    List<Value> parameters = new ArrayList<>(type.parameters());
    parameters.addAll(
        definition.variables().subList(parameters.size(), definition.variables().size()));
    TypeMatch learned = new TypeMatch(algebra, true);
    List<TypeName> fieldTypes = definition.fieldTypes(definition.bare());
    for (int i = 0; i < fields.size(); i++) {
      learned.accepts(fieldTypes.get(i), fields.get(i));
    }
    for (int i = 0; i < parameters.size(); i++) {
      if (isOpen(parameters.get(i))) {
        parameters.set(
            i,
            learned.variable(definition.variables().get(i).name()).orElse(TypeName.of(DType.F64)));
      }
    }
    return Struct.of(type.with(parameters), fields);
  }

  private static boolean isOpen(Value parameter) {
    return parameter instanceof TypeName type && type.family() == Family.VARIABLE;
  }

  private List<Value> fields(TypeName type, List<String> names, String path, int depth) {
    List<TypeName> types = Records.partTypes(type, names.size());
    return IntStream.range(0, names.size())
        .mapToObj(i -> of(types.get(i), path + "." + names.get(i), depth + 1))
        .toList();
  }

  private List<Value> items(TypeName type, int count, String path, int depth) {
    List<TypeName> types = Records.partTypes(type, count);
    return IntStream.range(0, count)
        .mapToObj(i -> of(types.get(i), path + "[" + (i + 1) + "]", depth + 1))
        .toList();
  }

  private Matrix zeros(TypeName type, Shape shape) {
    DType dtype = Objects.requireNonNullElse(type.dtype(algebra.floatType()), algebra.floatType());
    return algebra.zeros(dtype, shape);
  }

  private void require(boolean isGiven, String what, String example) {
    if (!isGiven) {
      throw needs(what, example);
    }
  }

  private DiagnosticException needs(String what, String example) {
    return algebra.error("the C function needs " + what + ", as in " + example);
  }
}
