package dev.loopless.highlight;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Small lexers over a few characters, so that their rules overlap in every way. */
final class RandomGrammars {
  private static final List<String> ATOMS =
      List.of(
          "'a'", "'b'", "'ab'", "'1'", "'/'", "'*'", "'\\\\'", "[ab]", "[ab1]", "' '", "~[a\\n]",
          "'\\n'", "~'b'", ".");
  private static final List<String> REPEATS =
      List.of("", "", "", "", "?", "*", "+", "*?", "+?", "??");
  private static final List<String> MODES = List.of("DEFAULT_MODE", "M1", "M2");

  private final Random random;

  RandomGrammars(long seed) {
    random = new Random(seed);
  }

  String next() {
    StringBuilder text = new StringBuilder("lexer grammar Random;\n");
    List<String> modes = MODES.subList(0, 1 + random.nextInt(MODES.size()));
    int rule = 0;
    for (String mode : modes) {
      text.append(rule == 0 ? "" : "mode " + mode + ";\n");
      for (int left = 2 + random.nextInt(4); left > 0; left--) {
        text.append("R" + rule++ + " : " + sequence(2) + commands(modes) + " ;\n");
      }
    }
    return text.toString();
  }

  private String commands(List<String> modes) {
    String mode = pick(modes);
    return modes.size() == 1 || random.nextBoolean()
        ? ""
        : " -> "
            + pick(
                List.of(
                    "popMode",
                    "popMode",
                    "pushMode(" + mode + ")",
                    "pushMode(" + mode + ")",
                    "mode(" + mode + ")",
                    "mode(" + mode + ")",
                    "popMode, popMode"));
  }

  /** It always reads something, so that any loop around it is legal. */
  private String sequence(int depth) {
    return pick(random.nextInt(8) == 0 ? ATOMS : ATOMS.subList(0, ATOMS.indexOf("'\\n'")))
        + " "
        + some(random.nextInt(3), () -> element(depth) + pick(REPEATS), " ");
  }

  private String element(int depth) {
    return depth == 0 || random.nextInt(4) > 0
        ? pick(ATOMS)
        : "(" + some(1 + random.nextInt(2), () -> sequence(depth - 1), " | ") + ")";
  }

  private static String some(int count, Supplier<String> item, String separator) {
    return Stream.generate(item).limit(count).collect(joining(separator));
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
