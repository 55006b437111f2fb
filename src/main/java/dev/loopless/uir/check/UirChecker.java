package dev.loopless.uir.check;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticPrinter;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;

/** Runs the static checks, on every node whether or not anything uses it. */
public final class UirChecker {
  private UirChecker() {}

  /**
   * Checks a kernel that a pass has built.
   *
   * @throws IllegalStateException if it is invalid, which is a bug in that pass
   */
  public static void verify(UirFunction kernel) {
    UirErrors findings = new UirErrors();
    checkTypes(kernel.graph(), findings);
    if (findings.isEmpty()) {
      checkTyped(kernel, new Origins() {}, findings);
    }
    if (!findings.isEmpty()) {
      throw new IllegalStateException(
          "invalid UIR in "
              + kernel.name()
              + ":\n"
              + DiagnosticPrinter.PLAIN.print(findings.inOrder()));
    }
  }

  /**
   * Checks all but {@link Typing}, which the nodes must already satisfy. Earlier findings mean that
   * statements may be missing from the graph, so that nothing is reported for being absent.
   */
  public static void checkTyped(UirFunction kernel, Origins origins, UirErrors findings) {
    Graph graph = kernel.graph();
    Memory memory = new Memory(graph);
    Stores.check(graph, memory, findings.isEmpty(), origins, findings);
    if (findings.isEmpty()) {
      Ordering.check(graph, memory, origins, findings);
    }
    CallCheck.check(graph, origins, findings);
    Bounds.check(graph, origins, findings);
    RoleCheck.check(kernel, memory, origins, findings);
  }

  private static void checkTypes(Graph graph, UirErrors findings) {
    Typing typing = new Typing(UirDialect.EXTENDED);
    for (Node node : graph.nodes()) {
      try {
        Type type = typing.infer(node.op(), node.operands(), node.type());
        if (!type.equals(node.type())) {
          findings.add(
              Diagnostic.error(null, node + " is " + type + ", but claims " + node.type()));
        }
      } catch (TypeException e) {
        findings.add(e.at(null).withNote(null, "in " + node + ", on " + node.operands()));
      }
    }
  }
}
