package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Pairs;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The functions of StaticArrays that give a changed copy, and its sizes and ranges. */
final class StaticRows {
  private StaticRows() {}

  static List<Builtin> rows() {
    return List.of(
        Builtin.of(
            "setindex(A, x, indices...)",
            "A copy of an array or a tuple with one item replaced.",
            StaticRows::setIndex),
        edit(
            "push(v, x)",
            "A vector with `x` after the last item.",
            (call, items) -> items.add(call.get(1))),
        edit(
            "pushfirst(v, x)",
            "A vector with `x` before the first item.",
            (call, items) -> items.add(0, call.get(1))),
        edit(
            "pop(v)",
            "A vector without its last item.",
            (call, items) -> items.remove(place(call, Matrix.integer(items.size()), items.size()))),
        edit(
            "popfirst(v)",
            "A vector without its first item.",
            (call, items) -> items.remove(place(call, Matrix.integer(1), items.size()))),
        edit(
            "insert(v, i, x)",
            "A vector with `x` put in at `i`.",
            (call, items) -> items.add(place(call, call.get(1), items.size() + 1), call.get(2))),
        edit(
            "deleteat(v, i)",
            "A vector without the item at `i`.",
            (call, items) -> items.remove(place(call, call.get(1), items.size()))),
        Builtin.of(
            "SOneTo(n)",
            "The range `1:n`.",
            call -> call.call(":", Matrix.integer(1), call.get(0))),
        Builtin.of(
            "OneTo(n)", "The range `1:n`.", call -> call.call(":", Matrix.integer(1), call.get(0))),
        Builtin.of(
            "SUnitRange(first, last)",
            "The range `first:last`.",
            call -> call.call(":", call.get(0), call.get(1))),
        Builtin.of(
            "SDiagonal(x, more...)",
            "The diagonal matrix of some numbers, or of a vector.",
            call ->
                call.call(
                    "Diagonal",
                    call.count() == 1 && call.get(0) instanceof Matrix m && m.isArray()
                        ? call.call("copy", m)
                        : call.call(
                            TypeName.of("SVector", Family.STATIC_VECTOR),
                            call.arguments().toArray(Value[]::new)))));
  }

  private static Builtin edit(
      String signature, String documentation, BiConsumer<Invocation, List<Value>> change) {
    return Builtin.of(
        signature,
        documentation,
        call -> {
          if (Conversions.shapeOf(call.algebra(), call.get(0)).cols() != 1
              || call.get(0).isTuple()) {
            throw call.algebra()
                .error(call.name() + " needs a vector, but this is " + call.get(0).describe());
          }
          List<Value> items = new ArrayList<>(call.items(0));
          change.accept(call, items);
          return Conversions.collect(call.algebra(), items, call.algebra().shape(items.size(), 1));
        });
  }

  private static int place(Invocation call, Value index, int count) {
    long at = Conversions.integer(call.algebra(), index, "an index");
    if (at < 1 || at > count) {
      throw call.algebra().error("index " + at + " is out of bounds: it is outside 1:" + count);
    }
    return (int) at - 1;
  }

  private static Value setIndex(Invocation call) {
    if (call.get(0) instanceof Items tuple && tuple.isTuple() && call.count() == 3) {
      if (call.get(2) instanceof Value.Word) {
        return call.call(
            "merge", tuple, Pairs.tupleOf(Map.of(TypeRows.symbol(call, 2), call.get(1))));
      }
      List<Value> items = new ArrayList<>(tuple.values());
      items.set(place(call, call.get(2), items.size()), call.get(1));
      return Items.named(items, tuple.names());
    }
    Value copy = call.get(0).isList() ? call.call("copy", call.get(0)) : call.matrix(0).newArray();
    call.caller().assign(copy, call.from(2), call.get(1));
    return copy;
  }
}
