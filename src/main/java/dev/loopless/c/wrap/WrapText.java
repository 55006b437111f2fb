package dev.loopless.c.wrap;

import dev.loopless.c.name.CNames;
import dev.loopless.c.print.Helpers;
import dev.loopless.source.SourceFile;
import java.util.Set;

/** The pieces of text that several wrappers print. */
final class WrapText {
  private WrapText() {}

  /** The part of a wrapper that is the same for all kernels. */
  static String runtime(String resource) {
    return SourceFile.resource(WrapText.class, resource).text();
  }

  /** Takes a name that is not taken yet, with as many underscores after it as that needs. */
  static String fresh(String wish, Set<String> taken) {
    String name = wish;
    while (!taken.add(name)) {
      name += "_";
    }
    return name;
  }

  /** A C++ header's text inside its include guard. */
  static String guarded(String stem, String text) {
    String guard = "LOOPLESS_" + CNames.identifier(stem) + "_" + Helpers.checksum(text) + "_HPP";
    return "#ifndef %1$s\n#define %1$s\n\n%2$s\n#endif\n".formatted(guard, text);
  }
}
