package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An argument that is one text or an array of them.
 *
 * @param kind that of the cells or strings that hold them, or null for one char row
 */
record Texts(Container.@Nullable Kind kind, Dims dims, List<String> items) {
  static Texts of(BuiltinCall call, int index) {
    if (call.get(index) instanceof Container many && isArray(many)) {
      return new Texts(
          many.kind(),
          many.dims(),
          many.items().stream()
              .map(item -> call.in().text(item, "each item of " + call.role(index)))
              .toList());
    }
    return new Texts(null, Dims.SCALAR, List.of(call.text(index)));
  }

  /** Whether a value is cells or strings. */
  static boolean isArray(Datum value) {
    return value instanceof Container many
        && (many.kind().equals(Container.Kind.CELL) || many.kind().equals(Container.Kind.STRING));
  }

  /** The texts of an argument that may also be a char matrix. */
  static List<String> rows(BuiltinCall call, int index) {
    Dims dims = call.dims(index);
    if (!(call.get(index) instanceof Numbers chars) || dims.rows() <= 1) {
      return of(call, index).items;
    }
    return IntStream.range(0, dims.rows())
        .mapToObj(
            row ->
                call.in()
                    .text(
                        RearrangingRows.along(call.in(), chars, 0, 1, at -> row), call.role(index)))
        .toList();
  }

  /** The size of a list of finds: a row, or 0×0 for none. */
  static Dims listOf(int count) {
    return Dims.of(Math.min(1, count), count);
  }

  boolean areStrings() {
    return Container.Kind.STRING.equals(kind);
  }

  /** What some work gives for one text, or cells of it for an array. */
  Datum each(Function<String, Datum> work) {
    return kind == null || (areStrings() && dims.isScalar())
        ? work.apply(items.get(0))
        : Container.cells(dims, items.stream().map(work).toList());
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
