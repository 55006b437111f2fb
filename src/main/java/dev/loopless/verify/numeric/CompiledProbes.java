package dev.loopless.verify.numeric;

import dev.loopless.matrix.Kernel;
import dev.loopless.verify.sample.Routine;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@link Probes}, ready to run. */
final class CompiledProbes {
  final Probes probes;
  final Routine symbolic;
  final Routine nudged;
  private final Function<Kernel, Routine> trusted;
  private @Nullable Routine nudgedSymbolic;

  CompiledProbes(
      Probes probes, Function<Kernel, Routine> tested, Function<Kernel, Routine> trusted) {
    this.probes = probes;
    this.trusted = trusted;
    symbolic = tested.apply(probes.symbolic());
    nudged = trusted.apply(probes.nudged());
  }

  /** The largest of the three, and needed only when a slope is under suspicion. */
  Routine nudgedSymbolic() {
    if (nudgedSymbolic == null) {
      nudgedSymbolic = trusted.apply(probes.nudgedSymbolic());
    }
    return nudgedSymbolic;
  }
}
