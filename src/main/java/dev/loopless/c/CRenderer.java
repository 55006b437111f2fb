package dev.loopless.c;

import dev.loopless.abi.Signature;
import dev.loopless.c.batch.BatchDriver;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.List;
import java.util.Map;

/**
 * Renders verified kernels that share a target. No result may depend on a {@code call} or a {@code
 * param}, and each name must have passed {@link dev.loopless.c.name.CNames#conflict}.
 */
public final class CRenderer {
  private CRenderer() {}

  /** One self-contained file. */
  public static String render(List<UirFunction> kernels) {
    return selfContained(
        kernels.stream().map(kernel -> new Export(kernel, Signature.of(kernel), null)).toList());
  }

  /** The same for kernels that may take structs. Batches are left out. */
  public static String selfContained(List<Export> exports) {
    Target target = exports.isEmpty() ? Target.PORTABLE : exports.get(0).kernel().target();
    TranslationUnit unit = new TranslationUnit(target);
    for (Export export : exports) {
      unit.addKernelWithoutHeader(export.kernel(), export.signature());
    }
    return Preamble.BANNER + "\n" + Preamble.of(target) + StructTypes.of(exports) + unit.text();
  }

  /** Part of a larger file, in which each matrix of a struct is a parameter of its own. */
  public static String definitions(List<UirFunction> kernels) {
    return render(kernels).substring(Preamble.BANNER.length());
  }

  /** C or C++, marked as generated. */
  public static String withBanner(String text) {
    return Preamble.BANNER + text;
  }

  /** A text whose comments start with {@code #}, marked as generated. */
  public static String withScriptBanner(String text) {
    return Preamble.SCRIPT_BANNER + text;
  }

  /** Whether a text starts as every generated file does. */
  public static boolean isGenerated(String text) {
    return text.startsWith(Preamble.BANNER) || text.startsWith(Preamble.SCRIPT_BANNER);
  }

  /** A header, and a source file that includes it as {@code STEM.h}. */
  public static CFiles files(String stem, List<Export> exports) {
    return files(stem, exports, Map.of());
  }

  /** With other symbols for some functions, which C programs still call by their names. */
  public static CFiles files(String stem, List<Export> exports, Map<String, String> symbols) {
    Target target = exports.isEmpty() ? Target.PORTABLE : exports.get(0).kernel().target();
    TranslationUnit unit = new TranslationUnit(target);
    for (Export export : exports) {
      if (target != Target.CUDA) {
        unit.addKernel(export.kernel(), export.signature());
      }
      Batch batch = export.batch();
      if (batch != null) {
        BatchDriver.of(batch, export.signature()).define(unit);
      }
    }
    return new CFiles(
        Header.of(stem, target, exports, symbols),
        Preamble.BANNER + Header.include(stem) + "\n" + Preamble.of(target) + unit.text(),
        target == Target.CUDA ? ".cu" : ".c");
  }
}
