package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.math.SuppliedSlopes;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import java.util.List;
import java.util.stream.Collectors;

/** The names that are not plain functions: derivatives, constants, errors and types. */
final class LanguageRows {
  private LanguageRows() {}

  /** These need their second argument's syntax, so the elaborator takes each direct call itself. */
  static List<Builtin> derivatives() {
    Builtin.Elaboration indirect =
        call -> {
          throw call.algebra()
              .error(call.name() + " must be called directly, as " + call.name() + "(f, x)");
        };
    return List.of(
        Builtin.of(
            "deriv(f, x)",
            "The derivative of the value `f` by the variable `x`: in the shape of `x` if `f` is a scalar, in the shape of `f` if `x` is, else the Jacobian.",
            indirect),
        Builtin.of(
            "jacobian(f, x)",
            "The `length(f)` × `length(x)` Jacobian, whatever the shapes.",
            indirect),
        Builtin.of(
            "implicit(residual, x)",
            "`x`, with the derivatives that keep the function `residual(x)` zero, to any order.",
            call ->
                SuppliedSlopes.implicit(
                    call.algebra(),
                    x ->
                        Conversions.matrix(call.algebra(), call.call(call.get(0), x), "a residual"),
                    call.matrix(1))),
        Builtin.of(
            "with_jacobian(y, x, J)",
            "`y`, which changes by `J` times the change of `x`, and in no other way.",
            call ->
                SuppliedSlopes.withJacobian(
                    call.algebra(),
                    call.matrix(0),
                    call.matrix(1),
                    Conversions.sized(
                        call.algebra(),
                        call.get(2),
                        call.algebra().shape(call.matrix(0).size(), call.matrix(1).size()),
                        call.name()))),
        Builtin.of(
            "ignore_derivatives(y)",
            "`y`, with no slope. If it is a function, what calling it gives.",
            LanguageRows::withoutSlopes));
  }

  private static Value withoutSlopes(Invocation call) {
    Value value = call.get(0) instanceof Value.Callable ? call.call(call.get(0)) : call.get(0);
    return withoutSlopes(call.algebra(), value);
  }

  private static Value withoutSlopes(Algebra algebra, Value value) {
    algebra.steps().take(1);
    if (value instanceof Matrix y) {
      return SuppliedSlopes.ignored(algebra, y).shared(y.aliasing().perhapsCopied());
    } else if (value instanceof Scaling scaling) {
      return new Scaling(SuppliedSlopes.ignored(algebra, scaling.factor()));
    }
    return value.mapParts(part -> withoutSlopes(algebra, part));
  }

  static List<Builtin> constants() {
    Builtin pi = number("pi", "The float nearest to π.", Math.PI);
    return List.of(
        pi,
        pi.alias("π"),
        Builtin.of(
            "ℯ",
            "The float nearest to Euler's number. `ℯ^x` is `exp(x)`.",
            call -> Matrix.scalar(call.algebra().floatType(), new Cell.Euler())),
        number("Inf", "Positive infinity.", Double.POSITIVE_INFINITY),
        number("NaN", "Not a number.", Double.NaN),
        Builtin.of(
            "I",
            "The identity, sized by what it meets. `I(n)` is n×n.",
            call -> new Scaling(Matrix.bool(true))),
        constant("nothing", "The value of a statement that has none.", Value.Singleton.NOTHING),
        constant(
            "undef",
            "As in `Matrix{Float64}(undef, m, n)`, whose entries start as zeros.",
            Value.Singleton.UNDEF),
        Builtin.of(
            "error(message...)",
            "Makes a kernel fail with a status. Refuses the program if no run-time condition guards it.",
            LanguageRows::error),
        Builtin.of("throw(exception)", "The same as `error`.", LanguageRows::error),
        exception("ArgumentError"),
        exception("AssertionError"),
        exception("BoundsError"),
        exception("DimensionMismatch"),
        Builtin.of(
            "DomainError(value[, message])",
            "The argument of `throw`.",
            call -> call.count() == 1 ? new Value.Word(call.name(), false) : thrown(call.onLast())),
        exception("ErrorException"));
  }

  private static Builtin number(String name, String documentation, double number) {
    return Builtin.of(name, documentation, call -> call.algebra().real(number));
  }

  private static Builtin constant(String name, String documentation, Value value) {
    return Builtin.of(name, documentation, call -> value);
  }

  private static Builtin exception(String name) {
    return Builtin.of(name + "(message...)", "The argument of `throw`.", LanguageRows::thrown);
  }

  private static Value thrown(Invocation call) {
    return new Value.Word(call.name() + (call.count() == 0 ? "" : ": " + words(call)), false);
  }

  private static String words(Invocation call) {
    return call.arguments().stream()
        .map(part -> part instanceof Value.Word word ? word.text() : "…")
        .collect(Collectors.joining());
  }

  private static Value error(Invocation call) {
    throw call.algebra().checks().isSurelyReached()
        ? call.algebra().error(call.name() + " is reached: " + words(call))
        : call.algebra().checks().raise(words(call));
  }

  static List<Builtin> types() {
    return List.of(
        type(
            "Float64",
            Family.FLOAT,
            "A float, of the size that `--float` picks. `Float64(x)` converts."),
        type(
            "Int",
            Family.INT,
            "A 64-bit integer, which wraps around. `Int(x)` converts a whole number, and fails on any other."),
        type("Int64", Family.INT, "The same as `Int`."),
        type("Bool", Family.BOOL, "`true` or `false`. A kernel's `flag::Bool` is a `bool` in C."),
        type("Real", Family.REAL, "Any scalar."),
        type("Number", Family.REAL, "Any scalar."),
        type("AbstractFloat", Family.FLOAT, "A float."),
        type("Integer", Family.INTEGER, "An integer or a Bool."),
        type("Vector", Family.VECTOR, "A column. `Vector(x)` copies."),
        type(
            "Matrix",
            Family.MATRIX,
            "A matrix. `Matrix(A)` copies, and `Matrix(I, m, n)` is the identity."),
        type("Array", Family.ARRAY, "A vector or a matrix."),
        type("AbstractVector", Family.VECTOR, "A column."),
        type("AbstractMatrix", Family.MATRIX, "A matrix."),
        type("AbstractArray", Family.ARRAY, "A vector or a matrix."),
        type("AbstractVecOrMat", Family.ARRAY, "A vector or a matrix."),
        type(
            "SVector",
            Family.STATIC_VECTOR,
            "`SVector{n}` declares a vector, and `SVector(a, b)` makes one."),
        type(
            "SMatrix",
            Family.STATIC_MATRIX,
            "`SMatrix{m,n}` declares a matrix, and makes one from entries by columns."),
        type("MVector", Family.STATIC_VECTOR, "The same as `SVector`."),
        type("MMatrix", Family.STATIC_MATRIX, "The same as `SMatrix`."),
        type(
            "SArray",
            Family.ARRAY,
            "`SArray{Tuple{n}}` is `SVector{n}`, and `SArray{Tuple{m,n}}` is `SMatrix{m,n}`."),
        type("MArray", Family.ARRAY, "The same as `SArray`."),
        type("StaticArray", Family.ARRAY, "The same as `SArray`."),
        type("StaticVector", Family.STATIC_VECTOR, "The same as `SVector`."),
        type("StaticMatrix", Family.STATIC_MATRIX, "The same as `SMatrix`."),
        type("SA", Family.ANY, "`SA[a b; c d]` is `[a b; c d]`."),
        type("SA_F64", Family.FLOAT, "`SA_F64[a, b]` is `Float64[a, b]`."),
        type("Tuple", Family.TUPLE, "A tuple. `Tuple(v)` makes one from a vector."),
        type("NTuple", Family.UNIFORM_TUPLE, "`NTuple{n,T}` is a tuple of `n` items of type `T`."),
        type("NamedTuple", Family.NAMED_TUPLE, "A named tuple."),
        type("Cholesky", Family.CHOLESKY, "The result of `cholesky`."),
        type("Function", Family.FUNCTION, "A function."),
        type("Nothing", Family.NOTHING, "The type of `nothing`."),
        type(
            "String",
            Family.STRING,
            "Text in quotes, which can be compared and can word an error."),
        type("AbstractString", Family.STRING, "The same as `String`."),
        type("UniformScaling", Family.SCALING, "A multiple of `I`, whose factor is its field `λ`."),
        type("AbstractRange", Family.RANGE, "A range of integers."),
        type("UnitRange", Family.RANGE, "The same as `AbstractRange`."),
        type("Symbol", Family.SYMBOL, "The type of `:name`."),
        type(
            "Type",
            Family.TYPE,
            "`::Type{T}` takes the type `T` itself, and `::Type{<:T}` any type within it."),
        type(
            "Val",
            Family.VAL,
            "`Val(n)` serves as the size `n`, as in `ntuple(f, Val(3))`, and `::Val{n}` takes it."),
        type(
            "FieldVector",
            Family.STATIC_VECTOR,
            "A struct within `FieldVector{n,T}` is also the vector of its fields."),
        type("Union", Family.UNION, "`Union{A,B}` is either."),
        type("Any", Family.ANY, "Any value."));
  }

  private static Builtin type(String name, Family family, String documentation) {
    return constant(name, documentation, TypeName.of(name.equals("Int") ? "Int64" : name, family));
  }
}
