package dev.loopless.lower.batch;

import dev.loopless.lower.validate.BatchValidator;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a batch of a kernel that reads and writes only scalars at constant offsets. No operation is
 * changed by being shared or widened, so neither changes a bit of the results.
 */
public final class Batching {
  private Batching() {}

  /**
   * Makes the batch.
   *
   * @param shared the slots of the arguments that all instances share
   * @param floatType decides how many instances fill a register
   */
  public static Batch of(UirFunction instance, Set<Integer> shared, DType floatType) {
    return instance.isRolled()
        ? oneByOne(instance, shared)
        : ofWidth(instance, shared, instance.target().lanes(floatType));
  }

  /** The same batch in registers of half the size, or in scalars below the narrowest. */
  public static Batch narrowed(Batch batch, DType floatType) {
    int half = batch.width() / 2;
    boolean fillsRegister = half * floatType.bits() >= Target.NARROWEST_VECTOR_BITS;
    return ofWidth(batch.instance(), batch.shared(), fillsRegister ? half : 1);
  }

  private static Batch ofWidth(UirFunction instance, Set<Integer> shared, int width) {
    Map<Op.Invoke, Op.Invoke> callees = new HashMap<>();
    for (Op.Invoke invoke : width == 1 ? List.<Op.Invoke>of() : instance.invocations()) {
      UirFunction lanes =
          ofWidth(invoke.callee(), Set.of(), width, callees, /* hasSetup= */ false).lanes();
      UirFunction named = lanes.named(invoke.callee().name());
      callees.put(invoke, new Op.Invoke(named, invoke.repeats(), invoke.rare(), invoke.origin()));
    }
    return ofWidth(instance, shared, width, callees, /* hasSetup= */ true);
  }

  /** A callee is widened as a batch of its own, in which nothing is shared. */
  private static Batch ofWidth(
      UirFunction instance,
      Set<Integer> shared,
      int width,
      Map<Op.Invoke, Op.Invoke> callees,
      boolean hasSetup) {
    SharedWork sharing = new SharedWork(instance, shared, hasSetup);
    Batch batch =
        new Batch(
            instance,
            Set.copyOf(shared),
            sharing.setup(),
            Widening.of(instance, sharing, width, invoke -> callees.getOrDefault(invoke, invoke)),
            width);
    BatchValidator.check(batch);
    return batch;
  }

  /** Loops over arrays are not widened. The batch calls them, so its own parts are empty. */
  private static Batch oneByOne(UirFunction instance, Set<Integer> shared) {
    List<BufferParameter> unshared = new ArrayList<>();
    for (int slot = 0; slot < instance.parameters().size(); slot++) {
      BufferParameter each = instance.parameters().get(slot);
      if (!shared.contains(slot)) {
        Role role = each.role() == Role.VALUE ? Role.INPUT : each.role();
        unshared.add(new BufferParameter(each.name(), each.buffer(), role));
      }
    }
    UirFunction setup = new UirFunction(instance.name(), instance.target(), new Graph(), List.of());
    UirFunction lanes =
        new UirFunction(instance.name(), instance.target(), instance.graph(), unshared);
    return new Batch(instance, Set.copyOf(shared), setup, lanes, 1);
  }
}
