package dev.loopless.lower.pack;

import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.formula.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Interns packs, so that an operand which several groups want is gathered, and paid for, once. */
final class Packs {
  private final Machine machine;
  private final List<Integer> inputSizes;
  private final Map<Lanes, Pack> interned = new HashMap<>();
  private final @Nullable Pack[] scalars;

  Packs(Machine machine, Expansion expansion) {
    this.machine = machine;
    inputSizes = expansion.inputSizes();
    scalars = new Pack[expansion.scalars().size()];
  }

  Pack of(Lanes lanes) {
    Pack pack = interned.get(lanes);
    if (pack == null) {
      pack = new Pack(lanes, inputSizes, machine);
      interned.put(lanes, pack);
    }
    return pack;
  }

  Pack of(Scalar scalar) {
    Pack pack = scalars[scalar.id()];
    if (pack == null) {
      Lanes lanes = new Lanes(1);
      lanes.set(0, scalar, false);
      pack = new Pack(lanes, inputSizes, machine);
      scalars[scalar.id()] = pack;
    }
    return pack;
  }
}
