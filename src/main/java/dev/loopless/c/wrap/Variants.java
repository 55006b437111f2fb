package dev.loopless.c.wrap;

import dev.loopless.c.Export;
import dev.loopless.matrix.Kernel;
import dev.loopless.uir.Layout;

/** The compiler's stages, lent to a wrapper whose tool is better served by a kernel's variant. */
public interface Variants {
  /** An elaborated kernel after differentiation and simplification. */
  Kernel simplified(Kernel elaborated);

  /** The same, but refused if it needs more than one of so many parts of {@code --max-ops}. */
  Kernel simplifiedIfSmall(Kernel elaborated, int parts);

  /** A simplified kernel as a function with a prefix of its own, after the user's. */
  Export lowered(Kernel simplified, String prefix, Layout layout);
}
