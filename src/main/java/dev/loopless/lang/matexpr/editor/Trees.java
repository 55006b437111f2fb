package dev.loopless.lang.matexpr.editor;

import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Walks syntax trees. */
final class Trees {
  private Trees() {}

  /** The roots and all nodes inside them, in source order. A file included twice counts once. */
  static List<Tree> all(List<Tree> roots) {
    Set<Tree> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Tree> all = new ArrayList<>();
    Deque<Tree> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Tree node = pending.pop();
      if (seen.add(node)) {
        all.add(node);
        List<Tree> children = node.children();
        for (int at = children.size() - 1; at >= 0; at--) {
          pending.push(children.get(at));
        }
      }
    }
    return all;
  }
}
