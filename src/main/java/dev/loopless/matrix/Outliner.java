package dev.loopless.matrix;

import static java.util.Objects.requireNonNull;

import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Moves the expressions that depend on some {@linkplain Graph#placeholder placeholders} into a
 * {@link Subroutine}. Whatever else they use is computed once by the caller, and passed in.
 */
public final class Outliner {
  private final Graph graph;
  private final List<Expr> placeholders;
  private final List<Expr> results;
  private final Set<Expr> inside;

  /** The caller's variables that a derivative inside is taken by. The body has its own of each. */
  private final Set<Expr> borrowed = new HashSet<>();

  /** The caller's expressions that become inputs, after the placeholders. */
  private final Set<Expr> captured = new LinkedHashSet<>();

  private Outliner(Graph graph, List<Expr> placeholders, List<Expr> results) {
    this.graph = graph;
    this.placeholders = placeholders;
    this.results = results;
    inside = new HashSet<>(placeholders);
  }

  /**
   * The last values of a loop. The first of each list is the Bool that says whether it goes on.
   *
   * @param next what one turn makes of the placeholders, with their shapes and dtypes
   */
  public static List<Expr> loop(
      Graph graph, String name, List<Expr> placeholders, List<Expr> initial, List<Expr> next) {
    return new Outliner(graph, placeholders, next)
        .call(Subroutine.Kind.LOOP, name, initial)
        .results(graph);
  }

  /**
   * The same for a loop that ends after one turn. Further placeholders stand for values that it is
   * given and does not carry.
   */
  public static List<Expr> fallback(
      Graph graph, String name, List<Expr> placeholders, List<Expr> initial, List<Expr> next) {
    return new Outliner(graph, placeholders, next)
        .call(Subroutine.Kind.FALLBACK, name, initial)
        .results(graph);
  }

  /** The results of a function, with some arguments in place of its placeholders. */
  public static List<Expr> function(
      Graph graph, String name, List<Expr> placeholders, List<Expr> arguments, List<Expr> results) {
    return new Outliner(graph, placeholders, results)
        .call(Subroutine.Kind.FUNCTION, name, arguments)
        .results(graph);
  }

  private CallSite call(Subroutine.Kind kind, String name, List<Expr> given) {
    findInside(candidates());
    List<Object> description = describe(kind, name);
    List<Expr> arguments = new ArrayList<>(given);
    arguments.addAll(captured);
    return new CallSite(
        graph.subroutines.computeIfAbsent(description, unseen -> build(kind, name)), arguments);
  }

  /**
   * What may be inside. Nothing that is older than the placeholders can be, unless a derivative is
   * taken by it, so a long chain of loops is not searched again for each of them.
   */
  private List<Expr> candidates() {
    int oldest = placeholders.stream().mapToInt(Expr::id).min().orElse(0);
    List<Expr> young = Expr.reachable(results, Expr::operands, expr -> expr.id() >= oldest);
    return young.stream().anyMatch(expr -> expr.op() instanceof Op.Jacobian)
        ? Expr.reachable(results)
        : young;
  }

  private void findInside(List<Expr> reachable) {
    for (int known = -1; known < borrowed.size(); ) {
      known = borrowed.size();
      for (Expr expr : reachable) {
        if (expr.operands().stream().anyMatch(inside::contains)) {
          inside.add(expr);
          if (expr.op() instanceof Op.Jacobian) {
            expr.operands().stream().skip(1).filter(inside::add).forEach(borrowed::add);
          }
        }
      }
    }
  }

  /** A transpose is repeated inside, where {@code A' * P * A} can then be seen to be symmetric. */
  private boolean isCopied(Expr expr) {
    return inside.contains(expr)
        || expr.op() instanceof Op.Constant
        || expr.op() instanceof Op.Refusal
        || expr.op() instanceof Op.Transpose;
  }

  /** Finds what is captured, and returns a list that is equal for bodies that do the same. */
  private List<Object> describe(Subroutine.Kind kind, String name) {
    List<Expr> found = new ArrayList<>();
    Map<Expr, Integer> numbers = new HashMap<>();
    Function<Expr, Integer> number =
        expr ->
            numbers.computeIfAbsent(
                expr,
                unseen -> {
                  found.add(expr);
                  return found.size();
                });
    List<Object> description = new ArrayList<>(List.of(kind, name, graph.origin()));
    description.add(placeholders.stream().map(number).toList());
    description.add(results.stream().map(number).toList());
    for (int at = 0; at < found.size(); at++) {
      Expr expr = found.get(at);
      if (at < placeholders.size() || !isCopied(expr)) {
        description.add(List.of(expr.shape(), expr.dtype()));
      } else {
        description.add(expr.op() instanceof Op.Variable ? borrowed.contains(expr) : expr.op());
        description.add(expr.operands().stream().map(number).toList());
      }
      if (borrowed.contains(expr) && inside.contains(expr.operand(0))) {
        captured.add(expr.operand(0));
      }
      if (borrowed.contains(expr) || !isCopied(expr)) {
        captured.add(expr);
      }
    }
    return description;
  }

  private Subroutine build(Subroutine.Kind kind, String name) {
    Graph body = new Graph(graph.floatType(), graph.origin());
    Map<Expr, Expr> inputs = new LinkedHashMap<>();
    for (Expr expr : Stream.concat(placeholders.stream(), captured.stream()).toList()) {
      boolean isNamed = expr.op() instanceof Op.Input;
      inputs.put(
          expr,
          body.input(
              inputs.size(), isNamed ? expr.op().label() : "given", expr.shape(), expr.dtype()));
    }
    Map<Expr, Expr> copies = new HashMap<>(inputs);
    for (Expr expr : Expr.reachable(results, Expr::operands, this::isCopied)) {
      body.at(expr.origin());
      if (borrowed.contains(expr)) {
        copies.put(expr, body.copy(expr, List.of(borrowedValue(body, expr, inputs, copies))));
      } else if (!(expr.op() instanceof Op.Input) && isCopied(expr)) {
        copies.put(expr, body.copy(expr, expr.operands().stream().map(copies::get).toList()));
      }
    }
    return new Subroutine(
        kind,
        name,
        graph.origin(),
        body,
        List.copyOf(inputs.values()),
        results.stream().map(copies::get).toList());
  }

  /**
   * The caller's variable, so that the caller's derivatives by it come through. If it was computed
   * from another borrowed variable, a term that is zero makes it move with that one too.
   */
  private Expr borrowedValue(
      Graph body, Expr variable, Map<Expr, Expr> inputs, Map<Expr, Expr> copies) {
    Expr given = requireNonNull(inputs.get(variable));
    Expr source = variable.operand(0);
    if (!inside.contains(source)) {
      return given;
    }
    Expr zero =
        body.elementwise(
            ScalarOp.SUB,
            Op.Rounding.AS_WRITTEN,
            requireNonNull(copies.get(source)),
            requireNonNull(inputs.get(source)));
    return body.elementwise(ScalarOp.ADD, Op.Rounding.AS_WRITTEN, given, zero);
  }
}
