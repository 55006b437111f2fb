package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.Zip;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The functions that measure and go through collections. They all work at compile time. */
final class CollectionRows {
  private CollectionRows() {}

  static List<Builtin> rows() {
    return List.of(
        Builtin.of(
            "size(A[, dimension])",
            "The numbers of rows and columns, or one of them.",
            CollectionRows::size),
        Builtin.of("length(xs)", "The number of items.", call -> Matrix.integer(length(call, 0))),
        Builtin.of(
            "isempty(xs)",
            "Whether there are no items.",
            call -> Matrix.bool(length(call, 0) == 0)),
        Builtin.of(
            "eachindex(xs, more...)", "The range `1:length(xs)`.", CollectionRows::eachIndex),
        Builtin.of(
            "firstindex(xs[, dimension])",
            "1.",
            call -> {
              shape(call, 0);
              return Matrix.integer(1);
            }),
        Builtin.of(
            "lastindex(xs[, dimension])",
            "The length, or the size along a dimension.",
            call -> Matrix.integer(call.count() == 1 ? length(call, 0) : extent(call))),
        Builtin.of("ndims(A)", "The length of `size(A)`.", call -> call.call("length", size(call))),
        Builtin.of(
            "axes(A, dimension)",
            "The range `1:size(A, dimension)`.",
            call -> new Value.Range(1, 1, extent(call))),
        Builtin.of("eltype(A)", "The type of the entries.", CollectionRows::elementType),
        Builtin.of("typeof(x)", "The type of a value.", CollectionRows::typeOf),
        Builtin.of(
            "first(xs)",
            "The first item.",
            call -> Subscripts.read(call.algebra(), call.get(0), List.of(Matrix.integer(1)))),
        Builtin.of(
            "last(xs)",
            "The last item.",
            call ->
                Subscripts.read(
                    call.algebra(), call.get(0), List.of(Matrix.integer(length(call, 0))))),
        Builtin.of(
            "only(xs)", "The item of a collection that has exactly one.", CollectionRows::only),
        Builtin.of("reverse(xs)", "The items in the opposite order.", CollectionRows::reverse),
        Builtin.of(
            "map(f, xs, more...)",
            "`f` of each item, or of the items at each place of several collections.",
            CollectionRows::map),
        Builtin.of(
            "foreach(f, xs, more...)",
            "Calls `f` on each item, or on the items at each place, for its effects.",
            call -> {
              zip(call, call.from(1))
                  .values()
                  .forEach(
                      row -> call.caller().call(call.get(0), ((Items) row).values(), Map.of()));
              return Value.Singleton.NOTHING;
            }),
        Builtin.of("ntuple(f, n)", "The tuple `(f(1), …, f(n))`.", CollectionRows::ntuple),
        Builtin.of(
            "tuple(items...)", "A tuple of its arguments.", call -> Items.tuple(call.arguments())),
        Builtin.of(
            "collect(xs)",
            "The items as an array.",
            call ->
                ArraySorts.made(
                    Conversions.collect(
                        call.algebra(),
                        call.items(0),
                        Conversions.shapeOf(call.algebra(), call.get(0))),
                    Aliasing.Sort.PLAIN)),
        Builtin.of(
            "enumerate(xs)",
            "The pairs `(i, xs[i])`.",
            call -> zip(call, List.of(new Value.Range(1, 1, length(call, 0)), call.get(0)))),
        Builtin.of(
            "zip(xs, more...)",
            "Tuples of the items at each place, up to the end of the shortest.",
            call -> zip(call, call.arguments())),
        Builtin.of("eachrow(A)", "The rows, each as a vector.", call -> lines(call, true)),
        Builtin.of("eachcol(A)", "The columns.", call -> lines(call, false)),
        Builtin.of(
            "Ref(x)",
            "Keeps a value whole in a dotted call, as in `f.(xs, Ref(A))`, or holds one that `r[] = y` replaces.",
            call -> Items.of(Items.Kind.REF, call.arguments(), Shape.SCALAR)),
        Builtin.of(
            "getindex(A, indices...)",
            "`A[indices...]`. A method for a struct lets it be indexed.",
            call -> Subscripts.read(call.algebra(), call.get(0), call.from(1))),
        Builtin.of(
            "iterate(xs[, state])",
            "A method for a struct lets loops, splats and `a, b = xs` go through it.",
            call -> {
              throw call.algebra().error("no method of iterate takes " + call.get(0).describe());
            }),
        Builtin.of("identity(x)", "`x` itself.", call -> call.get(0)),
        Builtin.of(
            "isnothing(x)",
            "Whether `x` is `nothing`.",
            call -> Matrix.bool(call.get(0) == Value.Singleton.NOTHING)));
  }

  private static Shape shape(Invocation call, int index) {
    return Conversions.shapeOf(call.algebra(), call.get(index));
  }

  private static long length(Invocation call, int index) {
    return call.get(index) instanceof Value.Range range ? range.count() : shape(call, index).size();
  }

  private static int extent(Invocation call) {
    long dimension = call.integer(1, "a dimension");
    if (dimension < 1) {
      throw call.algebra().error("dimensions start at 1, but this is " + dimension);
    }
    return Subscripts.last(shape(call, 0), (int) Math.min(dimension - 1, 2), 2);
  }

  private static Value size(Invocation call) {
    if (call.count() == 2) {
      return Matrix.integer(extent(call));
    }
    Shape shape = shape(call, 0);
    int count =
        shape.cols() != 1 ? 2 : call.get(0) instanceof Matrix number && !number.isArray() ? 0 : 1;
    List<Matrix> sizes = List.of(Matrix.integer(shape.rows()), Matrix.integer(shape.cols()));
    return Items.of(Items.Kind.SIZE, sizes.subList(0, count), new Shape(count, 1));
  }

  private static Value eachIndex(Invocation call) {
    requireEqualLengths(call, 0);
    return new Value.Range(1, 1, length(call, 0));
  }

  private static void requireEqualLengths(Invocation call, int first) {
    for (int i = first + 1; i < call.count(); i++) {
      if (length(call, i) != length(call, first)) {
        throw call.algebra()
            .error(
                call.name()
                    + " needs equal lengths, but these are "
                    + length(call, first)
                    + " and "
                    + length(call, i));
      }
    }
  }

  private static Value elementType(Invocation call) {
    if (call.get(0) instanceof Items items) {
      List<TypeName> types = items.values().stream().map(TypeName::ofValue).toList();
      if (types.isEmpty() || !types.stream().allMatch(type -> TypeName.same(type, types.get(0)))) {
        throw call.algebra()
            .error("eltype needs items of one type", "bring numbers to one type with promote");
      }
      return call.call("typeof", items.values().get(0));
    } else if (call.get(0) instanceof TypeName type && type.definition() != null) {
      return Objects.requireNonNullElse(
          type.builtInSupertype().element(),
          type.builtInSupertype().family().isWithin(Family.REAL) ? type : TypeName.ANY);
    }
    TypeName element =
        call.get(0) instanceof TypeName type
            ? Objects.requireNonNullElse(type.element(), type)
            : null;
    return element != null ? element : TypeName.of(call.matrix(0).dtype());
  }

  private static Value typeOf(Invocation call) {
    TypeName type = TypeName.ofValue(call.get(0));
    if (type.mentions(
            part -> Set.of(Family.ANY, Family.FUNCTION, Family.NAMED_TUPLE).contains(part.family()))
        && type.definition() == null) {
      throw call.algebra().error("typeof is not supported for " + call.get(0).describe());
    }
    return type;
  }

  private static Value only(Invocation call) {
    if (length(call, 0) != 1) {
      throw call.algebra()
          .error("only needs exactly one item, but this is " + call.get(0).describe());
    }
    return call.items(0).get(0);
  }

  private static Value reverse(Invocation call) {
    if (call.get(0) instanceof Value.Range range) {
      return new Value.Range(range.get(range.count() - 1), -range.step(), range.count());
    }
    List<Value> items = new ArrayList<>(call.items(0));
    Collections.reverse(items);
    if (call.get(0) instanceof Items tuple && !tuple.names().isEmpty()) {
      throw call.algebra().error("reverse of a named tuple is not supported");
    }
    return like(call, call.get(0), items);
  }

  /** New items in a collection of the same sort and shape. */
  static Value like(Invocation call, Value model, List<Value> items) {
    if (model instanceof Items tuple && tuple.isTuple()) {
      return Items.named(items, tuple.names());
    } else if (model instanceof Matrix number && !number.isArray()) {
      return items.get(0);
    }
    return Conversions.collect(call.algebra(), items, Conversions.shapeOf(call.algebra(), model));
  }

  private static Value map(Invocation call) {
    requireEqualLengths(call, 1);
    List<Value> results = new ArrayList<>();
    for (Value row : zip(call, call.from(1)).values()) {
      results.add(call.caller().call(call.get(0), ((Items) row).values(), Map.of()));
    }
    Value model = call.from(1).stream().filter(xs -> !xs.isTuple()).findFirst().orElse(call.get(1));
    return like(call, model, results);
  }

  private static Value ntuple(Invocation call) {
    Shape shape =
        Conversions.shape(call.algebra(), List.of(Matrix.integer(call.integer(1, "a length"))));
    return Items.tuple(
        IntStream.rangeClosed(1, shape.size())
            .mapToObj(i -> call.call(call.get(0), Matrix.integer(i)))
            .toList());
  }

  private static Items zip(Invocation call, List<Value> collections) {
    Zip rows = new Zip(call.algebra(), collections);
    Shape last = Conversions.shapeOf(call.algebra(), collections.get(collections.size() - 1));
    return new Items(
        Items.Kind.GENERATOR,
        rows,
        List.of(),
        last.size() == rows.size() ? last : new Shape(rows.size(), 1),
        Aliasing.NONE);
  }

  private static Value lines(Invocation call, boolean rows) {
    Matrix matrix = call.matrix(0);

    List<Value> lines = new ArrayList<>();
    for (int i = 1; i <= (rows ? matrix.shape().rows() : matrix.shape().cols()); i++) {
      List<Value> indices =
          rows
              ? List.of(Matrix.integer(i), Value.Singleton.COLON)
              : List.of(Value.Singleton.COLON, Matrix.integer(i));
      lines.add(Subscripts.view(call.algebra(), matrix, indices));
    }
    return Items.of(Items.Kind.LIST, lines, new Shape(lines.size(), 1));
  }
}
