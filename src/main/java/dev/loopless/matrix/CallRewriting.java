package dev.loopless.matrix;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pass that replaces every subroutine of a kernel, callees first, and the calls of each. */
public interface CallRewriting {
  /** What replaces a subroutine whose own calls have been replaced. */
  Subroutine callee(Subroutine callee);

  /** What replaces one result of a call, given the new callee and the arguments. */
  default Expr call(Graph graph, Expr old, Op.Call call, List<Expr> arguments) {
    return graph.node(call, arguments);
  }

  default Kernel applyTo(Kernel kernel) {
    Map<Subroutine, Subroutine> replaced = new HashMap<>();
    for (Subroutine old : Subroutine.calledBy(kernel.results())) {
      replaced.put(old, callee(old.with(withCalls(old.body(), replaced))));
    }
    return replaced.isEmpty() ? kernel : withCalls(kernel, replaced);
  }

  private Kernel withCalls(Kernel kernel, Map<Subroutine, Subroutine> replaced) {
    Graph graph = kernel.graph();
    Map<Expr, Expr> copies = new HashMap<>();
    for (Expr expr : Expr.reachable(kernel.results())) {
      List<Expr> operands = expr.operands().stream().map(copies::get).toList();
      Expr copy;
      if (expr.op() instanceof Op.Call old) {
        Op.Call call = new Op.Call(requireNonNull(replaced.get(old.callee())), old.result());
        copy = call(graph.at(expr.origin()), expr, call, operands);
      } else {
        copy = graph.rebuild(expr, operands);
      }
      copies.put(expr, copy.named(expr.name()));
    }
    return kernel.withResults(kernel.results().stream().map(copies::get).toList());
  }
}
