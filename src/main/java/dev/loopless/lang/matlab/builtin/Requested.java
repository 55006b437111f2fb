package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.FewCounts;
import dev.loopless.lang.matlab.value.NumberClass;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The size and class that a call such as {@code zeros(2, 3, 'like', x)} asks for. */
record Requested(Dims dims, NumberClass type) {
  /** A body for which each argument from one on may also be one of {@link FewCounts}. */
  static MatlabBuiltin.Single forEachSize(int first, MatlabBuiltin.Single body) {
    return call ->
        call.in()
            .splitAll(
                IntStream.range(0, call.count())
                    .mapToObj(
                        at ->
                            at < first || (at > 0 && call.get(at - 1).text().isPresent())
                                ? call.get(at)
                                : FewCounts.of(call.in(), call.get(at)))
                    .toList(),
                plain -> List.of(body.apply(call.with(plain))))
            .get(0);
  }

  static Requested of(BuiltinCall call) {
    int count = call.count();
    NumberClass type = NumberClass.DOUBLE;
    if (count >= 2 && call.get(count - 2).text().filter("like"::equals).isPresent()) {
      type = call.numbers(count - 1).type();
      count -= 2;
    } else if (count >= 1 && call.get(count - 1).text().isPresent()) {
      type = ClassRows.named(call, --count);
    }
    return new Requested(dims(call, 0, count), type);
  }

  /** A size given as one row or as several numbers. One number means a square. */
  static Dims dims(BuiltinCall call, int first, int end) {
    int[] extents =
        end == first + 1
            ? call.integers(first)
            : IntStream.range(first, end).map(at -> call.has(at) ? call.integer(at) : 0).toArray();
    Arrays.setAll(extents, axis -> Math.max(0, extents[axis]));
    if (extents.length == 0) {
      return first == end ? Dims.SCALAR : Dims.EMPTY;
    }
    return extents.length == 1 ? Dims.of(extents[0], extents[0]) : Dims.of(extents);
  }
}
