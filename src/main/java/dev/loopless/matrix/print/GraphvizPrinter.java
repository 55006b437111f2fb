package dev.loopless.matrix.print;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Subroutine;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints kernels for Graphviz, each as a cluster. Names are identifiers, so none needs escaping.
 */
public final class GraphvizPrinter {
  private GraphvizPrinter() {}

  public static String print(List<Kernel> exported) {
    List<Kernel> kernels = new ArrayList<>();
    for (Kernel kernel : exported) {
      kernels.add(kernel);
      Subroutine.calledBy(kernel.results()).forEach(callee -> kernels.add(callee.body()));
    }
    StringBuilder out = new StringBuilder("digraph kernels {\n  node [shape=box];\n");
    for (int k = 0; k < kernels.size(); k++) {
      Kernel kernel = kernels.get(k);
      String prefix = "k" + k + "_";
      out.append("  subgraph cluster_" + k + " {\n    label=\"" + kernel.name() + "\";\n");
      for (Expr expr : Expr.reachable(kernel.results())) {
        String node = prefix + expr.id();
        out.append("    " + node + " [label=\"" + label(expr) + "\\n" + type(expr) + "\"];\n");
        for (int i = 0; i < expr.operands().size(); i++) {
          String position = expr.operands().size() > 1 ? " [label=" + (i + 1) + "]" : "";
          out.append("    " + prefix + expr.operand(i).id() + " -> " + node + position + ";\n");
        }
      }
      for (int i = 0; i < kernel.written().size(); i++) {
        Kernel.Port output = kernel.written().get(i);
        String node = prefix + "out" + i;
        out.append("    " + node + " [label=\"" + output.name() + "\", shape=ellipse];\n");
        out.append("    " + prefix + output.value().id() + " -> " + node + ";\n");
      }
      out.append("  }\n");
    }
    return out.append("}\n").toString();
  }

  private static String label(Expr expr) {
    return expr.op() instanceof Op.Constant constant && expr.shape().isScalar()
        ? Text.number(expr.dtype(), constant.values().get(0)).source()
        : expr.op().label();
  }

  private static String type(Expr expr) {
    int present = expr.pattern().count();
    return expr.shape()
        + " "
        + expr.dtype()
        + (present < expr.shape().size() ? ", " + present + " present" : "");
  }
}
