package dev.loopless.lower.emit;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.pack.Homes;
import dev.loopless.lower.pack.Tile;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The nodes of what has been computed so far, and of inputs and constants on demand. */
final class Emitted {
  private final Graph graph;
  private final Homes homes;
  private final List<Node> inputs;
  private final ScalarNames names;
  private final Map<Scalar, Node> scalars = new HashMap<>();
  private final Map<Tile, LazyVector> tiles = new HashMap<>();

  Emitted(Graph graph, Homes homes, List<Node> inputs, ScalarNames names) {
    this.names = names;
    this.graph = graph;
    this.homes = homes;
    this.inputs = inputs;
  }

  void define(Scalar scalar, Node node) {
    scalars.put(scalar, node);
    graph.sources().name(node, names.of(scalar));
  }

  void define(Tile tile, Node node) {
    tiles.put(tile, new LazyVector(tile.width(), () -> node));
    graph.sources().name(node, names.of(tile.members()));
  }

  LazyVector of(Tile tile) {
    return requireNonNull(tiles.get(tile));
  }

  Node of(Scalar scalar) {
    Node node = scalars.get(scalar);
    if (node == null) {
      node = fetch(scalar);
      define(scalar, node);
    }
    return node;
  }

  Node load(int input, int offset, int width) {
    return graph.load(inputs.get(input), offset, width);
  }

  private Node fetch(Scalar scalar) {
    if (scalar.isConstant()) {
      return graph.constant(scalar.dtype(), scalar.value());
    }
    if (scalar.isNegation()) {
      return graph.apply(ScalarOp.NEG, of(scalar.unsigned()));
    }
    if (scalar.formula() instanceof Formula.Load load) {
      return load(load.input(), load.offset(), 0);
    }
    return graph.index(of(requireNonNull(homes.tile(scalar))).node(), homes.lane(scalar));
  }
}
