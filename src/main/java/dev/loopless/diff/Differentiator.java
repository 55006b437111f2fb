package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces each Jacobian by arithmetic, inner ones first, and then each variable by its value. */
public final class Differentiator {
  /** A kernel without variables and Jacobians, and how its derivatives were taken. */
  public record Result(Kernel kernel, List<Pass> passes) {}

  /** Jacobians of one function share a pass, except that one by a scalar has its own. */
  private record Group(Expr function, List<Direction> scalar) {
    static Group of(Expr jacobian) {
      boolean alone = jacobian.shape().cols() == 1;
      return new Group(jacobian.operand(0), alone ? Direction.of(jacobian) : List.of());
    }
  }

  /** A group's Jacobian, and the column of each of its directions. */
  private record Shared(Expr jacobian, Map<Direction, Integer> columns) {}

  /**
   * The most expressions that all passes together may go through. Each order of a nested derivative
   * goes through the lower ones again, which no limit on the size of the graph would notice.
   */
  private static final int MAX_VARYING = 400_000;

  private final Kernel kernel;
  private final List<Expr> expressions;
  private final Graph graph;
  private final int lanes;
  private final boolean keepsMatrices;
  private final boolean forSpeed;
  private final @Nullable SweepMode forced;
  private final Point point;
  private final Seams seams;
  private final Map<Group, List<Expr>> groups = new HashMap<>();
  private final Map<Group, Shared> taken = new HashMap<>();
  private final Set<Op> variables = new HashSet<>();
  private final Set<Expr> differentiated = new HashSet<>();
  private final ExprMemo<Expr> rewritten = new ExprMemo<>(ExprMemo.keepingNames(this::rewrite));
  private final List<Pass> passes;
  private final CallDerivatives calls;
  private final Map<Expr, Calculus.SlopeRule> rules = new HashMap<>();
  private int varying;

  private Differentiator(
      Kernel kernel,
      int lanes,
      boolean keepsMatrices,
      boolean forSpeed,
      @Nullable SweepMode forced) {
    this(kernel, lanes, keepsMatrices, forSpeed, forced, new ArrayList<>(), new CallDerivatives());
  }

  private Differentiator(
      Kernel kernel,
      int lanes,
      boolean keepsMatrices,
      boolean forSpeed,
      @Nullable SweepMode forced,
      List<Pass> passes,
      CallDerivatives calls) {
    this.passes = passes;
    this.calls = calls;
    this.lanes = lanes;
    this.keepsMatrices = keepsMatrices;
    this.kernel = kernel;
    this.graph = kernel.graph();
    this.forced = forced;
    this.forSpeed = forSpeed;
    point = new Point(graph, forSpeed);
    expressions = Expr.reachable(kernel.results());
    for (Expr expr : expressions) {
      if (expr.op() instanceof Op.Jacobian) {
        groups.computeIfAbsent(Group.of(expr), group -> new ArrayList<>()).add(expr);
        Direction.of(expr).forEach(direction -> variables.add(direction.variable()));
      }
    }
    differentiated.addAll(Expr.reachable(groups.keySet().stream().map(Group::function).toList()));
    boolean nested = differentiated.stream().anyMatch(expr -> expr.op() instanceof Op.Jacobian);
    seams = new Seams(graph, point, nested, this::slope);
  }

  /** Takes each derivative the cheapest way, where one operation handles so many directions. */
  public static Result differentiate(Kernel kernel, int lanes) {
    return new Differentiator(kernel, lanes, /* keepsMatrices= */ false, /* forSpeed= */ true, null)
        .run();
  }

  /** The same for scalar code, with no shortcuts in its recipes. */
  public static Result differentiateForSize(Kernel kernel) {
    return new Differentiator(kernel, 1, /* keepsMatrices= */ false, /* forSpeed= */ false, null)
        .run();
  }

  /** Never takes matrices apart to multiply slopes together: more work, but fit for loops. */
  public static Result differentiateWhole(Kernel kernel) {
    return new Differentiator(kernel, 1, /* keepsMatrices= */ true, /* forSpeed= */ false, null)
        .run();
  }

  /** A kernel with its variables at their values and its derivatives still to be taken. */
  public static Kernel atPoint(Kernel kernel) {
    return kernel.withResults(
        kernel.results().stream()
            .map(new Point(kernel.graph(), /* forSpeed= */ false)::value)
            .toList());
  }

  /** Takes every derivative in one mode, whatever it costs. */
  public static Result differentiate(Kernel kernel, SweepMode mode) {
    return new Differentiator(kernel, 1, /* keepsMatrices= */ true, /* forSpeed= */ true, mode)
        .run();
  }

  private Result run() {
    rewritten.of(expressions);
    List<Expr> results = rewritten.of(kernel.results()).stream().map(point::value).toList();
    List<Expr> finished =
        calls.finish(
            graph,
            results,
            body ->
                new Differentiator(body, lanes, keepsMatrices, forSpeed, forced, passes, calls)
                    .run()
                    .kernel());
    return new Result(kernel.withResults(finished), List.copyOf(passes));
  }

  private Expr rewrite(Expr expr) {
    if (expr.op() instanceof Op.Variable && !variables.contains(expr.op())) {
      return rewritten.of(expr.operand(0));
    } else if (!(expr.op() instanceof Op.Jacobian)) {
      return graph.rebuild(expr, rewritten.of(expr.operands()));
    }
    Group group = Group.of(expr);
    Shared shared = taken.get(group);
    if (shared == null) {
      shared = take(Objects.requireNonNull(groups.get(group)));
      taken.put(group, shared);
    }
    Expr all = shared.jacobian;
    List<Integer> columns = Direction.of(expr).stream().map(shared.columns::get).toList();
    Shape shape = expr.shape();
    Expr own =
        graph
            .at(expr.origin())
            .assemble(
                expr.dtype(),
                shape,
                at -> new Entry(all, shape.entry(shape.row(at), columns.get(shape.col(at)))));
    return Hessians.isHessian(expr) ? graph.symmetric(own) : own;
  }

  private Shared take(List<Expr> jacobians) {
    Expr first = jacobians.get(0);
    Map<Direction, Integer> columns = new LinkedHashMap<>();
    int oldest = Integer.MAX_VALUE;
    for (Expr jacobian : jacobians) {
      Direction.of(jacobian).forEach(direction -> columns.putIfAbsent(direction, columns.size()));
      for (Expr variable : jacobian.operands().subList(1, jacobian.operands().size())) {
        // A variable that is younger than the function has no part in it.
        if (variable.id() <= first.operand(0).id()) {
          oldest = Math.min(oldest, rewritten.of(variable).id());
        }
      }
    }
    Expr function = seams.of(rewritten.of(first.operand(0)));
    Shape shape = graph.at(first.origin()).shape(function.shape().size(), columns.size());
    Linearizer linearizer =
        new Linearizer(graph, List.copyOf(columns.keySet()), oldest, rules, calls, passes.size());
    LinearGraph linear = linearizer.linearize(function);
    varying += linearizer.varying().size();
    if (varying > MAX_VARYING) {
      throw new DiagnosticException(
          Diagnostic.error(
                  first.origin(),
                  "differentiation passes the limit of " + MAX_VARYING + " expressions")
              .withHelp("take fewer derivatives or lower orders, or split the kernel"));
    }
    // What an outer derivative will vary must not be replaced by its value at the point.
    boolean atPoint =
        function.dtype().isFloat() && jacobians.stream().noneMatch(differentiated::contains);
    SweepCost.Model model =
        new SweepCost.Model(
            lanes, shape.isSquare() && jacobians.size() == 1 && Hessians.isHessian(first));
    graph.at(first.origin());
    SweepPlan plan =
        forced != null
            ? new SweepPlan(linear, forced, false)
            : SweepPlan.choose(linear, point, model, atPoint && !keepsMatrices);
    int pass = passes.size();
    List<Span> origins = jacobians.stream().map(Expr::origin).toList();
    passes.add(new Pass(origins, shape, plan.mode(), plan.preaccumulated()));
    Expr jacobian = new Sweep(plan.linear(), plan.mode(), function.dtype(), pass).jacobian();
    Kinks kinks = new Kinks(linearizer.varying(), point);
    if (kinks.exist()) {
      jacobian = kinks.refuse(jacobian, new Sweep(linear, plan.mode(), function.dtype(), pass));
    }
    seams.keep(jacobian);
    return new Shared(jacobian, columns);
  }

  /** The derivative of a scalar by a scalar variable, outside the kernel's own passes. */
  private Expr slope(Expr f, Expr variable) {
    List<Direction> only = List.of(new Direction(variable.op(), 0));
    LinearGraph linear =
        new Linearizer(graph, only, variable.id(), rules, calls, passes.size()).linearize(f);
    return new Sweep(linear, SweepMode.FORWARD, f.dtype(), passes.size()).jacobian();
  }
}
