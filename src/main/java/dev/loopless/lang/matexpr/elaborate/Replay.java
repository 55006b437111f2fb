package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.print.Prompt;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.front.math.NonFiniteOrigins.Origin;
import dev.loopless.front.math.NonFiniteOrigins;
import dev.loopless.front.flow.Failures;
import dev.loopless.front.api.Debugging;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Algebra;
import dev.loopless.matrix.Values;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import java.util.function.UnaryOperator;
import java.util.Objects;
import java.util.Iterator;
import java.util.Optional;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.util.ArrayList;
import java.util.List;
/**
 * Calls a kernel a second time under {@code run}, to show its values and to trace its NaNs. This
 * time the arguments are known, so only the branches that are taken run, and each loop turn by turn.
 */
final class Replay {
  /** More origins, or more of the calls around one, would bury the first. */
  private static final int MOST_ORIGINS = 5;

  private static final int MOST_CALLS = 12;

  private record Call(String function, Span site, @Nullable Call caller) {}

  private final Elaborator in;
  private final Tree.Function kernel;
  private final Span site;
  private @Nullable Call current;

  /** The call that was under way when the graph had grown to each size. */
  private final NavigableMap<Integer, Optional<Call>> calls = new TreeMap<>();

  Replay(Session session, Tree.Function kernel, Span site) {
    this.kernel = kernel;
    this.site = site;
    in = new Elaborator(session, session.newAlgebra(site), false);
    in.replay = this;
  }

  /** What {@code @show} does. A kernel leaves that to its replay. */
  static Value show(Elaborator in, Tree operand, Frame frame) {
    Value value = in.evaluate(operand, frame);
    Debugging debugging = in.session.debugging;
    in.hasMetShow = true;
    if (debugging != null && !in.inKernel) {
      Value numbers =
          Items.mapMatrices(in.flow.memory.current(value), matrix -> known(in.algebra, matrix), in.algebra.steps());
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
    UnaryOperator<Matrix> given =
        model ->
            algebra
                .variable("", Matrix.of(next.next(), Pattern.dense(model.shape())))
                .shared(model.isArray() ? Aliasing.fresh() : Aliasing.NONE);
    List<Value> arguments =
        models.stream().map(model -> Items.mapMatrices(model, given, algebra.steps())).toList();
    try {
      Closure closure = new Closure(List.of(kernel), in.session.globals(), null);
      Value result = in.flow.memory.current(in.functions.call(closure, arguments, Map.of(), site));
      if (traces) {
        trace(result);
      }
    } catch (DiagnosticException | AssertionFailure | Failures.Raised stopped) {
      if (!fails) {
        String reason =
            stopped instanceof DiagnosticException refusal ? refusal.diagnostics().get(0).message() : "it fails";
        in.session.warn(
            Diagnostic.warning(site, "cannot follow this call of " + kernel.title() + " step by step: " + reason));
      }
    }
  }

  private void trace(Value result) {
    List<Expr> results =
        Records.matrices(in.algebra, result).stream().filter(matrix -> matrix.size() > 0).map(in.algebra::expr).toList();
    List<Origin> origins = NonFiniteOrigins.of(in.algebra, results);
    if (origins.isEmpty()) {
      in.session.warn(
          Diagnostic.warning(site, "a result of " + kernel.title() + " is not finite, yet it is when computed step by step")
              .withHelp("the compiled code multiplies and adds in another order; 'loopless simplify' shows it"));
    }
    origins.stream().map(this::describe).distinct().limit(MOST_ORIGINS).forEach(in.session::warn);
  }

  private Diagnostic describe(Origin origin) {
    Expr expr = origin.entry().matrix();
    String number = text(origin.number());
    Call call = callThatMade(expr);
    if (call == null) {
      return Diagnostic.warning(site, number + " is passed to " + kernel.title() + " here, or is a constant that it returns");
    }
    Expr derivative = origin.derivative();
    String what =
        derivative != null
            ? "a slope of " + number + " first arises here"
            : expr.op() instanceof Op.Constant ? "a constant " + number + " is used here" : number + " first arises here";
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
    return ", from " + (sign.isEmpty() ? each.op() + "(" + String.join(", ", operands) + ")" : String.join(sign, operands));
  }

  private static String text(double number) {
    return Double.isNaN(number) ? "NaN" : number > 0 ? "Inf" : "-Inf";
  }
}
