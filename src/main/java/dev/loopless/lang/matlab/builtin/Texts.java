package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An argument that is one text or an array of them.
 *
 * @param kind that of the cells or strings that hold them, or null for one char row
 */
record Texts(Container.@Nullable Kind kind, Dims dims, List<String> items) {
  static Texts of(BuiltinCall call, int index) {
    if (call.get(index) instanceof Container many
        && (many.kind().equals(Container.Kind.CELL) || many.kind().equals(Container.Kind.STRING))) {
      return new Texts(
          many.kind(),
          many.dims(),
          many.items().stream()
              .map(item -> call.in().text(item, "each item of " + call.role(index)))
              .toList());
    }
    return new Texts(null, Dims.SCALAR, List.of(call.text(index)));
  }

  static Texts column(List<String> items) {
    return new Texts(Container.Kind.CELL, Dims.of(items.size(), 1), items);
  }

  Container cells() {
    return Container.cells(dims, items.stream().map(Numbers::chars).toList());
  }

  /** Each one changed, and held as it was. */
  Datum map(UnaryOperator<String> change) {
    List<Datum> changed = items.stream().map(change).<Datum>map(Numbers::chars).toList();
    return kind == null ? changed.get(0) : new Container(kind, dims, changed);
  }

  Numbers test(Algebra algebra, Predicate<String> test) {
    return Numbers.truths(algebra, dims, at -> test.test(items.get(at)));
  }
}
