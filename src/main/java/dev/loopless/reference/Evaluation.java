package dev.loopless.reference;

import static dev.loopless.reference.Quantity.Special.ABSENT;
import static dev.loopless.reference.Quantity.Special.OPEN;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Problem;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.matrix.Visitor;
import dev.loopless.reference.Quantity.Dual;
import dev.loopless.reference.Quantity.Plain;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of expressions, by columns. A Jacobian starts an inner evaluation, which gives slopes
 * to some entries of its variables and computes again whatever depends on those.
 */
final class Evaluation implements Visitor<Quantity[]> {
  /** How many directions an outermost derivative takes at once. Nested ones multiply the memory. */
  private static final int DIRECTIONS_AT_ONCE = 16;

  /** The columns of a Jacobian, from {@code first} on, that an inner evaluation is for. */
  private record Seeds(Evaluation outer, Expr jacobian, Picks directions, int first, int count) {}

  /** Past so many steps of its own, a loop's results are left open. */
  private static final long MOST_LOOP_STEPS = 20_000_000;

  private final Function<Op.Input, Quantity[]> arguments;
  private final Calculator calculator;
  private final @Nullable Seeds seeds;
  private final int depth;
  private final Map<CallSite, List<Quantity[]>> calls = new HashMap<>();
  private final Map<Expr, Quantity[]> known = new HashMap<>();

  Evaluation(List<Values> arguments, Calculator calculator) {
    this(input -> plain(arguments.get(input.index()).as(input.dtype())), calculator, null, 0);
  }

  private Evaluation(
      Function<Op.Input, Quantity[]> arguments,
      Calculator calculator,
      @Nullable Seeds seeds,
      int depth) {
    this.arguments = arguments;
    this.calculator = calculator;
    this.seeds = seeds;
    this.depth = depth;
  }

  private static Quantity[] plain(Values values) {
    return IntStream.range(0, values.shape().size())
        .mapToObj(at -> new Plain(values.get(at)))
        .toArray(Quantity[]::new);
  }

  /** Operands must come before their users. */
  void compute(List<Expr> exprs) {
    exprs.forEach(expr -> known.put(expr, expr.accept(this)));
  }

  Quantity[] entries(Expr expr) {
    Quantity[] own = known.get(expr);
    return own != null ? own : Objects.requireNonNull(seeds).outer.entries(expr);
  }

  @Override
  public Quantity[] input(Expr expr, Op.Input op) {
    Quantity[] given = arguments.apply(op);
    Quantity one = math(expr).of(1);
    boolean identity = op.structure() == Structure.IDENTITY;
    return each(expr, at -> !expr.pattern().has(at) ? ABSENT : identity ? one : given[at]);
  }

  @Override
  public Quantity[] constant(Expr expr, Op.Constant op) {
    return each(expr, at -> op.pattern().has(at) ? new Plain(op.values().get(at)) : ABSENT);
  }

  /** An entry has slope 1 in its own direction, in every derivative that is being taken by it. */
  @Override
  public Quantity[] variable(Expr expr, Op.Variable op) {
    DualArithmetic math = math(expr);
    Quantity[] entries = entries(expr.operand(0)).clone();
    for (Seeds each = seeds; each != null; each = each.outer.seeds) {
      for (int direction = 0; direction < each.count; direction++) {
        int column = each.first + direction;
        if (each.jacobian.operand(each.directions.operand(column)).equals(expr)) {
          Quantity[] unit = new Quantity[each.count];
          Arrays.fill(unit, ABSENT);
          unit[direction] = math.of(1);
          int at = each.directions.entry(column);
          entries[at] = math.plus(entries[at], new Dual(each.outer.depth + 1, ABSENT, unit));
        }
      }
    }
    return entries;
  }

  @Override
  public Quantity[] jacobian(Expr expr, Op.Jacobian op) {
    Shape shape = expr.shape();
    DualArithmetic math = math(expr);
    List<Expr> varying = varying(expr);
    Quantity[] slopes = new Quantity[shape.size()];
    int atOnce = Math.max(1, DIRECTIONS_AT_ONCE / (depth + 1));
    for (int first = 0; first < shape.cols(); first += atOnce) {
      int count = Math.min(atOnce, shape.cols() - first);
      Evaluation inner =
          new Evaluation(
              arguments,
              calculator,
              new Seeds(this, expr, op.directions(), first, count),
              depth + 1);
      inner.compute(varying);
      Quantity[] function = inner.entries(expr.operand(0));
      for (int at = 0; at < count * shape.rows(); at++) {
        Quantity slope = function[shape.row(at)].slopeAt(inner.depth, shape.col(at));
        slopes[first * shape.rows() + at] = math.openUnlessFinite(slope);
      }
    }
    return slopes;
  }

  /** What lies between a Jacobian's variables and its function, operands first. */
  private static List<Expr> varying(Expr jacobian) {
    Set<Expr> varying = new HashSet<>(jacobian.operands().subList(1, jacobian.operands().size()));
    int oldest = varying.stream().mapToInt(Expr::id).min().orElse(Integer.MAX_VALUE);
    List<Expr> found = new ArrayList<>(List.of(jacobian.operand(0)));
    Set<Expr> seen = new HashSet<>(found);
    for (int next = 0; next < found.size(); next++) {
      for (Expr operand : found.get(next).operands()) {
        if (operand.id() >= oldest && seen.add(operand)) {
          found.add(operand);
        }
      }
    }
    found.sort(Comparator.comparingInt(Expr::id));
    for (Expr expr : found) {
      boolean held =
          expr.op() instanceof Op.ByRecipe by
              && by.recipe().problem() == Problem.IGNORE_DERIVATIVES;
      if (!held && expr.operands().stream().anyMatch(varying::contains)) {
        varying.add(expr);
      }
    }
    return found.stream().filter(varying::contains).toList();
  }

  @Override
  public Quantity[] directions(Expr expr, Op.Directions op) {
    return entries(expr.operand(0));
  }

  @Override
  public Quantity[] refusal(Expr expr, Op.Refusal op) {
    return each(expr, at -> calculator.open());
  }

  @Override
  public Quantity[] gather(Expr expr, Op.Gather op) {
    Picks picks = op.picks();
    List<Quantity[]> sources = expr.operands().stream().map(this::entries).toList();
    return each(
        expr,
        at ->
            picks.operand(at) == Picks.ZERO
                ? ABSENT
                : sources.get(picks.operand(at))[picks.entry(at)]);
  }

  @Override
  public Quantity[] transpose(Expr expr, Op.Transpose op) {
    Quantity[] source = entries(expr.operand(0));
    return each(expr, at -> source[expr.shape().mirror(at)]);
  }

  @Override
  public Quantity[] elementwise(Expr expr, Op.Elementwise op) {
    DualArithmetic math = math(expr.operand(op.op().arity() - 1));
    Quantity[] a = broadcast(expr, 0);
    Quantity[] b = broadcast(expr, 1);
    Quantity[] c = broadcast(expr, 2);
    return each(
        expr,
        at ->
            switch (op.op()) {
              case WHERE -> math.choose(a[at], b[at], c[at]);
              case FMA -> math.plus(math.times(a[at], b[at]), c[at]);
              default -> math.apply(op.op(), a[at], b[at]);
            });
  }

  @Override
  public Quantity[] byRecipe(Expr expr, Op.ByRecipe op) {
    Problem problem = op.recipe().problem();
    List<DualMatrix> operands = expr.operands().stream().map(this::matrix).toList();
    if (Problems.isCopy(problem)) {
      return Problems.solve(problem, operands).entries();
    }
    return operands.stream().allMatch(operand -> Double.isFinite(operand.largest()))
        ? finite(expr, Problems.solve(problem, operands).entries())
        : each(expr, at -> calculator.open());
  }

  /** Each step of the chord method leaves the value alone, and settles one more order of slopes. */
  @Override
  public Quantity[] implicit(Expr expr, Op.Implicit op) {
    Expr unknown = expr.operand(0);
    List<Expr> affected = new ArrayList<>(varying(expr.operand(2)));
    affected.remove(unknown);
    DualMatrix jacobian = matrix(expr.operand(2)).map(Quantity::bare);
    Shape column = new Shape(expr.shape().size(), 1);
    DualMatrix root = new DualMatrix(math(expr), column, entries(unknown));
    Map<Expr, Quantity[]> before = new HashMap<>(known);
    for (int order = 0; order < depth; order++) {
      known.put(unknown, root.entries());
      compute(affected);
      DualMatrix misfit = new DualMatrix(math(expr), column, entries(expr.operand(1)));
      root = root.minus(jacobian.solve(misfit.map(Problems::slopesOf)));
    }
    known.clear();
    known.putAll(before);
    return root.entries();
  }

  private DualMatrix matrix(Expr expr) {
    return new DualMatrix(math(expr), expr.shape(), entries(expr));
  }

  private Quantity[] broadcast(Expr expr, int index) {
    if (index >= expr.operands().size()) {
      return each(expr, at -> ABSENT);
    }
    Expr operand = expr.operand(index);
    Quantity[] source = entries(operand);
    return each(expr, at -> source[operand.shape().broadcastEntry(expr.shape(), at)]);
  }

  @Override
  public Quantity[] cast(Expr expr, Op.Cast op) {
    Quantity[] source = entries(expr.operand(0));
    return each(expr, at -> math(expr).convert(expr.operand(0).dtype(), source[at]));
  }

  @Override
  public Quantity[] lookup(Expr expr, Op.Lookup op) {
    Quantity[] indices = entries(expr.operand(0));
    return each(
        expr,
        at -> {
          Quantity index = indices[at].bare();
          return index == OPEN
              ? OPEN
              : new Plain(op.table().at(index instanceof Plain plain ? plain.bits() : 0));
        });
  }

  @Override
  public Quantity[] product(Expr expr, Op.Product op) {
    DualArithmetic math = math(expr);
    int rows = expr.shape().rows();
    Quantity[] left = entries(expr.operand(0));
    for (Expr factor : expr.operands().subList(1, expr.operands().size())) {
      Quantity[] right = entries(factor);
      Quantity[] product = new Quantity[rows * factor.shape().cols()];
      Arrays.fill(product, ABSENT);
      for (int at = 0; at < right.length; at++) {
        int from = factor.shape().row(at) * rows;
        int to = factor.shape().col(at) * rows;
        for (int row = 0; row < rows && right[at] != ABSENT; row++) {
          product[to + row] = math.plus(product[to + row], math.times(left[from + row], right[at]));
        }
      }
      left = product;
    }
    return finite(expr, left);
  }

  @Override
  public Quantity[] sum(Expr expr, Op.Sum op) {
    return finite(expr, Arrays.stream(entries(expr.operand(0))).reduce(ABSENT, math(expr)::plus));
  }

  /** Entries are measured in units of the largest, so that their squares stay in range. */
  @Override
  public Quantity[] norm(Expr expr, Op.Norm op) {
    DualArithmetic math = math(expr);
    Quantity[] entries = entries(expr.operand(0));
    double largest =
        Arrays.stream(entries).mapToDouble(x -> Math.abs(math.number(x))).max().orElse(0);
    Quantity unit = math.of(largest);
    Quantity total = ABSENT;
    for (Quantity entry : entries) {
      if (largest != 0) {
        Quantity scaled = math.over(entry, unit);
        total = math.plus(total, math.times(scaled, scaled));
      } else if (entry != ABSENT) {
        total = math.plus(total, math.apply(ScalarOp.ABS, entry));
      }
    }
    return finite(expr, largest == 0 ? total : math.times(unit, math.apply(ScalarOp.SQRT, total)));
  }

  @Override
  public Quantity[] solve(Expr expr, Op.Solve op) {
    return fails(expr, op.method())
        ? each(expr, at -> calculator.open())
        : finite(expr, system(expr).solve(entries(expr.operand(1))));
  }

  @Override
  public Quantity[] determinant(Expr expr, Op.Determinant op) {
    return finite(
        expr,
        fails(expr, op.method()) ? calculator.open() : system(expr).determinant(op.logarithm()));
  }

  @Override
  public Quantity[] cofactors(Expr expr, Op.Cofactors op) {
    throw new IllegalArgumentException("an elaborated kernel has no cofactors");
  }

  @Override
  public Quantity[] choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return finite(
        expr, system(expr).cholesky().orElseGet(() -> each(expr, at -> calculator.open())));
  }

  @Override
  public Quantity[] positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    SquareSystem system = system(expr);
    boolean open =
        Arrays.stream(system.entries())
            .anyMatch(x -> x.bare() == OPEN || Double.isInfinite(system.math().number(x)));
    return each(expr, at -> open ? OPEN : math(expr).of(system.cholesky().isPresent() ? 1 : 0));
  }

  /** Slopes pass into and out of a subroutine as part of its numbers. */
  @Override
  public Quantity[] call(Expr expr, Op.Call op) {
    return calls.computeIfAbsent(CallSite.of(expr), this::run).get(op.result());
  }

  private List<Quantity[]> run(CallSite site) {
    List<Expr> results = site.callee().body().results();
    List<Expr> body = Expr.reachable(results);
    List<Quantity[]> state = new ArrayList<>(site.arguments().stream().map(this::entries).toList());
    if (!site.callee().isLoop()) {
      return once(body, results, state);
    }
    for (long start = calculator.steps(); math(results.get(0)).number(state.get(0)[0]) != 0; ) {
      if (state.get(0)[0] == OPEN || calculator.steps() - start > MOST_LOOP_STEPS) {
        return results.stream().map(result -> each(result, at -> calculator.open())).toList();
      }
      Collections.copy(state, once(body, results, state));
    }
    return state;
  }

  private List<Quantity[]> once(List<Expr> body, List<Expr> results, List<Quantity[]> given) {
    Evaluation callee = new Evaluation(input -> given.get(input.index()), calculator, null, depth);
    callee.compute(body);
    return results.stream().map(callee::entries).toList();
  }

  private boolean fails(Expr expr, Op.Method method) {
    return method == Op.Method.CHOLESKY && system(expr).cholesky().isEmpty();
  }

  private SquareSystem system(Expr expr) {
    Expr matrix = expr.operand(0);
    return new SquareSystem(math(matrix), matrix.shape().rows(), entries(matrix));
  }

  private Quantity[] finite(Expr expr, Quantity... entries) {
    DualArithmetic math = math(expr);
    return each(expr, at -> math.openUnlessFinite(entries[at]));
  }

  private DualArithmetic math(Expr expr) {
    return new DualArithmetic(expr.dtype(), calculator);
  }

  private Quantity[] each(Expr expr, IntFunction<Quantity> entry) {
    Quantity[] entries = new Quantity[expr.shape().size()];
    for (int at = 0; at < entries.length; at++) {
      calculator.step();
      entries[at] = entry.apply(at);
    }
    return entries;
  }
}
