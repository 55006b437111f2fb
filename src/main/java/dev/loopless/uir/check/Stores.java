package dev.loopless.uir.check;

import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;

/** Checks that the versions of each memory form one chain, with one store for each link. */
final class Stores {
  private Stores() {}

  /**
   * A store cannot have two valid afters: they would be equal statements, and so one node.
   *
   * @param complete whether no statement was left out of the graph, which might be a store's after
   */
  static void check(
      Graph graph, Memory memory, boolean complete, Origins origins, UirErrors findings) {
    Node[] writers = new Node[graph.nodes().size()];
    boolean[] applied = new boolean[writers.length];
    for (Node node : graph.nodes()) {
      if (findings.isFull()) {
        return;
      }
      if (node.op() == Plain.STORE) {
        Node version = memory.version(node);
        if (writers[version.id()] == null) {
          writers[version.id()] = node;
        } else {
          findings.add(twoStores(writers[version.id()], node, version, origins));
        }
      } else if (node.op() == Plain.AFTER) {
        Node store = node.operand(1);
        applied[store.id()] = true;
        if (!memory.version(store).equals(node.operand(0))) {
          findings.add(wrongVersion(node, memory.version(store), origins));
        }
      }
    }
    for (Node store : writers) {
      if (complete && store != null && !applied[store.id()] && !findings.isFull()) {
        String name = origins.name(store);
        findings.add(
            Diagnostic.error(
                    origins.span(store),
                    "the store " + name + " is in no after, so it has no place in the order")
                .withHelp(
                    "name the next version: %next = after "
                        + origins.name(memory.version(store))
                        + " "
                        + name));
      }
    }
  }

  private static Diagnostic twoStores(Node first, Node second, Node version, Origins origins) {
    String name = origins.name(version);
    return Diagnostic.error(
            origins.span(second), "two stores into the version " + name + " have no order")
        .withNote(origins.span(first), origins.name(first) + " also stores into " + name)
        .withHelp(
            "make "
                + origins.name(second)
                + " store into the next version: after "
                + name
                + " "
                + origins.name(first));
  }

  private static Diagnostic wrongVersion(Node after, Node written, Origins origins) {
    Node store = after.operand(1);
    return Diagnostic.error(
            origins.operandSpan(after, 0),
            "after names "
                + origins.name(after.operand(0))
                + ", but its store writes the version "
                + origins.name(written))
        .withNote(
            origins.span(store), origins.name(store) + " stores into " + origins.name(written));
  }
}
