package dev.loopless.uir.print;

import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * Draws kernels for Graphviz. Values are ellipses and memory is boxes. A solid arrow carries an
 * operand, and a dashed one leads from a load to the store that must wait for it.
 */
public final class DotPrinter {
  private static final int LABEL_WIDTH = 60;
  private static final StatementText STATEMENTS = new StatementText(UirDialect.PLAIN);

  private final StringBuilder text =
      new StringBuilder("digraph uir {\n  node [fontname=monospace];\n");
  private int clusters;

  public static String print(List<UirFunction> kernels) {
    DotPrinter printer = new DotPrinter();
    kernels.stream()
        .flatMap(kernel -> kernel.withCallees().stream())
        .forEach(function -> printer.add(function, Map.of()));
    return printer.finish();
  }

  /** Draws a kernel in a frame of its own, with the given names for any of its nodes. */
  public void add(UirFunction kernel, Map<Node, String> given) {
    Map<Node, String> names = new HashMap<>(given);
    kernel
        .parameters()
        .forEach(parameter -> names.putIfAbsent(parameter.buffer(), parameter.name()));
    text.append("  subgraph cluster").append(++clusters).append(" {\n");
    text.append("    label=\"").append(escape(kernel.name())).append("\";\n");
    Memory memory = new Memory(kernel.graph());
    for (Node node : kernel.graph().nodes()) {
      if (!node.isConstant() || names.containsKey(node)) {
        draw(node, names);
      }
      Node after = node.op() == Plain.LOAD ? memory.successor(node) : null;
      if (after != null) {
        arrow(node, after.operand(1), " [style=dashed]");
      }
    }
    text.append("  }\n");
  }

  public String finish() {
    return text + "}\n";
  }

  private void draw(Node node, Map<Node, String> names) {
    String statement =
        STATEMENTS.of(
            node,
            operand ->
                names.getOrDefault(
                    operand,
                    operand.isConstant() ? STATEMENTS.literal(operand) : operand.toString()));
    String label =
        StringUtils.abbreviate(
            names.getOrDefault(node, node.toString()) + " = " + statement, "…", LABEL_WIDTH);
    text.append("    ").append(id(node)).append(" [label=\"").append(escape(label));
    text.append("\\n").append(node.type()).append('"');
    text.append(node.type().kind() == Type.Kind.VALUE ? "" : ", shape=box").append("];\n");
    node.operands().stream()
        .distinct()
        .filter(operand -> !operand.isConstant() || names.containsKey(operand))
        .forEach(operand -> arrow(operand, node, ""));
  }

  private void arrow(Node from, Node to, String style) {
    text.append("    ").append(id(from)).append(" -> ").append(id(to)).append(style).append(";\n");
  }

  private String id(Node node) {
    return "k" + clusters + "n" + node.id();
  }

  private static String escape(String label) {
    return StringUtils.replaceEach(
        label, new String[] {"\\", "\"", "&"}, new String[] {"\\\\", "\\\"", "&amp;"});
  }
}
