package dev.loopless.c;

import dev.loopless.c.batch.BatchDriver;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.List;

/**
 * Renders verified kernels that share a target. No result may depend on a {@code call} or a {@code
 * param}, and each name must have passed {@link dev.loopless.c.name.CNames#conflict}.
 */
public final class CRenderer {
  private CRenderer() {}

  /** One self-contained file. */
  public static String render(List<UirFunction> kernels) {
    Target target = kernels.isEmpty() ? Target.PORTABLE : kernels.get(0).target();
    TranslationUnit unit = new TranslationUnit(target);
    for (UirFunction kernel : kernels) {
      unit.addKernelWithoutHeader(kernel);
    }
    return Preamble.BANNER + "\n" + Preamble.of(target) + unit.text();
  }

  /** Whether a text starts as every generated file does. */
  public static boolean isGenerated(String text) {
    return text.startsWith(Preamble.BANNER);
  }

  /** A header, and a source file that includes it as {@code STEM.h}. */
  public static CFiles files(String stem, List<Export> exports) {
    Target target = exports.isEmpty() ? Target.PORTABLE : exports.get(0).kernel().target();
    TranslationUnit unit = new TranslationUnit(target);
    for (Export export : exports) {
      if (target != Target.CUDA) {
        unit.addKernel(export.kernel());
      }
      Batch batch = export.batch();
      if (batch != null) {
        BatchDriver.of(batch).define(unit);
      }
    }
    return new CFiles(
        Header.of(stem, target, exports),
        Preamble.BANNER + Header.include(stem) + "\n" + Preamble.of(target) + unit.text(),
        target == Target.CUDA ? ".cu" : ".c");
  }
}
