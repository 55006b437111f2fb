package dev.loopless.diff;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A subroutine that computes tangents beside the results of another: forward mode through a call or
 * a loop. Each varying input {@code x} gets a matrix {@code S} of tangents, with a column for each
 * direction. The body runs on {@code x + S δ} at {@code δ = 0}, and also returns the Jacobian of
 * its results by δ, which a loop carries as the next {@code S}. That Jacobian is an ordinary node,
 * so the new subroutine can be differentiated in turn.
 *
 * <p>Its inputs are what the original carries, their tangents, the original's other inputs, and
 * their tangents. Its results are the original's and then their tangents.
 */
final class TangentSubroutine {
  /**
   * What is wanted of a subroutine.
   *
   * @param seeded the positions of the arguments that vary
   * @param byArguments whether the directions are those arguments' entries, one after another.
   *     Their tangents are then parts of an identity matrix, which no caller needs to give.
   */
  record Request(Subroutine original, List<Integer> seeded, int directions, boolean byArguments) {}

  private final Request request;
  private final Subroutine original;

  /** The inputs that vary: the seeded ones, and whatever a loop comes to compute from them. */
  private final SortedSet<Integer> inputs;

  private final List<Integer> results;
  private final Subroutine derived;

  TangentSubroutine(Request request) {
    this.request = request;
    original = request.original;
    inputs = new TreeSet<>(request.seeded);
    List<Integer> reached = reached();
    while (original.isLoop() && inputs.addAll(reached)) {
      reached = reached();
    }
    results = original.isLoop() ? List.copyOf(inputs.headSet(original.carried())) : reached;
    derived = build();
  }

  Subroutine derived() {
    return derived;
  }

  /** Where the tangents of one of the original's results are, or -1 if it does not vary. */
  int tangentOf(int result) {
    int place = results.indexOf(result);
    return place < 0 ? -1 : original.body().outputs().size() + place;
  }

  /** The call that also gives tangents. {@code seeds} gives those of a seeded argument. */
  CallSite call(Graph graph, List<Expr> arguments, IntFunction<Expr> seeds) {
    List<Expr> all = new ArrayList<>();
    inOrder(
        at -> all.add(arguments.get(at)),
        at ->
            all.add(
                !request.seeded.contains(at)
                    ? graph.zeros(arguments.get(at).dtype(), tangentShape(graph, at))
                    : request.byArguments ? unitSeed(graph, at) : seeds.apply(at)));
    return new CallSite(derived, all);
  }

  /** The call of the original that a call of the derived subroutine does the work of. */
  CallSite covered(CallSite call) {
    List<Expr> arguments = new ArrayList<>();
    Iterator<Expr> given = call.arguments().iterator();
    inOrder(at -> arguments.add(given.next()), at -> given.next());
    return new CallSite(original, arguments);
  }

  /** Goes through the derived subroutine's inputs, by the original's position that each is for. */
  private void inOrder(IntConsumer value, IntConsumer tangent) {
    int carried = original.carried();
    IntStream.range(0, carried).forEach(value);
    inputs.headSet(carried).forEach(tangent::accept);
    IntStream.range(carried, original.body().inputs().size()).forEach(value);
    if (!request.byArguments) {
      inputs.tailSet(carried).forEach(tangent::accept);
    }
  }

  /** The results that are computed from a varying input, other than through a condition. */
  private List<Integer> reached() {
    List<Expr> all = original.body().results();
    Set<Expr> varying = new HashSet<>();
    for (Expr expr : Expr.reachable(all)) {
      boolean varies =
          expr.op() instanceof Op.Input input
              ? inputs.contains(input.index())
              : expr.operands().stream().anyMatch(varying::contains);
      if (varies && expr.dtype() != DType.BOOL) {
        varying.add(expr);
      }
    }
    return IntStream.range(0, all.size())
        .filter(at -> varying.contains(all.get(at)))
        .boxed()
        .toList();
  }

  private Subroutine build() {
    Graph graph = original.newGraph();
    List<Kernel.Port> ports = original.body().inputs();
    List<Expr> declared = new ArrayList<>();
    List<Expr> arguments = new ArrayList<>();
    Map<Integer, Expr> seeds = new HashMap<>();
    inOrder(
        at ->
            arguments.add(
                declare(graph, declared, ports.get(at), "", ports.get(at).value().shape())),
        at ->
            seeds.put(at, declare(graph, declared, ports.get(at), "d_", tangentShape(graph, at))));
    // A derivative by an integer is taken in integers for as long as its function is.
    boolean whole = inputs.stream().anyMatch(at -> arguments.get(at).dtype().isInteger());
    Expr delta =
        graph.variable(
            "δ",
            graph.zeros(whole ? DType.I64 : graph.floatType(), new Shape(request.directions, 1)));
    for (int at : inputs) {
      Expr x = arguments.get(at);
      Expr step =
          graph.product(
              seeds.computeIfAbsent(at, unseen -> unitSeed(graph, at)),
              graph.cast(delta, x.dtype()));
      arguments.set(at, graph.free(ScalarOp.ADD, x, graph.reshape(step, x.shape())));
    }
    List<Expr> all = new ArrayList<>(original.inline(graph, arguments));
    List<Expr> varying = results.stream().map(all::get).toList();
    for (int at = 0; at < varying.size(); at++) {
      all.add(jacobian(graph, varying, at, delta));
    }
    String name = original.body().name();
    return new Subroutine(
        original.isLoop() ? Subroutine.Kind.LOOP : Subroutine.Kind.FUNCTION,
        original.isLoop() ? name : "d_" + name,
        original.body().span(),
        graph,
        declared,
        all);
  }

  private static Expr declare(
      Graph graph, List<Expr> declared, Kernel.Port port, String prefix, Shape shape) {
    declared.add(graph.input(declared.size(), prefix + port.name(), shape, port.value().dtype()));
    return declared.get(declared.size() - 1);
  }

  /** One result's rows of the Jacobian of all that have its dtype, which thus share one pass. */
  private Expr jacobian(Graph graph, List<Expr> varying, int wanted, Expr delta) {
    Expr result = varying.get(wanted);
    List<Entry> entries = new ArrayList<>();
    int before = 0;
    for (int at = 0; at < varying.size(); at++) {
      before = at == wanted ? entries.size() : before;
      Expr each = varying.get(at);
      for (int entry = 0; each.dtype() == result.dtype() && entry < each.shape().size(); entry++) {
        entries.add(new Entry(each, entry));
      }
    }
    int first = before;
    Expr stacked = graph.assemble(result.dtype(), graph.shape(entries.size(), 1), entries::get);
    Expr whole =
        graph.node(
            new Op.Jacobian(new Picks(request.directions, column -> 1, column -> column)),
            stacked,
            delta);
    Shape shape = graph.shape(result.shape().size(), request.directions);
    return graph.assemble(
        result.dtype(),
        shape,
        at -> new Entry(whole, whole.shape().entry(first + shape.row(at), shape.col(at))));
  }

  private Shape tangentShape(Graph graph, int input) {
    return graph.shape(size(input), request.directions);
  }

  private Expr unitSeed(Graph graph, int input) {
    int first = request.seeded.stream().filter(at -> at < input).mapToInt(this::size).sum();
    Shape shape = tangentShape(graph, input);
    return graph.ones(
        original.body().inputs().get(input).value().dtype(),
        Pattern.of(shape, at -> shape.col(at) == first + shape.row(at)));
  }

  private int size(int input) {
    return original.body().inputs().get(input).value().shape().size();
  }
}
