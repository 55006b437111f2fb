package dev.loopless.uir.print;

import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.Watcher;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/** Prints each statement with its value as it is evaluated, indented inside calls. */
public final class TracePrinter implements Watcher {
  /** Without a bound, a long chain of calls would print a square of spaces. */
  private static final int DEEPEST_INDENT = 20;

  private final StatementText statements;
  private final Map<Node, String> names;
  private final Consumer<String> lines;

  public TracePrinter(UirDialect dialect, Map<Node, String> names, Consumer<String> lines) {
    statements = new StatementText(dialect);
    this.names = names;
    this.lines = lines;
  }

  @Override
  public void entering(Node call, int depth) {
    print(depth, statement(call));
  }

  @Override
  public void computed(Node node, IntToLongFunction lanes, int depth) {
    if (!names.containsKey(node)) {
      return; // A literal operand.
    }
    if (node.op() == Plain.STORE) {
      print(depth, statement(node));
    } else if (node.op() == Plain.ASSERT) {
      print(depth, statement(node) + (lanes.applyAsLong(0) < 0 ? " → holds" : " → fails"));
    } else {
      String subject = node.op() == Plain.CALL ? names.get(node) : statement(node);
      print(depth, subject + " → " + LiteralText.beginning(node.type(), lanes));
    }
  }

  private String statement(Node node) {
    return names.get(node) + " = " + statements.of(node, this::operand);
  }

  private String operand(Node node) {
    String name = names.get(node);
    return name == null ? statements.literal(node) : name;
  }

  private void print(int depth, String line) {
    lines.accept("  ".repeat(Math.min(depth, DEEPEST_INDENT)) + line);
  }
}
