package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tests values against annotations, and learns what the names after {@code where} stand for. */
public final class TypeMatch {
  private final Algebra algebra;
  private final boolean loose;
  private final Map<String, Value> variables = new HashMap<>();

  /**
   * A loose match takes 1×1 for a scalar and n×1 for a vector, and a run-time float for an integer,
   * since C passes integers as floats. A strict one tells methods apart as Julia would.
   */
  public TypeMatch(Algebra algebra, boolean loose) {
    this.algebra = algebra;
    this.loose = loose;
  }

  /** What a type variable has been found to be. */
  public Optional<Value> variable(String name) {
    return Optional.ofNullable(variables.get(name));
  }

  public boolean accepts(TypeName type, Value value) {
    algebra.steps().take(1);
    return switch (type.family()) {
      case ANY -> true;
      case VARIABLE -> acceptsVariable(type, value);
      case UNION ->
          type.parameters().stream().anyMatch(one -> accepts(JuliaTypes.of(algebra, one), value));
      case NOTHING -> value == Value.Singleton.NOTHING;
      case FUNCTION -> value instanceof Value.Callable;
      case NAMED_TUPLE -> value instanceof Items tuple && !tuple.names().isEmpty();
      case TUPLE, UNIFORM_TUPLE ->
          value instanceof Items tuple && tuple.isTuple() && acceptsTuple(type, tuple);
      case CHOLESKY -> value instanceof Cholesky;
      case REAL, FLOAT, INTEGER, INT, BOOL ->
          value instanceof Matrix x
              && x.isScalar()
              && (loose || !x.isArray())
              && acceptsNumber(type.family(), x);
      case ARRAY, VECTOR, MATRIX, STATIC_VECTOR, STATIC_MATRIX, TYPE_OF_ARRAY ->
          acceptsArray(type, value);
    };
  }

  private boolean acceptsVariable(TypeName type, Value value) {
    if (value instanceof Matrix matrix) {
      variables.putIfAbsent(type.name(), TypeName.of(matrix));
    }
    return type.parameters().stream()
        .allMatch(bound -> accepts(JuliaTypes.of(algebra, bound), value));
  }

  private boolean acceptsNumber(Family family, Matrix x) {
    boolean standsForInteger = loose && x.dtype().isFloat() && algebra.known(x) == null;
    return TypeName.of(x.dtype()).family().isWithin(family)
        || (standsForInteger && Family.INT.isWithin(family));
  }

  private boolean acceptsTuple(TypeName type, Items tuple) {
    List<Value> parameters = type.parameters();
    List<Value> items = tuple.values();
    if (parameters.isEmpty()) {
      return true;
    } else if (type.family() == Family.UNIFORM_TUPLE) {
      return acceptsSize(parameters.get(0), items.size())
          && (parameters.size() == 1
              || items.stream()
                  .allMatch(item -> accepts(JuliaTypes.of(algebra, parameters.get(1)), item)));
    }
    return parameters.size() == items.size()
        && IntStream.range(0, items.size())
            .allMatch(i -> accepts(JuliaTypes.of(algebra, parameters.get(i)), items.get(i)));
  }

  private boolean acceptsArray(TypeName type, Value value) {
    boolean isArray =
        value instanceof Matrix matrix
            ? loose || matrix.isArray()
            : value instanceof Value.Range || value.isList();
    if (!isArray) {
      return false;
    }
    Shape shape = Conversions.shapeOf(algebra, value);
    if (type.family().isWithin(Family.VECTOR)
        ? shape.cols() != 1
        : type.family() != Family.ARRAY && !loose && shape.cols() == 1) {
      return false;
    }
    for (int i = 0; i < Math.min(type.dimensions(), type.parameters().size()); i++) {
      if (!acceptsSize(type.parameters().get(i), i == 0 ? shape.rows() : shape.cols())) {
        return false;
      }
    }
    TypeName element = type.element();
    if (element == null || shape.size() == 0) {
      return true;
    }
    Value first = Subscripts.read(algebra, value, List.of(Matrix.integer(1)));
    return accepts(element, first);
  }

  private boolean acceptsSize(Value parameter, int size) {
    Value wanted = parameter;
    if (parameter instanceof TypeName variable && variable.family() == Family.VARIABLE) {
      wanted = variables.computeIfAbsent(variable.name(), name -> Matrix.integer(size));
    }
    return Conversions.integer(algebra, wanted, "a size") == size;
  }
}
