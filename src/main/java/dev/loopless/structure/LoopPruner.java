package dev.loopless.structure;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Subroutine;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Drops what a loop carries or is given, if neither its condition nor a used result needs it. */
final class LoopPruner {
  private record Request(Subroutine callee, Set<Integer> results) {}

  /** A smaller subroutine, and the original's positions of the inputs and results that it has. */
  private record Pruned(Subroutine callee, List<Integer> inputs, List<Integer> results) {}

  private final Map<Request, Pruned> pruned = new HashMap<>();

  List<Expr> apply(Graph graph, List<Expr> results) {
    Map<CallSite, Set<Integer>> wanted = wanted(results);
    if (wanted.isEmpty()) {
      return results;
    }
    Map<Expr, Expr> rewritten = new HashMap<>();
    Function<Expr, List<Expr>> needs = expr -> needs(expr, wanted);
    return new ExprMemo<Expr>(
            needs,
            expr -> {
              List<Expr> operands = needs.apply(expr).stream().map(rewritten::get).toList();
              Expr copy;
              if (expr.op() instanceof Op.Call call) {
                Pruned smaller = prune(CallSite.of(expr), wanted);
                copy =
                    new CallSite(smaller.callee, operands)
                        .result(graph.at(expr.origin()), smaller.results.indexOf(call.result()));
              } else {
                copy = graph.rebuild(expr, operands);
              }
              rewritten.put(expr, copy);
              return copy;
            })
        .of(results);
  }

  /** The results of each call that are used. */
  private Map<CallSite, Set<Integer>> wanted(List<Expr> results) {
    Map<CallSite, Set<Integer>> wanted = new HashMap<>();
    Set<Expr> seen = new HashSet<>(results);
    PriorityQueue<Expr> pending = new PriorityQueue<>(Comparator.comparingInt(Expr::id).reversed());
    pending.addAll(seen);
    while (!pending.isEmpty()) {
      Expr expr = pending.remove();
      if (expr.op() instanceof Op.Call call) {
        wanted.computeIfAbsent(CallSite.of(expr), site -> new HashSet<>()).add(call.result());
      }
      needs(expr, wanted).stream().filter(seen::add).forEach(pending::add);
    }
    return wanted;
  }

  private List<Expr> needs(Expr expr, Map<CallSite, Set<Integer>> wanted) {
    return expr.op() instanceof Op.Call
        ? prune(CallSite.of(expr), wanted).inputs.stream().map(expr::operand).toList()
        : expr.operands();
  }

  /** A function keeps all its results, so that its calls go on sharing it. */
  private Pruned prune(CallSite site, Map<CallSite, Set<Integer>> wanted) {
    Subroutine callee = site.callee();
    Request request =
        new Request(
            callee,
            Set.copyOf(
                callee.isLoop()
                    ? Objects.requireNonNull(wanted.get(site))
                    : IntStream.range(0, callee.body().outputs().size()).boxed().toList()));
    Pruned known = pruned.get(request);
    if (known == null) {
      known = prune(callee, new TreeSet<>(request.results));
      pruned.put(request, known);
    }
    return known;
  }

  private Pruned prune(Subroutine callee, SortedSet<Integer> kept) {
    SortedSet<Integer> read = new TreeSet<>();
    if (callee.isLoop()) {
      kept.add(0);
      read.addAll(kept);
    }
    List<Expr> all = callee.body().results();
    List<Expr> results;
    do {
      results = apply(callee.body().graph(), kept.stream().map(all::get).toList());
      for (Expr expr : Expr.reachable(results)) {
        if (expr.op() instanceof Op.Input input) {
          read.add(input.index());
        }
      }
    } while (kept.addAll(read.headSet(callee.carried())));

    Graph graph = callee.newGraph();
    Map<Integer, Expr> inputs = new LinkedHashMap<>();
    for (int index : read) {
      Kernel.Port port = callee.body().inputs().get(index);
      inputs.put(
          index,
          graph.input(inputs.size(), port.name(), port.value().shape(), port.value().dtype()));
    }
    List<Expr> copies =
        graph.copy(results, input -> Objects.requireNonNull(inputs.get(input.index())));
    return new Pruned(
        callee.with(graph, List.copyOf(inputs.values()), copies),
        List.copyOf(read),
        List.copyOf(kept));
  }
}
