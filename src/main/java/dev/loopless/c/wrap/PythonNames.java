package dev.loopless.c.wrap;

import dev.loopless.c.name.CNames;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of one Python scope. */
final class PythonNames {
  static final Set<String> KEYWORDS =
      Set.of(
          ("False None True and as assert async await break class continue def del elif else except"
                  + " finally for from global if import in is lambda nonlocal not or pass raise"
                  + " return try while with yield")
              .split(" "));

  private final Set<String> taken = new HashSet<>(KEYWORDS);

  PythonNames(String... reserved) {
    taken.addAll(List.of(reserved));
  }

  /** A user's name as Python reads it if it can, as with {@code θ}, and else as C spells it. */
  String fresh(String name) {
    String spelled =
        name.matches("[\\p{L}_][\\p{L}\\p{Mn}0-9_]*")
            ? Normalizer.normalize(name, Normalizer.Form.NFKC)
            : CNames.identifier(name);
    return WrapText.fresh(spelled, taken);
  }
}
