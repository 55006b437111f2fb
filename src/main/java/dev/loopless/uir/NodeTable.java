package dev.loopless.uir;

import org.jspecify.annotations.Nullable;

/**
 * Finds the node for an equal statement. It is an open-addressed table of the nodes themselves,
 * because a key and an entry for each would double the memory of a large graph.
 */
final class NodeTable {
  private @Nullable Node[] nodes = new Node[64];
  private int[] hashes = new int[64];
  private int size;

  /** The node that says what {@code fresh} says, which is {@code fresh} if it is the first. */
  Node intern(Node fresh) {
    int hash = hash(fresh);
    int mask = nodes.length - 1;
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      Node known = nodes[at];
      if (known == null) {
        nodes[at] = fresh;
        hashes[at] = hash;
        if (++size > nodes.length / 2) {
          grow();
        }
        return fresh;
      }
      if (hashes[at] == hash && same(known, fresh)) {
        return known;
      }
    }
  }

  private void grow() {
    @Nullable Node[] oldNodes = nodes;
    int[] oldHashes = hashes;
    nodes = new Node[2 * oldNodes.length];
    hashes = new int[nodes.length];
    int mask = nodes.length - 1;
    for (int old = 0; old < oldNodes.length; old++) {
      if (oldNodes[old] != null) {
        int at = oldHashes[old] & mask;
        while (nodes[at] != null) {
          at = (at + 1) & mask;
        }
        nodes[at] = oldNodes[old];
        hashes[at] = oldHashes[old];
      }
    }
  }

  // A record's own equals and hashCode take tens of milliseconds to link, so neither is used.
  private static boolean same(Node a, Node b) {
    return a.op().getClass() == b.op().getClass()
        && ((a.op() instanceof Op.Shuffle first && b.op() instanceof Op.Shuffle second)
            ? first.lanes().equals(second.lanes())
            : a.op().key() == b.op().key())
        && (!(a.op() instanceof Op.Lookup first && b.op() instanceof Op.Lookup second)
            || first.table().equals(second.table()))
        && a.type().equals(b.type())
        && a.operands().equals(b.operands());
  }

  private static int hash(Node node) {
    long hash = mix(mix(0, node.op().key()), node.type().hashCode());
    for (int at = 0; at < node.operands().size(); at++) {
      hash = mix(hash, node.operand(at).id());
    }
    return (int) (mix(hash, 0) >>> 32);
  }

  private static long mix(long hash, long value) {
    long product = (hash + value + 1) * 0x9e3779b97f4a7c15L;
    return product ^ (product >>> 29);
  }
}
