package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.api.Debugging;
import dev.loopless.front.flow.Failures;
import dev.loopless.front.math.NonFiniteOrigins;
import dev.loopless.front.math.NonFiniteOrigins.Origin;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.print.Prompt;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Calls a kernel a second time under {@code run}, to show its values and to trace its NaNs. This
 * time the arguments are known, so only the branches that are taken run, and each loop turn by
 * turn.
 */
final class Replay {
  /** More origins, or more of the calls around one, would bury the first. */
  private static final int MOST_ORIGINS = 5;

  private static final int MOST_CALLS = 12;

  private record Call(String function, Span site, @Nullable Call caller) {}

  private final Elaborator in;
  private final Tree.Function kernel;
  private final Span site;
  private final Consumer<Diagnostic> warned;
  private @Nullable Call current;

  /** The variables that stand for the arguments' matrices, and their numbers. */
  private final Map<Expr, Values> given = new LinkedHashMap<>();

  /** The call that was under way when the graph had grown to each size. */
  private final NavigableMap<Integer, Optional<Call>> calls = new TreeMap<>();

  Replay(Session session, Tree.Function kernel, Span site, Consumer<Diagnostic> warned) {
    this.warned = warned;
    this.kernel = kernel;
    this.site = site;
    in = new Elaborator(session, new Algebra(session.floatType(), site, this::evaluate), false);
    in.replay = this;
  }

  /** What {@code @show} does. A kernel leaves that to its replay. */
  static Value show(Elaborator in, Tree operand, Frame frame) {
    Value value = in.evaluate(operand, frame);
    Debugging debugging = in.session.debugging;
    in.hasMetShow = true;
    if (debugging != null && !in.inKernel) {
      Value numbers =
          Items.mapMatrices(
              in.flow.memory.current(value),
              matrix -> known(in.algebra, matrix),
              in.algebra.steps());
      debugging.shown().accept(operand.span().text() + " = " + Prompt.inline(numbers));
    }
    return value;
  }

  private static Matrix known(Algebra algebra, Matrix matrix) {
    return Matrix.of(Objects.requireNonNull(algebra.known(matrix)), Algebra.pattern(matrix));
  }

  void enter(Tree.Function function, Span from) {
    current = new Call(function.title(), from, current);
    calls.put(in.algebra.graph().size(), Optional.of(current));
  }

  void leave() {
    current = Objects.requireNonNull(current).caller;
    calls.put(in.algebra.graph().size(), Optional.ofNullable(current));
  }

  /**
   * Makes the call.
   *
   * @param models the arguments, with {@code numbers} to take the place of their matrices
   * @param fails whether the real call failed, as this one then will
   */
  void run(List<Value> models, List<Values> numbers, boolean fails, boolean traces) {
    Algebra algebra = in.algebra;
    Iterator<Values> next = numbers.iterator();
    // As variables, so that nothing is folded and the graph keeps every step.
    UnaryOperator<Matrix> standIn =
        model -> {
          Values values = next.next();
          Matrix variable = algebra.variable("", Matrix.of(values, Pattern.dense(model.shape())));
          given.put(algebra.expr(variable), values);
          return variable.shared(model.isArray() ? Aliasing.fresh() : Aliasing.NONE);
        };
    List<Value> arguments =
        models.stream().map(model -> Items.mapMatrices(model, standIn, algebra.steps())).toList();
    try {
      Closure closure = new Closure(List.of(kernel), in.session.globals(), null);
      Value result = in.flow.memory.current(in.functions.call(closure, arguments, Map.of(), site));
      if (traces) {
        trace(result);
      }
    } catch (DiagnosticException | AssertionFailure | Failures.Raised stopped) {
      if (!fails) {
        String reason =
            stopped instanceof DiagnosticException refusal
                ? refusal.diagnostics().get(0).message()
                : "it fails";
        warned.accept(
            Diagnostic.warning(
                site, "cannot follow this call of " + kernel.title() + " step by step: " + reason));
      }
    }
  }

  /**
   * The arguments become inputs again for the later stages, which would refuse a derivative at a
   * known point where there is none, instead of computing what the real call did.
   */
  private List<Values> evaluate(Kernel part, List<Values> none) {
    Graph graph = part.graph();
    if (!graph.equals(in.algebra.graph())) {
      return in.session.evaluator().evaluate(part, none);
    }
    Map<Expr, Expr> copies = new HashMap<>();
    List<Kernel.Port> inputs = new ArrayList<>();
    for (Expr variable : given.keySet()) {
      Expr input = graph.input(inputs.size(), "given", variable.shape(), variable.dtype());
      inputs.add(new Kernel.Port("given", site, input, Structure.DENSE, false));
      copies.put(variable, input);
    }
    for (Expr expr : Expr.reachable(part.results())) {
      if (!copies.containsKey(expr)) {
        copies.put(expr, graph.rebuild(expr, expr.operands().stream().map(copies::get).toList()));
      }
    }
    Kernel onInputs =
        part.withInputs(inputs).withResults(part.results().stream().map(copies::get).toList());
    return in.session.evaluator().evaluate(onInputs, List.copyOf(given.values()));
  }

  private void trace(Value result) {
    List<Expr> results =
        Records.matrices(in.algebra, result).stream()
            .filter(matrix -> matrix.size() > 0)
            .map(in.algebra::expr)
            .toList();
    List<Origin> origins = NonFiniteOrigins.of(in.algebra, results);
    if (origins.isEmpty()) {
      warned.accept(
          Diagnostic.warning(
                  site,
                  "a result of "
                      + kernel.title()
                      + " is not finite, yet it is when computed step by step")
              .withHelp(
                  "the compiled code multiplies and adds in another order; 'loopless simplify' shows it"));
    }
    origins.stream().map(this::describe).distinct().limit(MOST_ORIGINS).forEach(warned);
  }

  private Diagnostic describe(Origin origin) {
    Expr expr = origin.entry().matrix();
    String number = text(origin.number());
    Call call = callThatMade(expr);
    if (call == null) {
      return Diagnostic.warning(
          site,
          number + " is passed to " + kernel.title() + " here, or is a constant that it returns");
    }
    Expr derivative = origin.derivative();
    String what =
        derivative != null
            ? "a slope of " + number + " first arises here"
            : expr.op() instanceof Op.Constant
                ? "a constant " + number + " is used here"
                : number + " first arises here";
    Diagnostic warning = Diagnostic.warning(expr.origin(), what + operation(origin.entry()));
    if (derivative != null) {
      warning = warning.withNote(derivative.origin(), "this derivative needs it");
    }
    for (int depth = 1; call != null; call = call.caller) {
      if (depth++ < MOST_CALLS || call.caller == null) {
        warning = warning.withNote(call.site, "in this call of " + call.function);
      }
    }
    return warning;
  }

  private @Nullable Call callThatMade(Expr expr) {
    Map.Entry<Integer, Optional<Call>> latest = calls.floorEntry(expr.id());
    return latest == null ? null : latest.getValue().orElse(null);
  }

  /** As in ", from acos(1.02)". */
  private String operation(Entry entry) {
    Expr expr = entry.matrix();
    if (expr.op() instanceof Op.Solve || expr.op() instanceof Op.CholeskyFactor) {
      boolean isPivoted = expr.op() instanceof Op.Solve solve && solve.method() == Op.Method.LU;
      return ": the matrix may " + (isPivoted ? "be singular" : "not be positive definite");
    }
    if (!(expr.op() instanceof Op.Elementwise each)) {
      return "";
    }
    List<String> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      int at = Entry.broadcast(operand, expr.shape(), entry.index()).index();
      operands.add(Prompt.of(known(in.algebra, Matrix.of(operand)).entry(at)));
    }
    String sign =
        switch (each.op()) {
          case ADD -> " + ";
          case SUB -> " - ";
          case MUL -> " * ";
          case FDIV -> " / ";
          case POW -> " ^ ";
          default -> "";
        };
    return ", from "
        + (sign.isEmpty()
            ? each.op() + "(" + String.join(", ", operands) + ")"
            : String.join(sign, operands));
  }

  private static String text(double number) {
    return Double.isNaN(number) ? "NaN" : number > 0 ? "Inf" : "-Inf";
  }
}
