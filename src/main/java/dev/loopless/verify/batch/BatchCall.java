package dev.loopless.verify.batch;

import dev.loopless.uir.Batch;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * One call of a batch's C function. Its instances take the samples in turn, so that a large batch
 * needs few runs of the interpreter and each sample is seen in many positions.
 *
 * @param samples each the first contents of every parameter of one instance. The shared arguments
 *     are those of the first.
 * @param inPlace for some outputs' slots, the slot of the input whose array they are given
 */
public record BatchCall(
    Batch batch,
    int n,
    List<List<long[]>> samples,
    Map<Integer, Integer> inPlace,
    boolean unaligned) {

  /** What one instance is given. */
  public List<long[]> arguments(int instance) {
    List<long[]> buffers = new ArrayList<>(samples.get(instance % samples.size()));
    batch.shared().forEach(slot -> buffers.set(slot, samples.get(0).get(slot)));
    return buffers;
  }

  /** The same call as one of a kernel without a body, whose buffers are the whole arrays. */
  Call flattened(String name) {
    Graph graph = new Graph();
    List<BufferParameter> parameters = new ArrayList<>();
    List<long[]> arrays = new ArrayList<>();
    for (BufferParameter one : batch.instance().parameters()) {
      int slot = parameters.size();
      int count = count(slot);
      int entries = one.buffer().type().size();
      long[] cells = new long[entries * count];
      for (int i = 0; i < count; i++) {
        long[] given = Arrays.copyOf(samples.get(i % samples.size()).get(slot), entries);
        for (int k = 0; k < entries; k++) {
          cells[k * count + i] = given[k];
        }
      }
      Node buffer = graph.buffer(slot, one.buffer().dtype(), cells.length);
      boolean nowArray = one.role() == Role.VALUE && !batch.shared().contains(slot);
      Role role = nowArray ? Role.INPUT : one.role() == Role.STATUS ? Role.OUTPUT : one.role();
      parameters.add(new BufferParameter("p" + slot, buffer, role));
      arrays.add(cells);
    }
    return new Call(
        new UirFunction(name, batch.instance().target(), graph, parameters),
        arrays,
        inPlace,
        unaligned);
  }

  /** One instance's share of the whole arrays. */
  public List<long[]> instance(List<long[]> arrays, int instance) {
    List<long[]> buffers = new ArrayList<>();
    for (long[] array : arrays) {
      int count = count(buffers.size());
      long[] cells = new long[array.length / count];
      Arrays.setAll(cells, k -> array[k * count + instance % count]);
      buffers.add(cells);
    }
    return buffers;
  }

  private int count(int slot) {
    return batch.shared().contains(slot) ? 1 : n;
  }
}
