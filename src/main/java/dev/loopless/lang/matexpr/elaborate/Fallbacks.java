package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Shape;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What Julia does with a struct that has no method for a built-in: it turns to the methods that the
 * struct has.
 */
final class Fallbacks {
  /** The built-ins that give a FieldVector for a FieldVector. */
  private static final Set<String> KEEP_TYPE =
      Set.of("+", "-", "*", "/", "\\", "cross", "normalize", "zero", "map", "setindex");

  /** The built-ins that take a struct as it is, even if it is an array. */
  private static final Set<String> TAKE_WHOLE =
      Set.of(
          "getproperty",
          "getfield",
          "hasproperty",
          "setproperty!",
          "setfield!",
          "setindex!",
          "typeof",
          "isa",
          "convert",
          "===",
          "!==",
          "ifelse",
          "tuple",
          "Ref",
          "identity",
          "isnothing",
          "deepcopy",
          "fill",
          "push!");

  /** The built-ins that take any built-in type for a kind of number. */
  private static final Set<String> ON_NUMBER_TYPES =
      Set.of("zero", "one", "zeros", "ones", "similar", "eps", "float", "floatmin", "floatmax");

  private final Elaborator in;

  Fallbacks(Elaborator in) {
    this.in = in;
  }

  /**
   * The result of a built-in on the program's own types, or null if it is the built-in's to give.
   */
  @Nullable Value of(Builtin builtin, List<Value> arguments, Map<String, Value> keywords) {
    String name = Builtins.plainName(builtin);
    if (ON_NUMBER_TYPES.contains(name)
        && arguments.stream()
            .anyMatch(value -> value instanceof TypeName type && type.definition() != null)) {
      return onType(name, arguments);
    } else if (name.equals("==")
        && arguments.size() == 2
        && arguments.get(0) instanceof Items a
        && arguments.get(1) instanceof Items b) {
      return itemByItem(a, b);
    } else if (arguments.stream().noneMatch(Struct.class::isInstance)) {
      return null;
    } else if (arguments.size() > 2 && (name.equals("*") || name.equals("+"))) {
      return arguments.stream().reduce((a, b) -> call(name, a, b)).orElseThrow();
    } else if (arguments.size() == 2 && name.matches("[<>]=?")) {
      return ordered(name, arguments.get(0), arguments.get(1));
    } else if (KEEP_TYPE.contains(name) && arguments.stream().anyMatch(Fallbacks::isVector)) {
      return likeFirstVector(arguments, in.calls.apply(builtin, plain(arguments), keywords));
    } else if (!TAKE_WHOLE.contains(name) && arguments.stream().anyMatch(Fallbacks::isIndexed)) {
      return in.calls.apply(builtin, plain(arguments), keywords);
    }
    return null;
  }

  private Value onType(String name, List<Value> arguments) {
    if (arguments.get(0) instanceof TypeName type) {
      Shape shape = JuliaTypes.shape(in.algebra, type.builtInSupertype());
      if (arguments.size() > 1 && name.matches("zeros|ones")) {
        return call(
            "fill",
            call(name.equals("zeros") ? "zero" : "one", type),
            arguments.size() == 2
                ? arguments.get(1)
                : Items.tuple(arguments.subList(1, arguments.size())));
      } else if (shape != null && name.matches("zero|zeros|ones")) {
        return in.structs.construct(
            type,
            Collections.nCopies(shape.size(), in.algebra.real(name.equals("ones") ? 1 : 0)),
            Map.of());
      }
    }
    throw Dispatch.refusal(in.algebra, "no", name, arguments);
  }

  /** Collections are equal by the {@code ==} that the program has given to their items. */
  private @Nullable Value itemByItem(Items a, Items b) {
    if (in.session.addedMethods().of(Builtins.get("==")).isEmpty()
        || a.kind() != b.kind()
        || !(a.isList() || a.kind() == Items.Kind.TUPLE)
        || !a.shape().equals(b.shape())
        || !a.names().equals(b.names())) {
      return null;
    }
    return IntStream.range(0, a.values().size())
        .mapToObj(at -> call("==", a.values().get(at), b.values().get(at)))
        .reduce(Matrix.bool(true), (all, next) -> call("&", all, next));
  }

  private Value ordered(String operator, Value a, Value b) {
    return switch (operator) {
      case "<" -> call("isless", a, b);
      case "<=" -> call("|", call("<", a, b), call("==", a, b));
      default -> call(operator.replace('>', '<'), b, a);
    };
  }

  /**
   * A value whose items can be gone through: a struct's are those that its {@code iterate} or
   * {@code getindex} gives.
   */
  Value iterable(Value value) {
    if (!(value instanceof Struct struct)) {
      return value;
    }
    Value next = own("iterate", List.of(struct)).orElse(null);
    if (next == null) {
      return isIndexed(struct) ? entries(struct) : struct;
    }
    List<Value> items = new ArrayList<>();
    while (next != Value.Singleton.NOTHING) {
      items.add(call("getindex", next, Matrix.integer(1)));
      next = in.refreshed(call("iterate", struct, call("getindex", next, Matrix.integer(2))));
    }
    return Items.of(Items.Kind.GENERATOR, items, in.algebra.shape(items.size(), 1));
  }

  private Optional<Value> own(String builtin, List<Value> arguments) {
    return in.structs.callAdded(Builtins.get(builtin), arguments, Map.of()).map(in::refreshed);
  }

  private Value call(String builtin, Value... arguments) {
    return in.structs.call(builtin, arguments);
  }

  /** Whether a value is an array by its supertype, whose entries its own {@code getindex} gives. */
  private static boolean isIndexed(Value value) {
    return value instanceof Struct struct
        && !struct.isVector()
        && struct.type().builtInSupertype().family().isWithin(Family.ARRAY);
  }

  private Value entries(Struct array) {
    Shape shape = JuliaTypes.shape(in.algebra, array.type().builtInSupertype());
    Aliasing.Sort sort = shape == null ? Aliasing.Sort.PLAIN : Aliasing.Sort.STATIC;
    if (shape == null) {
      shape =
          Conversions.shape(
              in.algebra,
              List.of(own("size", List.of(array)).orElseThrow(() -> lacks(array, "size"))));
    }
    List<Value> entries = new ArrayList<>();
    for (int at = 0; at < shape.size(); at++) {
      List<Value> cartesian =
          List.of(array, Matrix.integer(shape.row(at) + 1), Matrix.integer(shape.col(at) + 1));
      entries.add(
          own("getindex", List.of(array, Matrix.integer(at + 1)))
              .or(() -> own("getindex", cartesian))
              .orElseThrow(() -> lacks(array, "getindex")));
    }
    return Conversions.collect(in.algebra, entries, shape)
        .shared(Aliasing.fresh(sort).protectedAs("a struct through a built-in"));
  }

  private DiagnosticException lacks(Struct array, String method) {
    return in.algebra.error(array.describe() + " is an array only with a method of Base." + method);
  }

  private static boolean isVector(Value value) {
    return value instanceof Struct struct && struct.isVector();
  }

  /** Values with each struct that is an array as its plain entries. */
  List<Value> plain(List<Value> values) {
    return values.stream()
        .map(
            value ->
                isVector(value)
                    ? Conversions.matrix(in.algebra, in.refreshed(value), "a FieldVector")
                    : isIndexed(value) ? entries((Struct) in.refreshed(value)) : value)
        .toList();
  }

  /**
   * A result in the type of the first vector among the operands, if that is a FieldVector of its
   * size.
   */
  Value likeFirstVector(List<Value> operands, Value result) {
    Value model =
        operands.stream()
            .filter(
                value ->
                    isVector(value)
                        || (value instanceof Matrix m && m.isArray() && m.shape().cols() == 1))
            .findFirst()
            .orElse(result);
    return model instanceof Struct struct
            && result instanceof Matrix vector
            && vector.shape().equals(struct.fields().shape())
            && (!struct.type().parameters().isEmpty()
                || vector.dtype()
                    == Conversions.matrix(in.algebra, struct, "a FieldVector").dtype())
        ? in.structs.construct(struct.definition().bare(), vector.items(in.algebra), Map.of())
        : result;
  }
}
