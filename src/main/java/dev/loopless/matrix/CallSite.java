package dev.loopless.matrix;

import java.util.List;
import java.util.stream.IntStream;

/** One run of a subroutine, which all the {@link Op.Call}s of its results share. */
public record CallSite(Subroutine callee, List<Expr> arguments) {
  /** That of an expression that is known to be a call. */
  public static CallSite of(Expr call) {
    return new CallSite(((Op.Call) call.op()).callee(), call.operands());
  }

  public Expr result(Graph graph, int index) {
    return graph.node(new Op.Call(callee, index), arguments);
  }

  public List<Expr> results(Graph graph) {
    return IntStream.range(0, callee.body().outputs().size())
        .mapToObj(index -> result(graph, index))
        .toList();
  }
}
