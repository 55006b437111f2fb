package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the names that syntax assigns to or differentiates by. */
public final class Targets {
  private Targets() {}

  /** The names that a left side binds. An entry or a field is a part of a name, and binds none. */
  public static List<Node.Name> boundBy(Node target) {
    if (target instanceof Node.Name name) {
      return name.text().equals("_") ? List.of() : List.of(name);
    } else if (target instanceof Node.Annotated annotated) {
      return boundBy(annotated.value());
    } else if (target instanceof Node.Tuple tuple) {
      return tuple.items().stream().flatMap(item -> boundBy(item).stream()).toList();
    }
    return List.of();
  }

  /** The names that a statement itself binds, without the statements inside it. */
  public static List<Node.Name> boundByStatement(Node node) {
    if (node instanceof Node.Assign assign && !assign.dotted()) {
      return boundBy(assign.target());
    } else if (node instanceof Node.Function function && function.name() != null) {
      return List.of(function.name());
    }
    return node instanceof Node.Broken broken ? broken.defined() : List.of();
  }

  /** Every name that anything inside a node may bind or assign into. */
  public static List<Node.Name> changedBy(Node node) {
    List<Node.Name> names = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(node));
    while (!pending.isEmpty()) {
      Node next = pending.pop();
      names.addAll(
          next instanceof Node.Assign assign ? roots(assign.target()) : boundByStatement(next));
      pending.addAll(next.children());
    }
    return names;
  }

  /**
   * The leaves of brackets and tuples, each without its indices and fields: {@code q} and {@code u}
   * in {@code [q[k]; u]}. Leaves that are not names are left out.
   */
  public static List<Node.Name> roots(Node node) {
    if (node instanceof Node.Index index) {
      return roots(index.target());
    } else if (node instanceof Node.Field field) {
      return roots(field.target());
    } else if (node instanceof Node.Listing
        || node instanceof Node.Rows
        || node instanceof Node.Tuple) {
      return node.children().stream().flatMap(part -> roots(part).stream()).toList();
    }
    return boundBy(node);
  }
}
