package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.print.MatexprPrinter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tests values against annotations, and learns what the names after {@code where} stand for. */
public final class TypeMatch {
  private final Algebra algebra;
  private final boolean loose;
  private final Map<String, Value> variables = new HashMap<>();
  private boolean isConsistent = true;
  private final Set<String> guesses = new HashSet<>();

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

  /** Whether each variable has met one type only, as Julia wants of {@code f(a::T, b::T)}. */
  public boolean isConsistent() {
    return isConsistent;
  }

  /** The static or plain array types that were granted to arrays whose sort is not known. */
  public Set<String> guesses() {
    return guesses;
  }

  public boolean accepts(TypeName type, Value value) {
    algebra.steps().take(1);
    if (value instanceof Struct struct && type.family() != Family.VARIABLE) {
      return isWithin(struct.type(), type);
    }
    return switch (type.family()) {
      case ANY -> true;
      case VARIABLE -> acceptsVariable(type, value);
      case UNION ->
          type.parameters().stream().anyMatch(one -> accepts(JuliaTypes.of(algebra, one), value));
      case NOTHING -> value == Value.Singleton.NOTHING;
      case FUNCTION -> value instanceof Value.Callable;
      case NAMED_TUPLE ->
          value instanceof Items tuple && !tuple.names().isEmpty() && acceptsFields(type, tuple);
      case TUPLE, UNIFORM_TUPLE ->
          value instanceof Items tuple && tuple.isTuple() && acceptsTuple(type, tuple);
      case SYMBOL, STRING, SCALING, RANGE, VAL, TYPE -> isWithin(TypeName.ofValue(value), type);
      case STRUCT, NEW -> false;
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
    learn(type, TypeName.ofValue(value));
    return type.parameters().stream()
        .allMatch(bound -> accepts(JuliaTypes.of(algebra, bound), value));
  }

  private void learn(TypeName variable, Value meaning) {
    if (!variable.name().equals(TypeName.UNNAMED)) {
      Value known = variables.computeIfAbsent(variable.name(), name -> meaning);
      isConsistent &= TypeName.same(sizeless(known), sizeless(meaning));
    }
  }

  /** Plain arrays of different sizes have one type. */
  private static Value sizeless(Value value) {
    return value instanceof TypeName type && type.family() == Family.TYPE_OF_ARRAY
        ? type.with(List.of(Matrix.bool(isColumn(type)), type.parameters().get(2)))
        : value instanceof TypeName ? value.mapParts(TypeMatch::sizeless) : value;
  }

  private static boolean isColumn(TypeName ofArray) {
    return TypeName.same(ofArray.parameters().get(1), Matrix.integer(1));
  }

  /**
   * Julia's {@code <:}, but a loose match lets a parameter lie within the one that is asked for.
   */
  public boolean isWithin(TypeName type, TypeName wanted) {
    algebra.steps().take(1);
    if (type.family() == Family.UNION) {
      return type.parameters().stream()
          .allMatch(one -> isWithin(JuliaTypes.of(algebra, one), wanted));
    } else if (wanted.family() == Family.VARIABLE) {
      learn(wanted, type);
      return wanted.parameters().stream()
          .allMatch(bound -> isWithin(type, JuliaTypes.of(algebra, bound)));
    } else if (type.family() == Family.VARIABLE) {
      return isWithin(type.bound(), wanted);
    } else if (wanted.family() == Family.UNION) {
      return wanted.parameters().stream()
          .anyMatch(one -> isWithin(type, JuliaTypes.of(algebra, one)));
    } else if (wanted.family() == Family.ANY) {
      return true;
    } else if (!Objects.equals(type.definition(), wanted.definition())) {
      return type.definition() != null && isWithin(type.supertype(), wanted);
    } else if (wanted.family().isWithin(Family.ARRAY)) {
      return isArrayWithin(type, wanted);
    } else if (wanted.family() == Family.UNIFORM_TUPLE && type.family() == Family.TUPLE) {
      List<Value> asked = wanted.parameters();
      return asked.isEmpty()
          || (fits(Matrix.integer(type.parameters().size()), asked.get(0))
              && (asked.size() == 1
                  || type.parameters().stream().allMatch(item -> fits(item, asked.get(1)))));
    } else if (wanted.family() == Family.TYPE
        && type.family() == Family.TYPE
        && !wanted.parameters().isEmpty()
        && !type.parameters().isEmpty()
        && wanted.parameters().get(0) instanceof TypeName exact
        && exact.family() != Family.VARIABLE
        && !(type.parameters().get(0) instanceof TypeName given && isSpeltAs(given, exact))) {
      return false;
    }
    return type.family().isWithin(wanted.family())
        && !(type.name().equals("Number") && wanted.name().equals("Real"))
        && allFit(type.parameters(), wanted.parameters())
        && (loose
            || type.definition() == null
            || areSpeltAs(type.parameters(), wanted.parameters()));
  }

  /** A {@code Box{Float64}} is no {@code Box{Real}}. */
  private static boolean areSpeltAs(List<Value> parameters, List<Value> wanted) {
    return IntStream.range(0, Math.min(parameters.size(), wanted.size()))
        .allMatch(
            i ->
                !(parameters.get(i) instanceof TypeName type
                        && wanted.get(i) instanceof TypeName other)
                    || other.family() == Family.VARIABLE
                    || other.family().isWithin(Family.TUPLE)
                    || isSpeltAs(type, other));
  }

  /** Whether one type can be the very other, and not just lie within it. */
  private static boolean isSpeltAs(TypeName type, TypeName other) {
    return type.family() == Family.TYPE_OF_ARRAY
        || (type.name().equals(other.name())
            && type.parameters().size() == other.parameters().size());
  }

  private boolean isArrayWithin(TypeName type, TypeName wanted) {
    Family family =
        type.family() == Family.TYPE_OF_ARRAY
                && isColumn(type)
                && wanted.family().isWithin(Family.VECTOR)
            ? Family.STATIC_VECTOR
            : type.family();
    Family asked = wanted.family() == Family.TYPE_OF_ARRAY ? Family.STATIC_MATRIX : wanted.family();
    TypeName element = wanted.element();
    int sizes = Math.min(wanted.dimensions(), wanted.parameters().size());
    return family.isWithin(asked)
        && (loose
            || type.family() != Family.TYPE_OF_ARRAY
            || wanted.family() == Family.TYPE_OF_ARRAY
            || !isColumn(type)
            || !asked.isWithin(Family.MATRIX))
        && (loose || isNamedWithin(type, wanted))
        && allFit(type.parameters(), wanted.parameters().subList(0, sizes))
        && (element == null
            || isWithin(Objects.requireNonNullElse(type.element(), TypeName.ANY), element));
  }

  /** A parameter that is left out is free, so only a variable takes it. */
  private boolean allFit(List<Value> parameters, List<Value> wanted) {
    return IntStream.range(0, wanted.size())
        .allMatch(
            i ->
                i < parameters.size()
                    ? fits(parameters.get(i), wanted.get(i))
                    : wanted.get(i) instanceof TypeName free
                        && free.family() == Family.VARIABLE
                        && (loose || free.bound().family() == Family.ANY));
  }

  private boolean fits(Value parameter, Value wanted) {
    if (wanted instanceof TypeName asked && parameter instanceof TypeName type) {
      return isWithin(type, asked);
    } else if (wanted instanceof TypeName variable && variable.family() == Family.VARIABLE) {
      return TypeName.same(
          variables.computeIfAbsent(variable.name(), name -> parameter), parameter);
    }
    return TypeName.same(parameter, wanted);
  }

  private boolean acceptsNumber(Family family, Matrix x) {
    boolean standsForInteger = loose && x.dtype().isFloat() && algebra.known(x) == null;
    return TypeName.of(x.dtype()).family().isWithin(family)
        || (standsForInteger && Family.INT.isWithin(family));
  }

  private boolean acceptsFields(TypeName type, Items tuple) {
    List<Value> parameters = type.parameters();
    return parameters.isEmpty()
        || (Records.names(algebra, type).equals(tuple.names())
            && (parameters.size() == 1
                || accepts(
                    JuliaTypes.of(algebra, parameters.get(1)), Items.tuple(tuple.values()))));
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
    if (!isArray || (!loose && value instanceof Matrix array && !hasSort(type, array.aliasing()))) {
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
    if (!loose
        && value instanceof Matrix
        && element.name().matches("Any|Real|Number|Integer|AbstractFloat")) {
      return false;
    }
    Value first = Subscripts.read(algebra, value, List.of(Matrix.integer(1)));
    return accepts(element, first);
  }

  private boolean hasSort(TypeName type, Aliasing array) {
    boolean isWrapped = array.wrapper() != Structure.DENSE;
    if (isWrapper(type)) {
      return isWrapped
          && MatexprPrinter.constructor(array.wrapper())
              .equals(type.name().replace("Hermitian", "Symmetric"));
    }
    Aliasing.Sort wanted = ArraySorts.of(type);
    boolean isEitherStatic = type.name().startsWith("Static");
    if (wanted == Aliasing.Sort.UNKNOWN && !isEitherStatic) {
      return !type.name().equals("FieldVector");
    } else if (!isWrapped && array.sort() == Aliasing.Sort.UNKNOWN) {
      guesses.add(type.name());
      return true;
    }
    return !isWrapped
        && (isEitherStatic ? ArraySorts.isStatic(array.sort()) : wanted == array.sort());
  }

  private static boolean isWrapper(TypeName type) {
    return type.name().matches(JuliaTypes.WRAPPERS);
  }

  /** Whether the name of an array type says more than another's does, sizes and entries apart. */
  private static boolean isNamedWithin(TypeName type, TypeName wanted) {
    if (isWrapper(wanted) || wanted.name().equals("FieldVector")) {
      return type.name().equals(wanted.name());
    } else if (wanted.name().startsWith("Static")) {
      return type.dimensions() > 0
          || ArraySorts.isStatic(ArraySorts.of(type))
          || type.name().startsWith("Static");
    }
    return ArraySorts.of(wanted) == Aliasing.Sort.UNKNOWN
        || type.family() == Family.TYPE_OF_ARRAY
        || ArraySorts.of(wanted) == ArraySorts.of(type);
  }

  private boolean acceptsSize(Value parameter, int size) {
    Value wanted = parameter;
    if (parameter instanceof TypeName variable && variable.family() == Family.VARIABLE) {
      wanted = variables.computeIfAbsent(variable.name(), name -> Matrix.integer(size));
    }
    return Conversions.integer(algebra, wanted, "a size") == size;
  }
}
