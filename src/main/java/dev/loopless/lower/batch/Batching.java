package dev.loopless.lower.batch;

import dev.loopless.lower.elementary.Elementary;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Kernel.Parameter;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import java.util.ArrayList;
import java.util.List;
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
  public static Batch of(Kernel scalar, Set<Integer> shared, DType floatType) {
    Kernel instance = scalar.target().hasVectors() ? withoutLibm(scalar) : scalar;
    int width = scalar.target().lanes(floatType);
    Sharing sharing = new Sharing(instance, shared);
    return new Batch(
        instance,
        Set.copyOf(shared),
        sharing.setup(),
        Widening.of(instance, sharing, width),
        width);
  }

  /** Expands each elementary function that has a form for vectors. */
  private static Kernel withoutLibm(Kernel kernel) {
    Graph graph = new Graph();
    List<Node> copies = new ArrayList<>();
    for (Node node : kernel.graph().nodes()) {
      List<Node> operands = node.operands().stream().map(old -> copies.get(old.id())).toList();
      copies.add(
          node.op() instanceof Op.Apply apply && Elementary.expands(apply.op())
              ? Elementary.expand(graph, apply.op(), operands.get(0))
              : graph.node(node.op(), operands, node.type()));
    }
    List<Parameter> parameters =
        kernel.parameters().stream()
            .map(old -> new Parameter(old.name(), copies.get(old.buffer().id()), old.role()))
            .toList();
    return new Kernel(kernel.name(), kernel.target(), graph, parameters);
  }
}
