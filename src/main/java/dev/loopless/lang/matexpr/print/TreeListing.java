package dev.loopless.lang.matexpr.print;

import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.print.Sketch;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints the products of parsing and of name resolution. */
public final class TreeListing {
  private record Nested(Tree node, int depth) {}

  private TreeListing() {}

  /** A line for each node of the syntax tree, indented under its parent. */
  public static String tree(MatexprProgram program) {
    StringBuilder out = new StringBuilder();
    for (Nested each : walk(program)) {
      Tree node = each.node;
      out.append(
          "  ".repeat(each.depth) + node.getClass().getSimpleName() + " " + place(node.span()));
      out.append("  " + Sketch.excerpt(node.span().text().lines().findFirst().orElse("")) + "\n");
    }
    return out.toString();
  }

  /** A line for each binding, with the places of the names that refer to it. */
  public static String bindings(MatexprProgram program) {
    Map<Binding, List<Tree.Name>> uses = new LinkedHashMap<>();
    for (Resolution.Occurrence each : program.resolution().occurrences()) {
      uses.computeIfAbsent(each.binding(), unused -> new ArrayList<>()).add(each.name());
    }
    StringBuilder out = new StringBuilder();
    uses.forEach(
        (binding, names) -> {
          out.append(
              binding.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')
                  + " "
                  + names.get(0).text()
                  + " at");
          names.forEach(name -> out.append(" " + place(name.span())));
          out.append("\n");
        });
    return out.toString();
  }

  private static List<Nested> walk(MatexprProgram program) {
    List<Nested> order = new ArrayList<>();
    Deque<Nested> pending = new ArrayDeque<>();
    program.statements().forEach(statement -> pending.addLast(new Nested(statement, 0)));
    while (!pending.isEmpty()) {
      Nested next = pending.removeFirst();
      order.add(next);
      List<Tree> children = next.node.children();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.addFirst(new Nested(children.get(i), next.depth + 1));
      }
    }
    return order;
  }

  private static String place(Span span) {
    return span.line() + ":" + span.column();
  }
}
