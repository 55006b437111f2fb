package dev.loopless.lower;

import dev.loopless.abi.Signature;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.OperationCount;
import dev.loopless.uir.rolled.Procedure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A kernel in UIR, and what its callers must know. */
public record Lowered(UirFunction kernel, Signature signature) {
  /**
   * The arithmetic operations that the results need, a vector operation counting once and a fused
   * multiply-add twice. Loads, stores, shuffles and sign changes are not counted. A function or the
   * body of a loop counts once, however often it runs, but in code for size only a run-time loop
   * does. The careful path behind a shortcut does not count.
   */
  public long operations() {
    Procedure procedure = kernel.procedure();
    return procedure == null
        ? usualParts(kernel, new HashSet<>()).stream()
            .mapToLong(function -> operations(function))
            .sum()
        : OperationCount.of(procedure, function -> operations(function));
  }

  /** Adds a function and its callees, apart from those that hardly ever run. */
  private static Set<UirFunction> usualParts(UirFunction function, Set<UirFunction> found) {
    if (found.add(function)) {
      for (Node node : function.graph().nodes()) {
        if (node.op() instanceof Op.Invoke invoke && !invoke.rare()) {
          usualParts(invoke.callee(), found);
        }
      }
    }
    return found;
  }

  /** Those that the C compiler sees, to which an operation in any loop counts once. */
  public long writtenOperations() {
    return Procedure.straightParts(kernel).stream()
        .mapToLong(function -> operations(function))
        .sum();
  }

  /** Those of one function, without its callees. */
  public static long operations(UirFunction kernel) {
    List<Node> nodes = kernel.graph().nodes();
    boolean[] needed =
        kernel
            .graph()
            .neededBy(nodes.stream().filter(node -> node.op() == Op.Plain.STORE).toList());
    long count = 0;
    for (Node node : nodes) {
      if (needed[node.id()] && node.op() instanceof Op.Apply apply && apply.op() != ScalarOp.NEG) {
        count += apply.op() == ScalarOp.FMA ? 2 : 1;
      }
    }
    return count;
  }
}
