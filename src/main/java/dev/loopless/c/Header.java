package dev.loopless.c;

import dev.loopless.c.batch.BatchDriver;
import dev.loopless.c.name.CNames;
import dev.loopless.c.print.Helpers;
import dev.loopless.c.print.Prototype;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import java.util.List;
import java.util.Map;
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
    if (CNames.hidesHeader(stem)) {
      throw new DiagnosticException(
          Diagnostic.error(null, stem + ".h would hide the system header of that name")
              .withHelp("rename the file or the entry point, for example to " + stem + "_kernels"));
    }
    return "#include \"" + stem + ".h\"\n";
  }

  static String of(String stem, Target target, List<Export> exports, Map<String, String> symbols) {
    boolean cuda = target == Target.CUDA;
    StringBuilder declarations = new StringBuilder();
    symbols.forEach((name, symbol) -> declarations.append(linkedAs(name, symbol)));
    SizeConstants sizes = new SizeConstants(exports);
    for (Export export : exports) {
      declarations.append(sizes.of(export));
      declarations.append(StatusCodes.of(export.kernel().name(), export.signature().failures()));
      if (!cuda) {
        declarations.append(DocComment.of(export));
        declarations.append(Prototype.of(export.kernel(), export.signature())).append(";\n\n");
      }
      Batch batch = export.batch();
      if (batch != null) {
        declarations.append(DocComment.of(batch, export.signature()));
        declarations.append(BatchDriver.of(batch, export.signature()).prototype()).append(";\n\n");
      }
    }
    String definitions = StructTypes.of(exports) + (cuda ? deviceFunctions(exports) : "");
    // The stem is not enough: one source compiled with two prefixes gives two STEM.h.
    String guard =
        CNames.identifier(stem) + "_" + Helpers.checksum(stem + definitions + declarations);
    return Preamble.BANNER
        + """
        #ifndef LOOPLESS_%1$s_H
        #define LOOPLESS_%1$s_H

        #include <stdbool.h>
        #include <stddef.h>
        #include <stdint.h>

        %2$s#ifdef __cplusplus
        extern "C" {
        #endif

        %3$s#ifdef __cplusplus
        }
        #endif

        #endif
        """
            .formatted(guard, definitions, declarations);
  }

  /** The pragma renames only the function. A macro would also rename members of that name. */
  private static String linkedAs(String name, String symbol) {
    return """
        /* To the linker this is %2$s, because a wrapper needs the symbol %1$s. */
        #ifdef __PRAGMA_REDEFINE_EXTNAME
        #pragma redefine_extname %1$s %2$s
        #else
        #define %1$s %2$s
        #endif

        """
        .formatted(name, symbol);
  }

  /** They are defined here so that users' kernels can inline them, with no device linking. */
  private static String deviceFunctions(List<Export> exports) {
    TranslationUnit unit = new TranslationUnit(Target.CUDA);
    for (Export export : exports) {
      unit.addKernelOnce(DocComment.of(export), export.kernel(), export.signature());
    }
    return "#include <cuda_runtime_api.h>\n\n#ifdef __CUDACC__\n"
        + Preamble.of(Target.CUDA)
        + unit.text()
        + "#endif\n\n";
  }
}
