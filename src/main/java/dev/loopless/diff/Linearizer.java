package dev.loopless.diff;

import dev.loopless.diff.Differential.Term;
import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.ChainOrder;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Recipe;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Visitor;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The derivative of each matrix operation, written once for both modes. */
final class Linearizer implements Visitor<Differential> {
  private final Graph graph;
  private final LinearGraph linear;
  private final Growth growth;
  private final CallDerivatives calls;
  private final int pass;
  private final Map<CallSite, List<Differential>> ofCalls = new HashMap<>();
  private final Map<Expr, Calculus.SlopeRule> rules;
  private final List<Direction> directions;
  private final Map<Op, List<Integer>> columns = new HashMap<>();
  private final ExprMemo<Differential> d;
  private final Map<Expr, Differential> varying = new LinkedHashMap<>();

  /** The stand-ins of a rule, whose differentials are settled beforehand. */
  private final Map<Expr, Differential> given = new HashMap<>();

  /** Nothing with an id below {@code oldest} can depend on the directions' variables. */
  Linearizer(
      Graph graph,
      List<Direction> directions,
      int oldest,
      Map<Expr, Calculus.SlopeRule> rules,
      CallDerivatives calls,
      int pass) {
    this(
        new LinearGraph(graph, new Shape(directions.size(), 1)),
        directions,
        oldest,
        rules,
        calls,
        pass);
  }

  private Linearizer(
      LinearGraph linear,
      List<Direction> directions,
      int oldest,
      Map<Expr, Calculus.SlopeRule> rules,
      CallDerivatives calls,
      int pass) {
    this.linear = linear;
    graph = linear.graph();
    this.calls = calls;
    this.pass = pass;
    this.rules = rules;
    growth = new Growth(graph);
    this.directions = directions;
    for (int column = 0; column < directions.size(); column++) {
      columns
          .computeIfAbsent(directions.get(column).variable(), v -> new ArrayList<>())
          .add(column);
    }
    d =
        new ExprMemo<>(
            expr -> expr.id() < oldest || expr.dtype() == DType.BOOL ? List.of() : followed(expr),
            expr -> expr.id() < oldest || expr.dtype() == DType.BOOL ? fixed(expr) : visit(expr));
  }

  /** The linear function from the directions to the change in {@code f}. */
  LinearGraph linearize(Expr f) {
    linear.finish(d.of(f));
    return linear;
  }

  /** The expressions that vary with the directions, with their differentials. */
  Map<Expr, Differential> varying() {
    return varying;
  }

  /** The operands whose differentials an expression's own is made of. */
  private List<Expr> followed(Expr expr) {
    if (expr.op() instanceof Op.ByRecipe by) {
      return IntStream.range(0, expr.operands().size())
          .filter(by.recipe()::follows)
          .mapToObj(expr::operand)
          .toList();
    } else if (expr.op() instanceof Op.Implicit) {
      return List.of(expr.operand(1));
    }
    return given.containsKey(expr) ? List.of() : expr.operands();
  }

  private Differential visit(Expr expr) {
    Differential settled = given.get(expr);
    if (settled != null) {
      return settled;
    }
    boolean isSource = expr.op() instanceof Op.Variable || expr.op() instanceof Op.Refusal;
    if (!isSource && d.of(followed(expr)).stream().allMatch(Differential::isZero)) {
      return fixed(expr);
    }
    Calculus.SlopeRule rule = rules.get(expr);
    Differential differential = rule != null ? rule.apply(at(expr)) : expr.accept(this);
    if (!differential.isZero()) {
      varying.put(expr, differential);
    }
    return differential;
  }

  private Calculus at(Expr expr) {
    return new Calculus(expr, linear, d, growth, rules);
  }

  private Differential fixed(Expr expr) {
    return linear.zero(expr.shape());
  }

  @Override
  public Differential input(Expr expr, Op.Input op) {
    return fixed(expr);
  }

  @Override
  public Differential constant(Expr expr, Op.Constant op) {
    return fixed(expr);
  }

  /** A variable moves with its own directions, and with any variable that it was computed from. */
  @Override
  public Differential variable(Expr expr, Op.Variable op) {
    Differential inherited = d.of(expr.operand(0));
    List<Integer> own = columns.get(op);
    if (own == null) {
      return inherited;
    }
    EntryRoute seed = EntryRoute.into(own, column -> directions.get(column).entry()).reversed();
    return linear.input().map(seed, expr.shape()).plus(inherited);
  }

  @Override
  public Differential jacobian(Expr expr, Op.Jacobian op) {
    throw new IllegalStateException("inner derivatives are taken first");
  }

  @Override
  public Differential directions(Expr expr, Op.Directions op) {
    return d.of(expr.operand(0));
  }

  /** A refused slope has no honest slope either: it varies, so that {@link Kinks} follows it. */
  @Override
  public Differential refusal(Expr expr, Op.Refusal op) {
    return linear.input().sum();
  }

  /**
   * The rule is written out on stand-ins for the operands' changes. It is linear in them, so its
   * own differential, with all else held fixed, is the one that is wanted.
   */
  @Override
  public Differential byRecipe(Expr expr, Op.ByRecipe op) {
    List<Expr> operands = expr.operands();
    List<Differential> changes =
        IntStream.range(0, operands.size())
            .mapToObj(i -> op.recipe().follows(i) ? d.of(operands.get(i)) : fixed(operands.get(i)))
            .toList();
    int last = operands.size() - 1;
    if (op.recipe() instanceof Recipe.Linear map
        && changes.subList(0, last).stream().allMatch(Differential::isZero)) {
      return changes
          .get(last)
          .map(new LinearMap.Operator(map, operands.subList(0, last), false), expr.shape());
    }
    graph.at(expr.origin());
    Map<Expr, Differential> standIns = new LinkedHashMap<>();
    List<Expr> written = new ArrayList<>();
    for (Differential change : changes) {
      Expr zeros = graph.zeros(expr.dtype(), change.shape());
      written.add(change.isZero() ? zeros : graph.variable("change", zeros));
      if (!change.isZero()) {
        standIns.put(written.get(written.size() - 1), change);
      }
    }
    Linearizer rule =
        new Linearizer(
            linear, List.of(), standIns.keySet().iterator().next().id(), rules, calls, pass);
    rule.given.putAll(standIns);
    return rule.d.of(op.recipe().change(graph, expr, written));
  }

  /**
   * {@code dx = -J \ dr}, with {@code x} held fixed in {@code dr}. The slopes are written in terms
   * of the root itself, so that the next order sees them move with it.
   */
  @Override
  public Differential implicit(Expr expr, Op.Implicit op) {
    Expr root = graph.variable("root", expr);
    given.put(root, fixed(root));
    AtRoot atRoot = new AtRoot(graph, expr.operand(0).op(), root);
    EntryRoute flat = EntryRoute.identity(expr.shape().size());
    return d.of(atRoot.of(expr.operand(1)))
        .map(flat, new Shape(flat.length(), 1))
        .solved(Op.Method.LU, atRoot.of(expr.operand(2)))
        .negated()
        .map(flat, expr.shape());
  }

  @Override
  public Differential gather(Expr expr, Op.Gather op) {
    Picks picks = op.picks();
    List<List<Integer>> targets = new ArrayList<>();
    expr.operands().forEach(operand -> targets.add(new ArrayList<>()));
    for (int at = 0; at < picks.size(); at++) {
      if (picks.operand(at) != Picks.ZERO) {
        targets.get(picks.operand(at)).add(at);
      }
    }
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < targets.size(); i++) {
      terms.add(new Term(EntryRoute.into(targets.get(i), picks::entry), d.of(expr.operand(i))));
    }
    return linear.sum(expr.shape(), terms);
  }

  @Override
  public Differential lookup(Expr expr, Op.Lookup op) {
    return fixed(expr);
  }

  @Override
  public Differential transpose(Expr expr, Op.Transpose op) {
    return d.of(expr.operand(0)).transposed();
  }

  @Override
  public Differential elementwise(Expr expr, Op.Elementwise op) {
    List<Differential> operands =
        d.of(expr.operands()).stream().map(each -> each.broadcast(expr.shape())).toList();
    return new Slopes(at(expr)).of(op.op(), operands);
  }

  /** Tangents have the result's dtype all along. */
  @Override
  public Differential cast(Expr expr, Op.Cast op) {
    return d.of(expr.operand(0));
  }

  /** {@code d(A B) = dA B + A dB}, whose terms are each other's transposes if A and B are. */
  @Override
  public Differential product(Expr expr, Op.Product op) {
    if (expr.operands().size() != 2) {
      return d.of(ChainOrder.cheapest(expr.operands(), (all, a, b) -> graph.product(a, b)));
    }
    Expr a = expr.operand(0);
    Expr b = expr.operand(1);
    if (a.isTransposeOf(b) || b.isTransposeOf(a)) {
      Differential half = d.of(b).after(a);
      return half.plus(half.transposed());
    }
    return d.of(a).before(b).plus(d.of(b).after(a));
  }

  @Override
  public Differential sum(Expr expr, Op.Sum op) {
    return d.of(expr.operand(0)).sum();
  }

  /** {@code d‖v‖ = (v / ‖v‖) ⋅ dv}. */
  @Override
  public Differential norm(Expr expr, Op.Norm op) {
    Expr v = expr.operand(0);
    return d.of(v).times(new Slopes(at(expr)).direction(v)).sum();
  }

  /** {@code dX = A \ (dB - dA X)}. */
  @Override
  public Differential solve(Expr expr, Op.Solve op) {
    Expr a = expr.operand(0);
    return d.of(expr.operand(1)).minus(d.of(a).before(expr)).solved(op.method(), a);
  }

  /**
   * {@code d det(A) = sum(cofactors(A) .* dA)} and {@code d logdet(A) = sum(inv(A)' .* dA)}. What
   * Cholesky can factorize is not singular, so there {@code d det(A) = det(A) d logdet(A)}.
   */
  @Override
  public Differential determinant(Expr expr, Op.Determinant op) {
    Expr a = expr.operand(0);
    if (op.method() == Op.Method.LU && !op.logarithm()) {
      Minors minors = new Minors(graph, a);
      return minors.areShort()
          ? d.of(minors.expansion())
          : d.of(a).times(graph.node(new Op.Cofactors(), a)).sum();
    }
    Expr inverse = graph.inverse(op.method(), a);
    Differential logarithm = d.of(a).times(graph.transpose(inverse)).sum();
    return op.logarithm() ? logarithm : logarithm.times(expr);
  }

  /**
   * Each cofactor is a determinant. For many, {@code dC = sum(C .* dA) inv(A)' - C dA' inv(A)'}.
   */
  @Override
  public Differential cofactors(Expr expr, Op.Cofactors op) {
    Expr a = expr.operand(0);
    Minors minors = new Minors(graph, a);
    if (minors.areFew()) {
      return d.of(minors.signedDeterminants());
    }
    Expr inverse = graph.transpose(minors.inverseUnlessNearlySingular());
    Differential growth = d.of(a).times(expr).sum().broadcast(a.shape()).times(inverse);
    return growth.minus(d.of(a).transposed().after(expr).before(inverse));
  }

  /** {@code dL = L Φ(L \ dA / L')}, where Φ keeps the lower triangle and half the diagonal. */
  @Override
  public Differential choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return d.of(expr.operand(0))
        .solved(Op.Method.LU, expr)
        .transposed()
        .solved(Op.Method.LU, expr)
        .times(graph.halfTriangle(expr.dtype(), expr.shape(), Structure.LOWER_TRIANGULAR))
        .after(expr);
  }

  @Override
  public Differential positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return fixed(expr);
  }

  @Override
  public Differential call(Expr expr, Op.Call op) {
    CallSite site = CallSite.of(expr);
    List<Differential> results = ofCalls.get(site);
    if (results == null) {
      Map<DType, Sweep> sweeps = new EnumMap<>(DType.class);
      UnaryOperator<Expr> tangents =
          argument -> {
            Sweep soFar =
                sweeps.computeIfAbsent(
                    argument.dtype(), dtype -> new Sweep(linear, SweepMode.FORWARD, dtype, pass));
            return graph.reshape(
                soFar.tangents().settle(soFar.at(d.of(argument))),
                graph.shape(argument.shape().size(), directions.size()));
          };
      results = calls.of(site, d.of(expr.operands()), linear, tangents);
      ofCalls.put(site, results);
    }
    return results.get(op.result());
  }
}
