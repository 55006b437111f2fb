package dev.loopless.uir.check;

import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks that some order runs every load of a version before the store that overwrites it. A node
 * waits for its operands, and a store for those loads too; an order exists unless waits form a
 * cycle.
 */
final class Ordering {
  /** A long chain is shown by this many links from each end. */
  private static final int LINKS_AT_EACH_END = 4;

  private final Memory memory;
  private final Origins origins;

  /** The loads that each store waits for. */
  private final Map<Node, List<Node>> loads = new HashMap<>();

  private Ordering(Memory memory, Origins origins) {
    this.memory = memory;
    this.origins = origins;
  }

  static void check(Graph graph, Memory memory, Origins origins, UirErrors findings) {
    Ordering ordering = new Ordering(memory, origins);
    for (Node node : graph.nodes()) {
      Node after = node.op() == Plain.LOAD ? memory.successor(node) : null;
      if (after != null) {
        ordering.loads.putIfAbsent(after.operand(1), new ArrayList<>(1));
        ordering.loadsBefore(after.operand(1)).add(node);
      }
    }
    List<Node> cycle = ordering.cycle(graph.nodes());
    if (!cycle.isEmpty()) {
      findings.add(ordering.describe(cycle));
    }
  }

  private List<Node> loadsBefore(Node node) {
    return node.op() == Plain.STORE ? loads.getOrDefault(node, List.of()) : List.of();
  }

  /** Nodes that each wait for the next, and the last for the first; or none. */
  private List<Node> cycle(List<Node> nodes) {
    int[] waitsSeen = new int[nodes.size()];
    boolean[] onPath = new boolean[nodes.size()];
    List<Node> path = new ArrayList<>();
    for (Node start : nodes) {
      path.add(start);
      while (!path.isEmpty()) {
        Node node = path.get(path.size() - 1);
        int operands = node.operands().size();
        int next = waitsSeen[node.id()];
        onPath[node.id()] = next < operands + loadsBefore(node).size();
        if (!onPath[node.id()]) {
          path.remove(path.size() - 1);
          continue;
        }
        waitsSeen[node.id()]++;
        Node awaited =
            next < operands ? node.operand(next) : loadsBefore(node).get(next - operands);
        if (onPath[awaited.id()]) {
          return new ArrayList<>(path.subList(path.indexOf(awaited), path.size()));
        }
        path.add(awaited);
      }
    }
    return List.of();
  }

  private Diagnostic describe(List<Node> cycle) {
    // Only a store waits for a later line, so the last line of a cycle is a load that it awaits.
    Node load = Collections.max(cycle, (a, b) -> Integer.compare(a.id(), b.id()));
    Collections.rotate(cycle, -cycle.indexOf(load));
    int links = cycle.size() - 1;
    Node store = cycle.get(links);
    String version = origins.name(memory.version(load));
    Diagnostic error =
        Diagnostic.error(
            origins.span(load),
            origins.name(load)
                + " loads the version "
                + version
                + ", but cannot run before "
                + origins.name(store)
                + " overwrites it");
    for (int link = 0; link < links; link++) {
      if (link < LINKS_AT_EACH_END || link >= links - LINKS_AT_EACH_END) {
        error =
            error.withNote(
                origins.span(cycle.get(link + 1)), link(cycle.get(link), cycle.get(link + 1)));
      } else if (link == LINKS_AT_EACH_END) {
        error = error.withNote(null, "… " + (links - 2 * LINKS_AT_EACH_END) + " more …");
      }
    }
    return error.withHelp(
        "load from the newer version, or first copy " + version + " into an alloc");
  }

  private String link(Node waiting, Node awaited) {
    String why =
        waiting.operands().contains(awaited)
            ? " needs "
            : " overwrites a version, so it waits for the load ";
    return origins.name(waiting) + why + origins.name(awaited);
  }
}
