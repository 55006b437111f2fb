package dev.loopless.c;

import dev.loopless.c.name.CNames;
import dev.loopless.source.DiagnosticException;
import java.util.List;
import java.util.regex.Pattern;

/** The header that declares a file's kernels to C and C++. */
final class Header {
  /** An include directive has no escapes: these end it, or are undefined in it. */
  private static final Pattern UNQUOTABLE = Pattern.compile("[\"\\\\\\p{Cntrl}]|\\?\\?");

  private Header() {}

  static String include(String stem) {
    if (UNQUOTABLE.matcher(stem).find()) {
      throw new DiagnosticException(
          null, "C cannot include a header named " + stem + ".h: rename the file");
    }
    return "#include \"" + stem + ".h\"\n";
  }

  static String of(String stem, List<Export> exports) {
    StringBuilder declarations = new StringBuilder();
    for (Export export : exports) {
      declarations.append(Documentation.of(export));
      declarations.append(Prototype.of(export.kernel())).append(";\n\n");
    }
    // Named after a kernel, since one source compiled with two prefixes gives two STEM.h.
    String name = exports.isEmpty() ? CNames.identifier(stem) : exports.get(0).kernel().name();
    return Preamble.BANNER
        + """
        #ifndef LOOPLESS_%1$s_H
        #define LOOPLESS_%1$s_H

        #include <stdbool.h>
        #include <stdint.h>

        #ifdef __cplusplus
        extern "C" {
        #endif

        %2$s#ifdef __cplusplus
        }
        #endif

        #endif
        """
            .formatted(name, declarations);
  }
}
