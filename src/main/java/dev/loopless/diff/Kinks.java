package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Refuses a derivative through {@code norm}, {@code hypot}, {@code sqrt} or {@code abs} at a point
 * known to be 0, such as that of {@code norm(δ)} by {@code δ = zeros(3)}. The bad slope would be
 * multiplied by the structural zeros of δ and vanish unseen, so this follows which results depend
 * on it, not its number.
 */
final class Kinks {
  private static final Set<ScalarOp> KINKED = Set.of(ScalarOp.ABS, ScalarOp.SQRT, ScalarOp.HYPOT);

  /** The entries of an expression that are at a kink. */
  private record Kink(Expr expr, Differential differential, List<Integer> entries) {}

  private final List<Kink> kinks = new ArrayList<>();

  Kinks(Map<Expr, Differential> varying, Point point) {
    varying.forEach((expr, d) -> kinks.add(new Kink(expr, d, kinkedEntries(expr, point))));
    kinks.removeIf(kink -> kink.entries.isEmpty());
  }

  boolean exist() {
    return !kinks.isEmpty();
  }

  /** Puts a refusal in each entry of a Jacobian that a kink reaches, under its path's guard. */
  Expr refuse(Expr jacobian, Sweep sweep) {
    Tangents tangents = sweep.tangents();
    Graph graph = tangents.graph();
    Expr result = jacobian;
    for (Kink kink : kinks) {
      Accumulator atKink = new Accumulator(tangents, kink.expr.shape());
      atKink.add(sweep.at(kink.differential), EntryRoute.into(kink.entries, entry -> entry));
      Tangent reached = sweep.from(kink.differential, atKink.sum());
      if (!reached.isZero()) {
        Expr refusal = graph.node(new Op.Refusal(reason(kink.expr), jacobian.dtype()));
        Expr isReached = sweep.asJacobian(tangents.presence(reached));
        result = graph.free(ScalarOp.WHERE, isReached, refusal, result);
      }
    }
    return result;
  }

  private static List<Integer> kinkedEntries(Expr expr, Point point) {
    if (expr.op() instanceof Op.Refusal) {
      return List.of(0);
    }
    boolean kinked =
        expr.op() instanceof Op.Norm
            || (expr.op() instanceof Op.Elementwise each && KINKED.contains(each.op()));
    return IntStream.range(0, kinked ? expr.shape().size() : 0)
        .filter(entry -> point.is(new Entry(expr, entry), 0))
        .boxed()
        .toList();
  }

  private static Diagnostic reason(Expr kink) {
    if (kink.op() instanceof Op.Refusal inner) {
      return inner.reason();
    }
    return Diagnostic.error(
            kink.origin(),
            "cannot differentiate through "
                + kink.op().label()
                + " here: it is 0 at the point, where it has no slope")
        .withHelp(
            "work with the square, such as dot(v, v), and use a series in a branch for small values");
  }
}
