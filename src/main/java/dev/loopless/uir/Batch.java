package dev.loopless.uir;

import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.List;
import java.util.Set;

/**
 * A kernel rearranged to run on many instances, in two parts that <em>tables</em> join: one buffer
 * for each dtype, which holds what all instances have in common.
 *
 * @param instance the scalar kernel whose bits each instance gets
 * @param shared the slots of the arguments that all instances share
 * @param setup runs once. Its parameters are the shared ones, then the tables, which it fills.
 * @param lanes runs on {@code width} instances, with entry {@code k} of instance {@code i} in cell
 *     {@code k * width + i}. Its parameters are the unshared ones, then the tables.
 */
public record Batch(
    UirFunction instance, Set<Integer> shared, UirFunction setup, UirFunction lanes, int width) {
  /** The name of the C function that runs the batch. */
  public String name() {
    return nameFor(instance.name());
  }

  public static String nameFor(String kernel) {
    return kernel + "_batch";
  }

  /** The parameters of {@link #lanes} that differ from one instance to the next. */
  public List<BufferParameter> unshared() {
    return lanes.parameters().subList(0, instance.parameters().size() - shared.size());
  }

  /** The rest of them. With none, the setup is not needed. */
  public List<BufferParameter> tables() {
    return lanes.parameters().subList(unshared().size(), lanes.parameters().size());
  }
}
