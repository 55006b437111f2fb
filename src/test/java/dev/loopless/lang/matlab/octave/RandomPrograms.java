package dev.loopless.lang.matlab.octave;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whole functions of {@code a}, {@code b}, {@code k} and {@code u}, whose branches, loops and jumps
 * run time decides. Their variables change size, class and text, or have no value, so some calls
 * fail. All numbers are small multiples of a quarter, so that no condition depends on rounding.
 */
final class RandomPrograms {
  private static final int HELPERS = 2;

  /** Each # stands for a number. */
  private static final List<String> SIMPLE =
      List.of(
          "x = #;",
          "y = #;",
          "x = mod(x + #, 7);",
          "y = mod(2 * y - #, 5) - 2;",
          "w = #;",
          "w = #;",
          "v = [];",
          "v = [#, #];",
          "v = u(u > #);",
          "if numel(v) < 3, v(end + 1) = #; end",
          "if ~isempty(v), v(1) = []; end",
          "v = v + #;",
          "u(mod(floor(#), 3) + 1) = #;",
          "u(u > #) = #;",
          "mode = 'up';",
          "mode = 'down';",
          "s.p = #;",
          "s.q = #;",
          "s.list(2).p = #;",
          "s.list(mod(floor(#), 2) + 1).p = #;",
          "c{1} = #;",
          "c{2} = [#, #];",
          "n = int8(40 * #);",
          "n = # > 0;",
          "f = @(t) t + x;",
          "f = @abs;",
          "[x, y] = deal(y, #);",
          "h.post(#);",
          "y = h.post(#);",
          "h.total = #;",
          "x = remembered(#);",
          "y = counted(#);",
          "try, assert(x < 1); t = x; if y > 1, error('no'); end, catch, t = b; end, y = t;",
          "v = zeros(size(v)) + #;",
          "s.list(end + 1 - (numel(s.list) > 2)).p = #;",
          "c{1 + (# > 0)} = #;",
          "[~, y] = max([#, #]);");

  private static final List<String> NUMBERS =
      List.of(
          "a",
          "b",
          "k",
          "x",
          "x",
          "y",
          "y",
          "1",
          "0.5",
          "u(2)",
          "numel(v)",
          "sum(v)",
          "s.p",
          "s.list(2).p",
          "sum(c{2})",
          "c{1}",
          "double(n / 64)",
          "f(a)",
          "h.total",
          "sum(h.last)");

  /** What may have no value. */
  private static final List<String> RISKS = List.of("w", "s.q", "v(1)", "u(floor(abs(x)) + 1)");

  private static final String START =
      """
      x = a; y = 1; v = []; mode = 'none'; n = 0; c = {0, 1}; f = @(t) -t;
      s = struct('p', 2, 'list', struct('p', {3, 4}));
      if false, w = 0; end
      """;

  private static final String SUMMARY =
      "r = [x, y, u, numel(v), sum(v), numel(mode), s.p, isfield(s, 'q'), s.list(1:2).p, numel(s.list), c{1}, sum(c{2}),"
          + " double(n), f(1), exist('w', 'var')];";

  private static final String NESTED =
      """
      function before = counted(by)
      before = x;
      if by < 0, return, end
      x = x + 1;
      if by < 3, return, end
      mode = 'up';
      if by > 3, error('too much'); end
      end
      """;

  private static final String REMEMBERED =
      """
      function before = remembered(now)
      persistent kept
      if isempty(kept), kept = 0; end
      before = kept;
      if now > 2, return, end
      kept = now;
      end
      """;

  private final Random random;
  private int loops;

  RandomPrograms(Random random) {
    this.random = random;
  }

  /** Where a statement stands. A function calls only the helpers after it. */
  private record Place(int function, int depth, boolean isInLoop) {
    Place inner(boolean isLoop) {
      return new Place(function, depth + 1, isInLoop || isLoop);
    }
  }

  /** The text of a function's file. */
  String next(String name) {
    StringBuilder text =
        new StringBuilder(
            """
            function r = %s(a, b, k, u)
            h = Ledger();
            r = [part0(a, b, k, u, h), h.total, sum(h.last), remembered(9)];
            end
            """
                .formatted(name));
    for (int function = 0; function <= HELPERS; function++) {
      Place top = new Place(function, Math.min(function, 1), false);
      text.append(
          "function r = part%d(a, b, k, u, h)\n%s%s%s%s\n%send\n"
              .formatted(
                  function, START, block(top), function == 0 ? block(top) : "", SUMMARY, NESTED));
    }
    return text + REMEMBERED;
  }

  String arguments() {
    return oneOf(List.of("a, b, k, u", "b, a, k - 1, -u", "2 * a, z, z, w", "-a, k, k + 1, u + 1"));
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String block(Place place) {
    return Stream.generate(() -> statement(place) + "\n")
        .limit(1 + random.nextInt(3))
        .collect(Collectors.joining());
  }

  private String statement(Place place) {
    Place inner = place.inner(false);
    return switch (random.nextInt(place.depth < 3 ? 0 : 6, 16)) {
      case 0 -> "if %s\n%send".formatted(condition(), block(inner));
      case 1 -> "if %s\n%selse\n%send".formatted(condition(), block(inner), block(inner));
      case 2 ->
          "if %s\n%s%s\nelseif %s\n%send"
              .formatted(condition(), block(inner), jump(place), condition(), block(inner));
      case 3 ->
          oneOf(
                  List.of(
                      "switch mode\ncase 'up'\n%scase {'down', 'left'}\n%send",
                      "switch floor(x)\ncase {0, 1}\n%sotherwise\n%send"))
              .formatted(block(inner), block(inner));
      case 4, 5 -> loop(place.inner(true));
      case 6, 7 -> "if %s, %s end".formatted(condition(), jump(place));
      case 8 ->
          place.function == HELPERS
              ? filled(oneOf(SIMPLE))
              : filled("y = mod(sum(part%d(#, b, k, u, h)), 4);".formatted(place.function + 1));
      default -> filled(oneOf(SIMPLE));
    };
  }

  private String loop(Place inner) {
    String head =
        oneOf(
            List.of(
                "for I = 1:2",
                "for I = [a, b]",
                "for I = 1:k",
                "for I = k:-1:floor(a)",
                "for I = 0:0.5:a",
                "I = 0; while I < k, I = I + 1;",
                "I = 0; while I < 3 && # < 2, I = I + 1;",
                "I = a; while true, I = I + 1; if I > 3, break, end"));
    return filled(head + (random.nextBoolean() ? "\nx = x + I;\n" : "\n"))
            .replace("I", "i" + loops++)
        + block(inner)
        + (random.nextInt(8) == 0 ? jump(inner) + "\n" : "")
        + "end";
  }

  private String jump(Place place) {
    return random.nextInt(10) == 0
        ? "error('stopped');"
        : place.isInLoop && random.nextInt(4) > 0
            ? oneOf(List.of("break;", "continue;"))
            : SUMMARY + " return;";
  }

  private String condition() {
    return filled(
        oneOf(
            List.of(
                "a > 0",
                "a > 0",
                "x > #",
                "# < y",
                "# > b && # <= 1",
                "x < 0 || # > 1",
                "x > 1 && h.post(#)",
                "isempty(v)",
                "strcmp(mode, 'up')",
                "exist('w', 'var') && w > #",
                "isfield(s, 'q') && s.q > #",
                "u > #")));
  }

  private String filled(String form) {
    return Pattern.compile("#")
        .matcher(form)
        .replaceAll(unused -> oneOf(random.nextInt(30) == 0 ? RISKS : NUMBERS));
  }
}
