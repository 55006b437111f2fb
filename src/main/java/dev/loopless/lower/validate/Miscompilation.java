package dev.loopless.lower.validate;

import dev.loopless.uir.Target;
import java.util.Locale;

/** Lowering changed what a kernel computes. That is a bug in loopless, never in its input. */
public final class Miscompilation extends IllegalStateException {
  private static final long serialVersionUID = 1;

  Miscompilation(String message) {
    super(message);
  }

  Miscompilation(String kernel, Target target, String result, String step) {
    this(
        "'%s' of %s would be wrong on %s: it changed while %s"
            .formatted(result, kernel, target.name().toLowerCase(Locale.ROOT), step));
  }
}
