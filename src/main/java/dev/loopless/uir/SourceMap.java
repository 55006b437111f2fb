package dev.loopless.uir;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** For a reader of the C: where the nodes of a graph come from, and what the source calls them. */
public final class SourceMap {
  /** The source line of the nodes from each id on, such as {@code pick.mx:2}. */
  private final NavigableMap<Integer, String> lines = new TreeMap<>();

  private int attributed;
  private final Map<Node, String> names = new HashMap<>();

  /** Attributes the nodes that were added to a graph since the last call. Null keeps the line. */
  public void attribute(Graph graph, @Nullable String line) {
    if (line != null && attributed < graph.nodes().size() && !line.equals(lineAt(attributed))) {
      lines.put(attributed, line);
    }
    attributed = graph.nodes().size();
  }

  /** Names a node, such as {@code P[1,2]}, unless it has a name. */
  public void name(Node node, @Nullable String name) {
    if (name != null) {
      names.putIfAbsent(node, name);
    }
  }

  public @Nullable String line(Node node) {
    return lineAt(node.id());
  }

  private @Nullable String lineAt(int id) {
    Map.Entry<Integer, String> latest = lines.floorEntry(id);
    return latest == null ? null : latest.getValue();
  }

  public @Nullable String name(Node node) {
    return names.get(node);
  }
}
