package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Clock;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Brackets;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Decomposition;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates brackets, indices and fields. */
final class OperandEvaluator {
  /** The names that StaticArrays gives to the entries of a short vector. */
  private static final List<String> COORDINATES = List.of("x", "y", "z", "w");

  private final Elaborator in;

  /** What {@code end} means in the index written around the code being evaluated. */
  @Nullable LongSupplier last;

  OperandEvaluator(Elaborator in) {
    this.in = in;
  }

  /** The values between brackets, where a literal zero is structural. */
  private List<Value> entries(List<Tree> nodes, Frame frame) {
    List<Value> values = new ArrayList<>();
    for (Tree node : nodes) {
      if (node instanceof Tree.Literal zero && zero.value() == 0 && zero.dtype() != DType.BOOL) {
        values.add(
            Matrix.scalar(
                zero.dtype().isFloat() ? in.algebra.floatType() : zero.dtype(),
                Cell.Structural.ZERO));
      } else {
        values.addAll(in.evaluateAll(List.of(node), frame));
      }
    }
    return values;
  }

  Value list(Span span, List<Tree> items, Frame frame) {
    List<Value> values = entries(items, frame);
    values.replaceAll(in::refreshed);
    return ArraySorts.made(
        Conversions.collect(in.algebra.at(span), values, in.algebra.shape(values.size(), 1)),
        Aliasing.Sort.PLAIN);
  }

  Value rows(Tree.Rows rows, Frame frame) {
    List<List<Value>> values = new ArrayList<>();
    boolean isColumn = rows.rows().stream().allMatch(row -> row.size() == 1);
    for (List<Tree> row : rows.rows()) {
      List<Value> blocks = entries(row, frame);
      if (isColumn) {
        blocks.forEach(block -> values.add(List.of(block)));
      } else if (!blocks.isEmpty()) {
        values.add(blocks);
      }
    }
    values.replaceAll(row -> row.stream().map(in::refreshed).toList());
    long start = Clock.tick();
    return ArraySorts.computed(
        Brackets.rows(in.algebra.at(rows.span()), values),
        values.stream().flatMap(List::stream).toList(),
        start);
  }

  Value typedArray(Tree.TypedArray array, Frame frame) {
    if (!(in.evaluate(array.type(), frame) instanceof TypeName type)) {
      throw in.algebra
          .at(array.span())
          .error(
              "indices are parted by commas",
              "inside brackets a space parts entries: write v[i - 1] or v[i-1], not v[i -1]");
    }
    return typed(type, in.evaluate(array.array(), frame));
  }

  /** {@code T[…]}, where the type is that of the entries, or a static array's. */
  private Value typed(TypeName type, Value array) {
    if (type.definition() != null) {
      List<Value> items =
          array.items(in.algebra).stream()
              .map(item -> in.structs.call("convert", type, item))
              .toList();
      return Conversions.collect(in.algebra, items, Conversions.shapeOf(in.algebra, array));
    }
    boolean isWhole = type.name().matches("SA|SA_F64|SArray|MArray") && type.parameters().isEmpty();
    return ArraySorts.made(
        JuliaTypes.convert(in.algebra, type, array),
        isWhole ? ArraySorts.of(type) : Aliasing.Sort.PLAIN);
  }

  Value index(Tree.Index index, Frame frame) {
    Value target = in.evaluate(index.target(), frame);
    if (target instanceof TypeName type) {
      return typed(type, list(index.span(), index.indices(), frame));
    } else if (target instanceof Value.Callable) {
      throw in.algebra
          .at(index.span())
          .error("a function cannot be indexed", "call it with parentheses");
    }
    List<Value> indices = indices(target, index, frame);
    // An index of run time chooses among all the items.
    boolean readsAll =
        target.holdsValues()
            && indices.stream().anyMatch(at -> Subscripts.isRunTime(in.algebra, at));
    target = in.refreshed(readsAll ? in.flow.memory.current(target) : target);
    try {
      if (target instanceof Struct) {
        return in.calls.apply(
            Builtins.get("getindex"),
            Stream.concat(Stream.of(target), indices.stream()).toList(),
            Map.of());
      }
      long start = Clock.tick();
      return index.isView()
          ? Subscripts.view(in.algebra, target, indices)
          : ArraySorts.computed(
              Subscripts.read(in.algebra, target, indices),
              Stream.concat(Stream.of(target), indices.stream()).toList(),
              start);
    } catch (DiagnosticException e) {
      throw Notes.onArguments(in, e, List.of(index.target()));
    }
  }

  /** The values between the brackets of an index into a target. */
  List<Value> indices(Value target, Tree.Index index, Frame frame) {
    LongSupplier outer = last;
    List<Value> indices = new ArrayList<>();
    try {
      for (Tree node : index.indices()) {
        int position = indices.size();
        last =
            () ->
                target instanceof Struct
                    ? lastOf(target, position, index.indices().size())
                    : Subscripts.last(
                        Conversions.shapeOf(in.algebra, target), position, index.indices().size());
        indices.addAll(in.evaluateAll(List.of(node), frame));
      }
    } finally {
      last = outer;
    }
    in.algebra.at(index.span());
    return indices;
  }

  private long lastOf(Value struct, int position, int count) {
    Value last =
        count == 1
            ? in.structs.call("lastindex", struct)
            : in.structs.call("lastindex", struct, Matrix.integer(position + 1));
    return Conversions.integer(in.algebra, last, "an index");
  }

  Value field(Value target, Tree.Name name) {
    Algebra algebra = in.algebra.at(name.span());
    if (target instanceof Items tuple && tuple.isTuple()) {
      return tuple.values().get(Subscripts.field(algebra, tuple, name.text()));
    } else if (target instanceof Struct) {
      return in.structs.call("getproperty", target, new Value.Word(name.text(), true));
    } else if (target instanceof Scaling scaling && name.text().equals("λ")) {
      return scaling.factor();
    } else if (target instanceof Matrix vector
        && vector.shape().cols() == 1
        && vector.isArray()
        && vector.size() <= COORDINATES.size()
        && COORDINATES.subList(0, vector.size()).contains(name.text())) {
      return vector.entry(COORDINATES.indexOf(name.text()));
    } else if (target instanceof Decomposition factors) {
      return factors.field(algebra, name.text());
    } else if (target instanceof Cholesky cholesky) {
      return cholesky.factor(algebra, name.text());
    }
    String message = target.describe() + " has no field " + name.text();
    throw switch (name.text()) {
      case "T", "transpose" -> algebra.error(message, "write A' for the transpose");
      case "shape", "size" -> algebra.error(message, "write size(A) or length(A)");
      case "x", "y", "z", "w" -> algebra.error(message, "write an index, as in v[1]");
      default ->
          Builtins.find(name.text()).isPresent()
              ? algebra.error(message, "there are no methods: write " + name.text() + "(A, …)")
              : algebra.error(message);
    };
  }
}
