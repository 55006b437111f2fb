package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the names that syntax assigns to or differentiates by. */
public final class Targets {
  private Targets() {}

  /** Every name that anything inside a node may bind or assign into. */
  public static List<Tree.Name> changedBy(Tree node) {
    List<Tree.Name> names = new ArrayList<>();
    Deque<Tree> pending = new ArrayDeque<>(List.of(node));
    while (!pending.isEmpty()) {
      Tree next = pending.pop();
      names.addAll(next instanceof Tree.Assign assign ? roots(assign.target()) : next.defined());
      pending.addAll(next.children());
    }
    return names;
  }

  /**
   * The leaves of brackets and tuples, each without its indices and fields: {@code q} and {@code u}
   * in {@code [q[k]; u]}. Leaves that are not names are left out.
   */
  public static List<Tree.Name> roots(Tree node) {
    if (node instanceof Tree.Part part) {
      return roots(part.target());
    }
    return node instanceof Tree.Bracketed || node instanceof Tree.Tuple
        ? node.children().stream().flatMap(part -> roots(part).stream()).toList()
        : node.boundNames();
  }
}
