package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the names that syntax assigns to or differentiates by. */
public final class Targets {
  private Targets() {}

  /** The names that a left side binds. An entry or a field is a part of a name, and binds none. */
  public static List<Tree.Name> boundBy(Tree target) {
    if (target instanceof Tree.Name name) {
      return name.text().equals("_") ? List.of() : List.of(name);
    } else if (target instanceof Tree.Annotated annotated) {
      return boundBy(annotated.value());
    } else if (target instanceof Tree.Tuple tuple) {
      return tuple.items().stream().flatMap(item -> boundBy(item).stream()).toList();
    }
    return List.of();
  }

  /** The names that a statement itself binds, without the statements inside it. */
  public static List<Tree.Name> boundByStatement(Tree node) {
    if (node instanceof Tree.Assign assign && !assign.dotted()) {
      return boundBy(assign.target());
    } else if (node instanceof Tree.Function function && function.name() != null) {
      return List.of(function.name());
    }
    return node instanceof Tree.Broken broken ? broken.defined() : List.of();
  }

  /** Every name that anything inside a node may bind or assign into. */
  public static List<Tree.Name> changedBy(Tree node) {
    List<Tree.Name> names = new ArrayList<>();
    Deque<Tree> pending = new ArrayDeque<>(List.of(node));
    while (!pending.isEmpty()) {
      Tree next = pending.pop();
      names.addAll(
          next instanceof Tree.Assign assign ? roots(assign.target()) : boundByStatement(next));
      pending.addAll(next.children());
    }
    return names;
  }

  /**
   * The leaves of brackets and tuples, each without its indices and fields: {@code q} and {@code u}
   * in {@code [q[k]; u]}. Leaves that are not names are left out.
   */
  public static List<Tree.Name> roots(Tree node) {
    if (node instanceof Tree.Index index) {
      return roots(index.target());
    } else if (node instanceof Tree.Field field) {
      return roots(field.target());
    } else if (node instanceof Tree.Listing
        || node instanceof Tree.Rows
        || node instanceof Tree.Tuple) {
      return node.children().stream().flatMap(part -> roots(part).stream()).toList();
    }
    return boundBy(node);
  }
}
