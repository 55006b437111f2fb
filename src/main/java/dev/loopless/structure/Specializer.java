package dev.loopless.structure;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Subroutine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Simplifies subroutines, and lets structure pass through their calls.
 *
 * <p>A loop's body is simplified for the zeros, constants and symmetry of its arguments. What it
 * carries starts with the structure of its first value, and loses some with each trial turn until a
 * turn keeps all that is left. A function is simplified for any arguments, so that it stays one.
 */
final class Specializer {
  private record Request(Subroutine callee, List<Compaction> arguments) {}

  /** A simplified subroutine, and how the original's arguments and results are passed to it. */
  private record Version(Subroutine callee, List<Compaction> arguments, List<Compaction> results) {}

  private final Map<Request, Version> versions = new HashMap<>();
  private final Set<Subroutine> finished = new HashSet<>();
  private final Map<CallSite, List<Expr>> calls = new HashMap<>();
  private final UnaryOperator<Kernel> simplify;
  private final Consumer<MatrixRule> fired;

  Specializer(UnaryOperator<Kernel> simplify, Consumer<MatrixRule> fired) {
    this.simplify = simplify;
    this.fired = fired;
  }

  /** A result of a call, taken from a simplified subroutine. Its operands have been simplified. */
  Expr call(Expr expr, Op.Call op, Facts facts) {
    if (finished.contains(op.callee())) {
      return expr;
    }
    CallSite site = CallSite.of(expr);
    List<Expr> results = calls.get(site);
    if (results == null) {
      boolean neverRuns = op.callee().isLoop() && facts.constants().is(expr.operand(0), 0, 0);
      results = neverRuns ? site.arguments() : results(site, facts);
      calls.put(site, results);
    }
    return results.get(op.result());
  }

  private List<Expr> results(CallSite site, Facts facts) {
    Subroutine callee = site.callee();
    List<Compaction> given = new ArrayList<>();
    for (Expr argument : site.arguments()) {
      // A loop's condition is always passed, even if it is known.
      Compaction known =
          callee.isLoop() && !given.isEmpty()
              ? Compaction.of(argument, facts)
              : Compaction.none(argument);
      given.add(given.size() < callee.carried() ? known.meet(known) : known);
    }
    Request request = new Request(callee, given);
    Version version = versions.get(request);
    if (version == null) {
      version = specialize(callee, given);
      versions.put(request, version);
      finished.add(version.callee);
    }
    Graph graph = facts.graph();
    Iterator<Expr> packed =
        new CallSite(version.callee, pack(graph, version.arguments, site.arguments()))
            .results(graph)
            .iterator();
    return version.results.stream().map(result -> result.unpack(graph, packed::next)).toList();
  }

  private Version specialize(Subroutine callee, List<Compaction> given) {
    List<Compaction> assumed = new ArrayList<>(given);
    while (true) {
      Graph graph = callee.newGraph();
      List<Expr> inputs = new ArrayList<>();
      List<Expr> arguments = new ArrayList<>();
      for (Compaction each : assumed) {
        String name = callee.body().inputs().get(arguments.size()).name();
        arguments.add(
            each.unpack(
                graph,
                () -> {
                  inputs.add(graph.input(inputs.size(), name, each.shape(), each.dtype()));
                  return inputs.get(inputs.size() - 1);
                }));
      }
      Facts facts = Facts.about(graph);
      List<MatrixRule> rules = new ArrayList<>();
      List<Expr> results =
          new LocalRules(facts, rules::add, this).apply(callee.inline(graph, arguments));
      List<Compaction> found = new ArrayList<>();
      for (Expr result : results) {
        Compaction own = Compaction.of(result, facts);
        found.add(callee.isLoop() ? own.meet(assumed.get(found.size())) : own);
      }
      if (!callee.isLoop() || found.equals(assumed.subList(0, found.size()))) {
        rules.forEach(fired);
        Subroutine packed = callee.with(graph, inputs, pack(graph, found, results));
        return new Version(packed.with(simplify.apply(packed.body())), assumed, found);
      }
      Collections.copy(assumed, found);
    }
  }

  private static List<Expr> pack(Graph graph, List<Compaction> compactions, List<Expr> matrices) {
    return IntStream.range(0, matrices.size())
        .filter(at -> compactions.get(at).isPassed())
        .mapToObj(at -> compactions.get(at).pack(graph, matrices.get(at)))
        .toList();
  }
}
