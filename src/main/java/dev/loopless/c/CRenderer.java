package dev.loopless.c;

import dev.loopless.c.name.Scope;
import dev.loopless.c.print.Body;
import dev.loopless.c.print.Helpers;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Renders verified kernels that share a target. No result may depend on a {@code call} or a {@code
 * param}, and each name must have passed {@link dev.loopless.c.name.CNames#conflict}.
 */
public final class CRenderer {
  private CRenderer() {}

  /** One self-contained file. */
  public static String render(List<Kernel> kernels) {
    return Preamble.BANNER + "\n" + definitions(kernels);
  }

  /** A header, and a source file that includes it as {@code STEM.h}. */
  public static CFiles files(String stem, List<Export> exports) {
    List<Kernel> kernels = exports.stream().map(Export::kernel).toList();
    return new CFiles(
        Header.of(stem, exports),
        Preamble.BANNER + Header.include(stem) + "\n" + definitions(kernels));
  }

  private static String definitions(List<Kernel> kernels) {
    Target target = kernels.isEmpty() ? Target.PORTABLE : kernels.get(0).target();
    Helpers helpers =
        new Helpers(
            target.hasVectors() ? "static inline __attribute__((always_inline))" : "static inline");
    List<String> functions = new ArrayList<>();
    for (Kernel kernel : kernels) {
      functions.add(
          Prototype.of(kernel) + " {\n" + Body.print(kernel, new Scope(kernel), helpers) + "}\n");
    }
    return Preamble.of(target) + helpers.text() + String.join("\n", functions);
  }
}
