package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Pairs;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.StructType;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.scalar.DType;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The functions that ask about types, convert between them, and take structs and named tuples
 * apart.
 */
final class TypeRows {
  private TypeRows() {}

  static List<Builtin> rows() {
    return List.of(
        Builtin.of(
            "isa(x, T)", "Whether `x` has the type `T`. Also written `x isa T`.", TypeRows::isA),
        Builtin.of(
            "<:([S,] T)",
            "Whether `S` lies within `T`. In braces, `<:T` is any such type.",
            TypeRows::within),
        Builtin.of(
            "convert(T, x)",
            "`x` as a value of the type `T`. Assignment to a typed field calls it.",
            call -> JuliaTypes.converted(type(call, 0), call.get(1), call)),
        Builtin.of(
            "oftype(x, y)",
            "`y` in the type of `x`.",
            call -> call.call("convert", call.call("typeof", call.get(0)), call.get(1))),
        Builtin.of(
            "promote_type(T, more...)",
            "The narrowest of `Bool`, `Int` and `Float64` that holds them all.",
            call ->
                TypeName.of(
                    IntStream.range(0, call.count())
                        .mapToObj(i -> dtype(call, i))
                        .max(Comparator.naturalOrder())
                        .orElseThrow())),
        Builtin.of(
            "promote(x, more...)",
            "A tuple of the numbers, all in their widest type.",
            TypeRows::promote),
        Builtin.of(
            "typemin(T)",
            "The least value of a type, or of a number's: `-Inf` for floats.",
            call -> extreme(call, false)),
        Builtin.of(
            "typemax(T)",
            "The greatest value of a type, or of a number's: `Inf` for floats.",
            call -> extreme(call, true)),
        limit(
            "floatmin([T])",
            "The least positive normal float.",
            Float.MIN_NORMAL,
            Double.MIN_NORMAL),
        limit("floatmax([T])", "The greatest finite float.", Float.MAX_VALUE, Double.MAX_VALUE),
        Builtin.of("getfield(x, name)", "A field, by its symbol or its position.", TypeRows::field),
        Builtin.of(
            "getproperty(x, name)",
            "`x.name`. A method for a struct gives it other properties.",
            TypeRows::field),
        Builtin.of(
            "fieldnames(T)",
            "The fields of a struct type, as a tuple of symbols.",
            call -> {
              StructType struct = type(call, 0).definition();
              if (struct == null) {
                throw call.algebra().error("fieldnames needs a struct type");
              }
              return symbols(struct.fields());
            }),
        Builtin.of(
            "merge(named, more...)",
            "One named tuple with the fields of all. The last value of a name counts.",
            call -> {
              Map<String, Value> all = new LinkedHashMap<>();
              call.arguments().forEach(tuple -> all.putAll(Pairs.entries(call.algebra(), tuple)));
              return Pairs.tupleOf(all);
            }),
        Builtin.of(
            "keys(named)",
            "The names of a named tuple, as a tuple of symbols.",
            call -> symbols(entries(call).keySet())),
        Builtin.of(
            "values(xs)",
            "A named tuple's values as a plain tuple, or the keywords of `kwargs...` as a named tuple.",
            call ->
                call.get(0) instanceof Pairs pairs
                    ? pairs.named()
                    : call.get(0).isTuple() ? Items.tuple(call.items(0)) : call.get(0)),
        Builtin.of(
            "pairs(named)",
            "The names of a named tuple, each with its value.",
            call -> new Pairs(Pairs.tupleOf(entries(call)))),
        Builtin.of(
            "haskey(named, name)",
            "Whether a named tuple has a field.",
            call -> Matrix.bool(entries(call).containsKey(symbol(call, 1)))),
        Builtin.of(
            "hasproperty(x, name)",
            "Whether a struct or a named tuple has a field.",
            call ->
                call.call(
                    "haskey",
                    call.get(0) instanceof Struct struct ? struct.fields() : call.get(0),
                    call.get(1))),
        Builtin.of(
            "get(named, name, default)",
            "A field of a named tuple, or the default if it has none of that name.",
            call -> entries(call).getOrDefault(symbol(call, 1), call.get(2))));
  }

  private static TypeName type(Invocation call, int index) {
    return JuliaTypes.of(call.algebra(), call.get(index));
  }

  private static Value isA(Invocation call) {
    TypeMatch match = new TypeMatch(call.algebra(), false);
    boolean holds = match.accepts(type(call, 1), call.get(0));
    if (holds && !match.guesses().isEmpty()) {
      throw call.algebra()
          .error(
              "whether this array is static is not known",
              "convert it first, as in SVector{3}(v) or Vector(v)");
    }
    return Matrix.bool(holds);
  }

  private static Value within(Invocation call) {
    return call.count() == 1
        ? new TypeName(TypeName.UNNAMED, Family.VARIABLE, List.of(type(call, 0)))
        : Matrix.bool(new TypeMatch(call.algebra(), false).isWithin(type(call, 0), type(call, 1)));
  }

  private static DType dtype(Invocation call, int index) {
    TypeName type =
        call.get(index) instanceof TypeName given ? given : TypeName.ofValue(call.get(index));
    DType dtype = type.dtype(call.algebra().floatType());
    if (dtype == null || !type.family().isWithin(Family.REAL)) {
      throw call.algebra()
          .error(call.name() + " takes Float64, Int or Bool, but this is " + type.describe());
    }
    return dtype;
  }

  private static Value promote(Invocation call) {
    List<Matrix> numbers = List.of(call.scalars());
    DType widest = call.algebra().common(numbers);
    return Items.tuple(numbers.stream().map(x -> call.algebra().cast(x, widest)).toList());
  }

  private static Value extreme(Invocation call, boolean greatest) {
    DType dtype = dtype(call, 0);
    if (dtype.isFloat()) {
      return call.algebra().real(greatest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    }
    return dtype == DType.BOOL
        ? Matrix.bool(greatest)
        : Matrix.integer(greatest ? Long.MAX_VALUE : Long.MIN_VALUE);
  }

  private static Builtin limit(String signature, String documentation, float single, double wide) {
    return Builtin.of(
        signature,
        documentation,
        call -> call.algebra().real(call.algebra().floatType() == DType.F32 ? single : wide));
  }

  private static Value field(Invocation call) {
    Value holder = call.get(0) instanceof Struct struct ? struct.fields() : call.get(0);
    if (!holder.isTuple()) {
      throw call.algebra().error(holder.describe() + " has no fields");
    } else if (call.get(0) instanceof Struct struct && call.get(1) instanceof Value.Word name) {
      return struct.fields().values().get(struct.indexOf(call.algebra(), name.text()));
    }
    return Subscripts.read(call.algebra(), holder, call.from(1));
  }

  private static Map<String, Value> entries(Invocation call) {
    return Pairs.entries(call.algebra(), call.get(0));
  }

  static String symbol(Invocation call, int index) {
    if (call.get(index) instanceof Value.Word word && word.isSymbol()) {
      return word.text();
    }
    throw call.algebra()
        .error(
            call.name()
                + " needs a symbol, as in :mass, but this is "
                + call.get(index).describe());
  }

  private static Value symbols(Collection<String> names) {
    return Items.tuple(names.stream().map(name -> new Value.Word(name, true)).toList());
  }
}
