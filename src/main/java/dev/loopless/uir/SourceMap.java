package dev.loopless.uir;

import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For a reader of the C: where the nodes of a graph come from, and what the source calls them. */
public final class SourceMap {
  private final List<@Nullable Span> places = new ArrayList<>();
  private final Map<Node, String> names = new HashMap<>();

  /** Attributes the nodes that have been added to a graph since the last call. */
  public void attribute(Graph graph, @Nullable Span place) {
    while (places.size() < graph.nodes().size()) {
      places.add(place);
    }
  }

  /** Names a node, such as {@code P[1,2]}, unless it has a name. */
  public void name(Node node, @Nullable String name) {
    if (name != null) {
      names.putIfAbsent(node, name);
    }
  }

  public @Nullable Span place(Node node) {
    return node.id() < places.size() ? places.get(node.id()) : null;
  }

  public @Nullable String name(Node node) {
    return names.get(node);
  }
}
