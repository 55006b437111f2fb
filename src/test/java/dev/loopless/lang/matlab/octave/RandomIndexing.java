package dev.loopless.lang.matlab.octave;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads, assignments, growth, deletions and joins of numbers, cells and structs in up to four
 * dimensions. Some are errors. Whatever mentions {@code k}, which is 3, may be left to run time.
 */
final class RandomIndexing {
  private record Subscript(String text, int count) {}

  private final Random random;

  /** Turns an array of doubles into one of the case's class. */
  private String wrapping = "%s";

  /** How many more subscripts may be left to run time. */
  private int unknowns;

  RandomIndexing(Random random) {
    this.random = random;
  }

  @SafeVarargs
  private <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  String next() {
    wrapping = oneOf("%s", "%s", "%s", "int8(%s)", "num2cell(%s)", "struct('f', num2cell(%s))");
    unknowns = 1;
    int[] extents = extents();
    String start = "r = " + array(extents, "a") + "; ";
    return start
        + switch (random.nextInt(8)) {
          case 0, 1 -> {
            unknowns = 2;
            yield "r = r" + text(subscripts(extents));
          }
          case 2, 3, 4 -> assignment(subscripts(extents));
          case 5 -> deletion(extents);
          case 6 ->
              "r = "
                  + array(new int[] {0, 0}, "a")
                  + "; "
                  + assignment(Stream.generate(() -> subscript(0)).limit(oneOf(1, 2, 2)).toList());
          default -> join(extents);
        }
        + unwrapping();
  }

  /** Turns cells and structs into numbers, since run time may decide how many there are. */
  private String unwrapping() {
    return wrapping.startsWith("struct")
        ? "; r = arrayfun(@(one) sum(one.f), r)"
        : wrapping.startsWith("num2cell") ? "; r = cellfun(@sum, r)" : "";
  }

  private int[] extents() {
    return IntStream.range(0, oneOf(2, 2, 2, 3, 3, 4))
        .map(axis -> oneOf(0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, axis < 2 ? 3 : 2))
        .toArray();
  }

  private static int product(int[] extents, int from) {
    return IntStream.of(extents).skip(from).reduce(1, (a, b) -> a * b);
  }

  private String array(int[] extents, String scale) {
    return wrapping.formatted(
        "reshape(%s * (1:%d), %s)".formatted(scale, product(extents, 0), Arrays.toString(extents)));
  }

  private static String text(List<Subscript> subscripts) {
    return subscripts.stream().map(Subscript::text).collect(Collectors.joining(", ", "(", ")"));
  }

  private List<Subscript> subscripts(int[] extents) {
    int count = oneOf(1, 2, extents.length, extents.length, extents.length, extents.length + 1);
    return IntStream.range(0, count)
        .mapToObj(
            axis ->
                subscript(
                    axis == count - 1
                        ? product(extents, axis)
                        : axis < extents.length ? extents[axis] : 1))
        .toList();
  }

  private Subscript subscript(int extent) {
    int at = 1 + random.nextInt(Math.max(1, extent));
    int kind = random.nextInt(16);
    if (kind == 0 && extent > 0 && extent <= 6 && unknowns > 0) {
      unknowns = 0;
      return new Subscript("(1:%d)%s <= k + %d".formatted(extent, oneOf("", "'"), at - 3), at);
    } else if (kind <= 2 && extent > 0 && unknowns > 0) {
      unknowns--;
      return kind == 1 && extent <= 6
          ? new Subscript("[k + %d, k - 2]".formatted(at - 3), 2)
          : new Subscript("k + " + (at - 3), 1);
    } else if (kind <= 6) {
      return new Subscript(":", extent);
    }
    return oneOf(
        new Subscript("" + at, 1),
        new Subscript("" + at, 1),
        new Subscript("end", 1),
        new Subscript(oneOf("end + 1", "end + 2"), 1),
        new Subscript("1:" + at, at),
        new Subscript("end:-1:1", extent),
        new Subscript("[%d; 1]".formatted(at), 2),
        new Subscript("[1, %d; %d, 1]".formatted(at, at), 4),
        new Subscript("mod(1:%d, 2) == 1".formatted(at), (at + 1) / 2),
        new Subscript(oneOf("[]", "zeros(1, 0)", "false"), 0));
  }

  private String assignment(List<Subscript> subscripts) {
    int[] block = subscripts.stream().mapToInt(Subscript::count).toArray();
    int[] squeezed = IntStream.of(block).filter(extent -> extent != 1).toArray();
    // Octave takes anything for no elements, where MATLAB checks the size.
    int[] extents =
        product(block, 0) == 0
            ? new int[0]
            : oneOf(block, block, squeezed, new int[0], new int[0], new int[] {1, 2});
    return "r"
        + text(subscripts)
        + " = "
        + array(
            IntStream.range(0, Math.max(2, extents.length))
                .map(axis -> axis < extents.length ? extents[axis] : 1)
                .toArray(),
            "b");
  }

  private String deletion(int[] extents) {
    int along = random.nextInt(extents[extents.length - 1] == 1 ? 2 : extents.length);
    return "r"
        + text(
            random.nextInt(3) == 0
                    && IntStream.of(extents).filter(extent -> extent != 1).count() == 1
                ? List.of(subscript(product(extents, 0)))
                : IntStream.range(0, extents.length)
                    .mapToObj(
                        axis -> axis == along ? subscript(extents[axis]) : new Subscript(":", 0))
                    .toList())
        + " = []";
  }

  private String join(int[] extents) {
    int axis = random.nextInt(extents.length);
    int[] other = extents.clone();
    other[product(extents, 0) == 0 ? axis : oneOf(axis, axis, axis, 0)] = 1 + random.nextInt(2);
    String blank = wrapping.contains("cell") || extents.length > 2 ? "" : oneOf("", "[], ");
    return "r = "
        + (axis == 0 ? "vertcat(" : axis == 1 ? "horzcat(" : "cat(" + (axis + 1) + ", ")
        + "r, "
        + blank
        + array(other, "b")
        + ")";
  }
}
