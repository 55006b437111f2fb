package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Views, and the functions that assign into an argument. None costs more than its result does. */
final class MutationRows {
  private static final List<Value> ALL = List.of(Value.Singleton.COLON);

  private MutationRows() {}

  static List<Builtin> rows() {
    Builtin transpose =
        Builtin.of(
            "transpose!(B, A)",
            "Sets `B` to `A'`.",
            call -> {
              requireApart(call, 1);
              return set(call, 0, call.call("transpose", call.get(1)));
            });
    return List.of(
        Builtin.of(
            "view(A, indices...)",
            "The entries `A[indices...]`, which stay those of `A`. Also written `@view A[…]`, or under `@views`.",
            call -> {
              Value part = Subscripts.view(call.algebra(), call.get(0), call.from(1));
              return part instanceof Matrix entry
                      && !entry.isArray()
                      && call.get(0) instanceof Matrix
                  ? entry.shared(call.get(0).aliasing().protectedAs("a view of one entry"))
                  : part;
            }),
        Builtin.of(
            "setindex!(A, x, indices...)",
            "`A[indices...] = x`. A method for a struct lets it be assigned into.",
            MutationRows::setIndex),
        Builtin.of(
            "setproperty!(x, name, value)",
            "`x.name = value`, which converts to the field's type.",
            call -> setField(call, true)),
        Builtin.of(
            "setfield!(x, name, value)",
            "Sets a field of a mutable struct.",
            call -> setField(call, false)),
        Builtin.of(
            "fill!(A, x)",
            "Sets every entry to `x`.",
            call -> set(call, 0, call.call("fill", call.get(1), call.call("size", call.get(0))))),
        Builtin.of(
            "copy!(B, A)",
            "Sets `B` to `A`, which has its shape.",
            call -> set(call, 0, call.get(1))),
        Builtin.of(
            "copyto!(B, [i,] A[, j, n])",
            "Sets the first entries of `B` to those of `A`, or `n` from `i` on to those from `j` on.",
            MutationRows::copyTo),
        Builtin.of(
            "mul!(C, A, B[, a, b])",
            "Sets `C` to `A * B`, or to `A * B * a + C * b`. `C` must not overlap `A` or `B`.",
            MutationRows::multiply),
        Builtin.of(
            "lmul!(a, B)",
            "Sets `B` to `a * B`.",
            call -> set(call, 1, call.call("*", call.get(0), call.get(1)))),
        Builtin.of(
            "rmul!(A, b)",
            "Sets `A` to `A * b`.",
            call -> set(call, 0, call.call("*", call.get(0), call.get(1)))),
        Builtin.of(
            "ldiv!([X,] A, B)",
            "Sets `X`, or else `B`, to `A \\ B`.",
            call ->
                set(
                    call,
                    call.count() == 2 ? 1 : 0,
                    call.call("\\", call.get(call.count() - 2), call.get(call.count() - 1)))),
        Builtin.of(
            "rdiv!(A, B)",
            "Sets `A` to `A / B`.",
            call -> set(call, 0, call.call("/", call.get(0), call.get(1)))),
        Builtin.of(
            "axpy!(a, x, y)",
            "Sets `y` to `a * x + y`.",
            call ->
                set(
                    call,
                    2,
                    call.call("+", call.call("*", call.get(0), call.get(1)), call.get(2)))),
        Builtin.of(
            "axpby!(a, x, b, y)",
            "Sets `y` to `a * x + b * y`.",
            call ->
                set(
                    call,
                    3,
                    plusOld(
                        call, call.call("*", call.get(0), call.get(1)), call.get(2), call.get(3)))),
        transpose,
        transpose.alias("adjoint!"),
        Builtin.of(
            "map!(f, B, A, more...)",
            "Sets `B` to `map(f, A, more...)`, one entry at a time.",
            MutationRows::map),
        Builtin.of(
            "push!(v, items...)",
            "Lengthens a vector or a list. The length must not depend on a run-time choice.",
            call -> grow(call, call.from(1))),
        Builtin.of(
            "append!(v, xs)",
            "Lengthens a vector or a list by the items of another.",
            call -> grow(call, call.items(1))),
        inPlace("normalize!(x[, p])"),
        inPlace("reverse!(xs)"),
        inPlace("sort!(xs; by, rev)"),
        inPlace("tril!(A[, k])"),
        inPlace("triu!(A[, k])"),
        Builtin.of(
            "clamp!(A, low, high)",
            "Sets `A` to `clamp.(A, low, high)`.",
            call -> set(call, 0, Broadcasting.apply(Builtins.get("clamp"), call))));
  }

  private static Value grow(Invocation call, List<Value> more) {
    List<Value> items = new ArrayList<>(call.items(0));
    boolean holdsFloats = call.get(0) instanceof Matrix old && old.dtype().isFloat();
    more.forEach(
        item ->
            items.add(
                holdsFloats && item instanceof Matrix m && !m.isArray()
                    ? call.algebra().floats(m)
                    : item));
    call.algebra().steps().take(items.size());
    if (!more.isEmpty()) {
      call.caller()
          .resize(
              call.get(0),
              Conversions.collect(call.algebra(), items, call.algebra().shape(items.size(), 1)));
    }
    return call.get(0);
  }

  private static Builtin inPlace(String signature) {
    String plain = signature.substring(0, signature.indexOf('!'));
    return Builtin.of(
        signature,
        "Sets the first argument to what `" + plain + "` gives.",
        call ->
            set(
                call,
                0,
                call.caller().call(Builtins.get(plain), call.arguments(), call.keywords())));
  }

  /** Replaces all the entries of an argument, and returns it. */
  private static Value set(Invocation call, int index, Value entries) {
    Value target = call.get(index);
    Shape shape = Conversions.shapeOf(call.algebra(), target);
    Value source =
        entries instanceof Scaling
            ? Conversions.sized(call.algebra(), entries, shape, call.name())
            : entries;
    if (!shape.equals(Conversions.shapeOf(call.algebra(), source))) {
      throw call.algebra()
          .error(call.name() + " cannot put " + source.describe() + " into " + target.describe());
    } else if (target instanceof Matrix matrix) {
      int[] free =
          IntStream.range(0, shape.size())
              .filter(at -> !isZeroInBoth(matrix, source, at))
              .toArray();
      Matrix all = Conversions.matrix(call.algebra(), source, call.name());
      Shape column = new Shape(free.length, 1);
      call.caller()
          .assign(
              target,
              free.length == shape.size()
                  ? ALL
                  : List.of(
                      call.algebra()
                          .table(column, DType.I64, at -> new Cell.Constant(free[at] + 1))
                          .newArray()),
              call.algebra().pick(column, all, at -> free[at]));
    } else {
      List<Value> items = source.items(call.algebra());
      IntStream.range(0, items.size())
          .forEach(at -> call.call("setindex!", target, items.get(at), Matrix.integer(at + 1)));
    }
    return target;
  }

  /** A wrapper such as {@code Diagonal} takes a zero where it has one. */
  private static boolean isZeroInBoth(Matrix target, Value source, int at) {
    return target.aliasing().wrapper().isZero(target.shape().row(at), target.shape().col(at))
        && source instanceof Matrix matrix
        && !Algebra.pattern(matrix.entry(at)).has(0);
  }

  private static Value setIndex(Invocation call) {
    if (call.get(0) instanceof Struct struct && struct.isVector() && call.count() == 3) {
      Value names = call.call("fieldnames", struct.type());
      return call.call(
          "setproperty!",
          struct,
          Subscripts.read(call.algebra(), names, call.from(2)),
          call.get(1));
    } else if (call.get(0) instanceof Struct struct) {
      throw call.algebra().error("cannot assign into " + struct.describe() + " by an index");
    }
    call.caller().assign(call.get(0), call.from(2), call.get(1));
    return call.get(0);
  }

  private static Value setField(Invocation call, boolean converts) {
    if (!(call.get(0) instanceof Struct struct)) {
      throw call.get(0).isTuple()
          ? call.algebra()
              .error(
                  "a field cannot be assigned, because tuples are immutable",
                  "make a new named tuple")
          : call.algebra().error("a field of " + call.get(0).describe() + " cannot be assigned");
    }
    TypeName type =
        struct
            .definition()
            .fieldTypes(struct.type())
            .get(struct.indexOf(call.algebra(), TypeRows.symbol(call, 1)));
    if (!converts && !new TypeMatch(call.algebra(), true).accepts(type, call.get(2))) {
      throw call.algebra()
          .error(
              "this field takes " + type.describe() + ", but is given " + call.get(2).describe());
    }
    Value value = converts ? call.call("convert", type, call.get(2)) : call.get(2);
    call.caller().assign(struct, List.of(call.get(1)), value);
    return value;
  }

  private static Value copyTo(Invocation call) {
    Algebra algebra = call.algebra();
    if (call.count() == 2 && call.get(1) instanceof Scaling) {
      return set(call, 0, call.get(1));
    } else if (call.count() == 4) {
      throw algebra.error("copyto! takes 2, 3 or 5 arguments");
    }
    List<Value> items = call.items(call.count() == 2 ? 1 : 2);
    Value source = Conversions.collect(algebra, items, algebra.shape(items.size(), 1));
    long count = items.size();
    if (call.count() == 5) {
      count = Math.max(0, call.integer(4, "a count"));
      source =
          Subscripts.read(
              algebra, source, List.of(new Value.Range(call.integer(3, "an index"), 1, count)));
    }
    call.caller()
        .assign(
            call.get(0),
            List.of(new Value.Range(call.count() == 2 ? 1 : call.integer(1, "an index"), 1, count)),
            source);
    return call.get(0);
  }

  private static Value multiply(Invocation call) {
    if (call.count() == 4) {
      throw call.algebra().error("mul! takes both scalars, or neither");
    }
    if (call.get(1) instanceof Matrix a
        && a.isArray()
        && call.get(2) instanceof Matrix b
        && b.isArray()) {
      requireApart(call, 1);
      requireApart(call, 2);
    }
    Value product = call.call("*", call.get(1), call.get(2));
    if (call.count() == 3) {
      return set(call, 0, product);
    }
    Value scaled = call.call("*", product, call.get(3));
    return set(call, 0, plusOld(call, scaled, call.get(4), call.get(0)));
  }

  /** With a factor of zero the old entries are not read, so their NaN is not kept. */
  private static Value plusOld(Invocation call, Value added, Value factor, Value old) {
    Value sum = call.call("+", added, call.call("*", old, factor));
    return call.call("ifelse", call.call("iszero", factor), added, sum);
  }

  /** Refuses an argument that overlaps the first, which Julia overwrites as it reads. */
  private static void requireApart(Invocation call, int index) {
    Matrix target = call.matrix(0);
    Matrix source = call.matrix(index);
    boolean mayShare =
        target.aliasing().claims().stream()
            .anyMatch(
                own ->
                    source.aliasing().claims().stream()
                        .anyMatch(other -> other.storage().equals(own.storage())));
    if (mayShare
        && !(target.aliasing().storage().equals(source.aliasing().storage())
            && Collections.disjoint(
                places(call.algebra(), target), places(call.algebra(), source)))) {
      throw call.algebra()
          .error(
              call.name() + " cannot write into an array that it also reads",
              "give the result an array of its own");
    }
  }

  /** The entries of its storage that an array shows. */
  private static Set<Integer> places(Algebra algebra, Matrix array) {
    IntStream entries = IntStream.range(0, array.size());
    for (View view = array.aliasing().view(); view != null; view = view.base().aliasing().view()) {
      View through = view;
      entries = entries.map(at -> through.position(algebra, at)).filter(at -> at >= 0);
    }
    return entries.boxed().collect(Collectors.toSet());
  }

  private static Value map(Invocation call) {
    long count =
        call.from(1).stream()
            .mapToLong(xs -> Conversions.shapeOf(call.algebra(), xs).size())
            .min()
            .orElseThrow();
    for (int at = 1; at <= count; at++) {
      Matrix index = Matrix.integer(at);
      Value[] items =
          call.from(2).stream().map(xs -> call.call("getindex", xs, index)).toArray(Value[]::new);
      call.call("setindex!", call.get(1), call.call(call.get(0), items), index);
    }
    return call.get(1);
  }
}
