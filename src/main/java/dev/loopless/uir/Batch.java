package dev.loopless.uir;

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
public record Batch(Kernel instance, Set<Integer> shared, Kernel setup, Kernel lanes, int width) {
  /** The name of the C function that runs the batch. */
  public String name() {
    return nameFor(instance.name());
  }

  public static String nameFor(String kernel) {
    return kernel + "_batch";
  }

  /** Whether the instances use any shared value, and so need the setup. */
  public boolean hasTables() {
    return lanes.parameters().size() > unshared();
  }

  /** How many parameters differ from one instance to the next. */
  public int unshared() {
    return instance.parameters().size() - shared.size();
  }
}
