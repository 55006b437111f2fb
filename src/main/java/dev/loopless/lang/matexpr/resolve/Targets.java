package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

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
      if (next instanceof Tree.Call call && isMarked(call)) {
        call.arguments().forEach(argument -> names.addAll(roots(shown(argument))));
      }
      pending.addAll(next.children());
    }
    return names;
  }

  /** Whether a node calls a function whose name ends in {@code !}, outside any definition. */
  public static boolean callsMutator(Tree node) {
    return (node instanceof Tree.Call call && isMarked(call))
        || (!(node instanceof Tree.Function)
            && node.children().stream().anyMatch(Targets::callsMutator));
  }

  /** The array behind a transpose or a view. */
  private static Tree shown(Tree node) {
    return node instanceof Tree.Call call
            && !call.arguments().isEmpty()
            && (call.callee() instanceof Tree.Operator operator
                ? operator.name().equals("adjoint")
                : Stream.of("view", "vec", "reshape", "transpose").anyMatch(call::calls))
        ? shown(call.arguments().get(0))
        : node;
  }

  private static boolean isMarked(Tree.Call call) {
    Tree callee = call.callee() instanceof Tree.Field field ? field.name() : call.callee();
    return callee instanceof Tree.Name name && name.text().endsWith("!");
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
