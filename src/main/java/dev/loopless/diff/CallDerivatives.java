package dev.loopless.diff;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Subroutine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The derivatives of the calls and loops of one kernel, and of its subroutines. */
final class CallDerivatives {
  private final Map<TangentSubroutine.Request, TangentSubroutine> made = new HashMap<>();
  private final Map<Subroutine, TangentSubroutine> byDerived = new HashMap<>();
  private final Map<Subroutine, Subroutine> differentiated = new HashMap<>();

  /**
   * The differential of each result of a call. The subroutine carries tangents in the directions of
   * the pass, or in one for each varying entry of its arguments if those are no more.
   *
   * @param tangents the Jacobian of an argument in the directions of the pass
   */
  List<Differential> of(
      CallSite site,
      List<Differential> arguments,
      LinearGraph linear,
      UnaryOperator<Expr> tangents) {
    Graph graph = linear.graph();
    List<Integer> seeded =
        IntStream.range(0, arguments.size())
            .filter(at -> !arguments.get(at).isZero())
            .boxed()
            .toList();
    List<Differential.Term> parts = new ArrayList<>();
    int entries = 0;
    for (int at : seeded) {
      int first = entries;
      entries += arguments.get(at).shape().size();
      parts.add(
          new Differential.Term(
              EntryRoute.into(
                  IntStream.range(first, entries).boxed().toList(), entry -> entry - first),
              arguments.get(at)));
    }
    boolean byArguments = entries <= linear.input().shape().size();
    Differential directions =
        byArguments ? linear.sum(new Shape(entries, 1), parts) : linear.input();
    TangentSubroutine forward =
        made.computeIfAbsent(
            new TangentSubroutine.Request(
                site.callee(), seeded, directions.shape().size(), byArguments),
            TangentSubroutine::new);
    byDerived.put(forward.derived(), forward);
    CallSite call =
        forward.call(graph, site.arguments(), at -> tangents.apply(site.arguments().get(at)));
    List<Differential> results = new ArrayList<>();
    for (Expr result : site.callee().body().results()) {
      int place = forward.tangentOf(results.size());
      results.add(
          place < 0
              ? linear.zero(result.shape())
              : directions
                  .after(call.result(graph, place))
                  .map(EntryRoute.identity(result.shape().size()), result.shape()));
    }
    return results;
  }

  /**
   * Results whose subroutines have no derivative left to take. A call whose tangents are computed
   * too takes its values from there, so that it runs once.
   */
  List<Expr> finish(Graph graph, List<Expr> results, UnaryOperator<Kernel> differentiate) {
    Map<CallSite, CallSite> covers = new HashMap<>();
    List<CallSite> sites =
        Expr.reachable(results).stream()
            .filter(expr -> expr.op() instanceof Op.Call)
            .map(CallSite::of)
            .distinct()
            .toList();
    for (CallSite site : sites) {
      CallSite inner = site;
      while (byDerived.containsKey(inner.callee())) {
        inner = byDerived.get(inner.callee()).covered(inner);
        if (!covers.containsKey(inner) && !needs(site, inner, covers)) {
          covers.put(inner, site);
        }
      }
    }
    return sites.isEmpty()
        ? results
        : new Rewriting(graph, covers, differentiate).rewritten.of(results);
  }

  /** Whether a call's tangents are computed from the results of the call that it would replace. */
  private static boolean needs(CallSite site, CallSite replaced, Map<CallSite, CallSite> covers) {
    Deque<Expr> pending = new ArrayDeque<>(site.arguments());
    Set<Expr> seen = new HashSet<>(replaced.arguments());
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      if (seen.add(expr)) {
        if (expr.op() instanceof Op.Call) {
          for (CallSite each = CallSite.of(expr); each != null; each = covers.get(each)) {
            if (each.equals(replaced)) {
              return true;
            }
            pending.addAll(each.arguments());
          }
        }
        pending.addAll(expr.operands());
      }
    }
    return false;
  }

  private final class Rewriting {
    private final Graph graph;
    private final Map<CallSite, CallSite> covers;
    private final UnaryOperator<Kernel> differentiate;
    private final ExprMemo<Expr> rewritten = new ExprMemo<>(this::rewrite);

    Rewriting(Graph graph, Map<CallSite, CallSite> covers, UnaryOperator<Kernel> differentiate) {
      this.graph = graph;
      this.covers = covers;
      this.differentiate = differentiate;
    }

    private Expr rewrite(Expr expr) {
      if (!(expr.op() instanceof Op.Call call)) {
        return graph.rebuild(expr, rewritten.of(expr.operands()));
      }
      CallSite site = CallSite.of(expr);
      while (covers.containsKey(site)) {
        site = covers.get(site);
      }
      Subroutine callee = differentiated.get(site.callee());
      if (callee == null) {
        callee = site.callee().with(differentiate.apply(site.callee().body()));
        differentiated.put(site.callee(), callee);
      }
      return new CallSite(callee, rewritten.of(site.arguments()))
          .result(graph.at(expr.origin()), call.result());
    }
  }
}
