package dev.loopless.lower.pack;

import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.partition.Partition;
import java.util.List;
import java.util.Map;

/**
 * How a kernel is computed: a tiling for each group, in order, and then the stores.
 *
 * @param arguments for each call that is given vectors, what fills its inputs
 * @param cost as {@link Machine} counts it, if the plan was chosen among others
 */
public record Plan(
    Expansion expansion,
    List<Tiling> tilings,
    List<Store> stores,
    Map<Scalar, List<Store>> arguments,
    Homes homes,
    long cost) {
  /** The plan without any vector. */
  public static Plan scalar(Partition partition, Machine machine) {
    return new Plan(
        partition.expansion(),
        partition.groups().stream().map(group -> new Tiling(List.of(), group.members())).toList(),
        Store.cover(
            partition.expansion().outputs(), 1, new Packs(machine, partition.expansion()), machine),
        Map.of(),
        new Homes(machine, partition.ids()),
        0);
  }
}
