package dev.loopless.c;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;

/** Builds a kernel by hand. */
final class KernelBuilder {
  final Graph graph = new Graph();
  private final List<BufferParameter> parameters = new ArrayList<>();

  Node parameter(String name, Role role, DType dtype, int size) {
    Node buffer = graph.buffer(parameters.size(), dtype, size);
    parameters.add(new BufferParameter(name, buffer, role));
    return buffer;
  }

  /** The whole of a new input: a vector, or a scalar for size 0. */
  Node input(DType dtype, int size) {
    return graph.load(parameter("in", Role.INPUT, dtype, Math.max(1, size)), 0, size);
  }

  /** Stores a value as a new output. */
  void output(Node value) {
    graph.store(parameter("out", Role.OUTPUT, value.dtype(), value.type().count()), 0, value);
  }

  UirFunction build(String name, Target target) {
    return new UirFunction(name, target, graph, List.copyOf(parameters));
  }
}
