package dev.loopless.matrix;

import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Code that is compiled once and run by an {@link Op.Call}: a function, or the body of a loop. It
 * is a kernel in a graph of its own, so each pass takes it as it takes any other. {@link Outliner}
 * makes equal code one subroutine, so identity is equality.
 */
public final class Subroutine {
  /** How a call runs the body. */
  public enum Kind {
    /** Once. */
    FUNCTION,
    /**
     * While its first input, a Bool, holds. Each turn's results replace the first inputs, which are
     * <em>carried</em>, and the call gives their last values. The other inputs never change.
     */
    LOOP,
    /** A loop that hardly ever takes a turn, and never a second one. */
    FALLBACK
  }

  private final Kind kind;
  private final Kernel body;

  /** Each input is an {@link Op.Input} of the graph whose index is its position. */
  public Subroutine(
      Kind kind, String name, Span span, Graph graph, List<Expr> inputs, List<Expr> results) {
    this(
        kind,
        new Kernel(
            name,
            span,
            "",
            graph,
            inputs.stream().map(input -> port(input.op().label(), span, input)).toList(),
            results.stream().map(result -> port("result", span, result)).toList()));
  }

  private Subroutine(Kind kind, Kernel body) {
    this.kind = kind;
    this.body = body;
  }

  private static Kernel.Port port(String name, Span span, Expr value) {
    return new Kernel.Port(name, span, value, Structure.DENSE, false);
  }

  /** The subroutines that some expressions call, however indirectly, each after its callees. */
  public static List<Subroutine> calledBy(List<Expr> roots) {
    Set<Subroutine> found = new LinkedHashSet<>();
    collect(roots, found);
    return List.copyOf(found);
  }

  private static void collect(List<Expr> roots, Set<Subroutine> found) {
    for (Expr expr : Expr.reachable(roots)) {
      if (expr.op() instanceof Op.Call call && !found.contains(call.callee())) {
        collect(call.callee().body.results(), found);
        found.add(call.callee());
      }
    }
  }

  /** What some expressions are computed from, in their own graph and in every subroutine. */
  public static List<Expr> everythingBehind(List<Expr> roots) {
    List<Expr> all = new ArrayList<>(Expr.reachable(roots));
    calledBy(roots).forEach(callee -> all.addAll(Expr.reachable(callee.body.results())));
    return all;
  }

  public Kernel body() {
    return body;
  }

  public boolean isLoop() {
    return kind != Kind.FUNCTION;
  }

  public boolean isFallback() {
    return kind == Kind.FALLBACK;
  }

  /** How many of its first inputs its results replace. */
  public int carried() {
    return isLoop() ? body.outputs().size() : 0;
  }

  public List<Expr> inputs() {
    return body.inputs().stream().map(Kernel.Port::value).toList();
  }

  /** An empty graph, in which to build another version of the body. */
  public Graph newGraph() {
    return new Graph(body.graph().floatType(), body.span());
  }

  public Subroutine with(Kernel newBody) {
    return new Subroutine(kind, newBody);
  }

  public Subroutine with(Graph graph, List<Expr> inputs, List<Expr> results) {
    return new Subroutine(kind, body.name(), body.span(), graph, inputs, results);
  }

  /** The results of running the body once, spelled out in the graph of some arguments. */
  public List<Expr> inline(Graph graph, List<Expr> arguments) {
    return graph.copy(body.results(), input -> arguments.get(input.index()));
  }
}
