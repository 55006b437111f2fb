package dev.loopless.lang.matlab.value;

import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * One subscript that compile time knows.
 *
 * @param dims those of the subscript, or for a mask of what {@code find} gives
 * @param positions counting from 0. They may lie past the end, where an assignment grows its array.
 */
record KnownIndex(Dims dims, List<Integer> positions, boolean isColon) {
  static boolean isColon(Datum subscript) {
    return subscript.text().filter(":"::equals).isPresent();
  }

  static KnownIndex all(MatlabContext in, int extent) {
    in.algebra.steps().take(extent / 16);
    return new KnownIndex(Dims.of(extent, 1), IntStream.range(0, extent).boxed().toList(), true);
  }

  static KnownIndex of(MatlabContext in, Datum subscript, int extent) {
    if (isColon(subscript)) {
      return all(in, extent);
    }
    Numbers numbers = in.numbers(subscript, "an index");
    Values known = in.known(numbers, "this index");
    List<Integer> positions = new ArrayList<>();
    for (int at = 0; at < numbers.dims().count(); at++) {
      double number = known.number(at);
      if (numbers.type() != NumberClass.LOGICAL) {
        if (!(number >= 1 && number % 1 == 0)) {
          throw in.error(
              "an index must be a positive whole number, but this is " + spelled(number));
        }
        positions.add((int) number - 1);
      } else if (number != 0) {
        positions.add(at);
      }
    }
    return new KnownIndex(
        numbers.type() == NumberClass.LOGICAL
            ? Masks.dimsOfFound(numbers.dims(), positions.size())
            : numbers.dims(),
        positions,
        false);
  }

  private static String spelled(double number) {
    return DType.F64.text(DType.F64.encode(number)).replaceFirst("\\.0$", "");
  }

  /** One for each of an array's subscripts, as in {@link Dims#seenBy}. */
  static List<KnownIndex> of(MatlabContext in, List<Datum> subscripts, Dims seen) {
    return IntStream.range(0, subscripts.size())
        .mapToObj(axis -> of(in, subscripts.get(axis), seen.extent(axis)))
        .toList();
  }

  int count() {
    return positions.size();
  }

  /** The least extent that holds every position. */
  int reach() {
    return positions.stream().mapToInt(position -> position + 1).max().orElse(0);
  }

  void requireWithin(MatlabContext in, int extent, Datum array) {
    if (reach() > extent) {
      throw in.error(
          "the index " + reach() + " is outside 1:" + extent + " of " + array.describe());
    }
  }

  /** The size of the block where some indices meet. */
  static Dims block(List<KnownIndex> indices) {
    return Dims.of(indices.stream().mapToInt(KnownIndex::count).toArray());
  }

  /** The element of an array that each element of that block is. */
  static IntUnaryOperator elements(List<KnownIndex> indices, Dims array) {
    return at -> {
      int element = 0;
      int rest = at;
      for (int axis = 0; axis < indices.size(); axis++) {
        KnownIndex index = indices.get(axis);
        element += index.positions.get(rest % index.count()) * array.stride(axis);
        rest /= index.count();
      }
      return element;
    };
  }
}
