package dev.loopless.diff;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.diff.Approach.Limit;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites a function so that its slopes are right at a <em>seam</em>: a point where its parts have
 * kinks that cancel. {@code max(x, 0) + min(x, 0)} is just x, but at 0 both terms would take the
 * slope of their first operand, and the sum would be 2.
 *
 * <p>A <em>switch</em> is an operation that changes its formula, such as max, abs or {@code <}, and
 * its {@link Tie} is where it does. Where kinks meet, the entry is computed again with every switch
 * on the same side of the tie. A norm has no sides, so {@code cos(norm(v))} at 0 gets its Taylor
 * term {@code 1 - dot(v, v) / 2} instead. Other uses of the same switches keep their rules, and
 * {@link Point} restores the original values.
 */
final class Seams {
  /** Numbers that differ by less, relative to what they were summed from, have cancelled. */
  private static final double TOLERANCE = 1e-6;

  private final Graph graph;
  private final Point point;
  private final boolean nested;
  private final BinaryOperator<Expr> slope;
  private final Lengths lengths;
  private final Ties ties = new Ties();
  private final Set<Expr> finished = new HashSet<>();
  private final ExprMemo<Expr> mended =
      new ExprMemo<>(
          expr -> finished.contains(expr) ? List.of() : expr.operands(),
          ExprMemo.keepingNames(this::mend));

  /**
   * Serves all derivatives of one kernel.
   *
   * @param nested whether any derivative is differentiated again
   * @param slope gives the derivative of a scalar by a scalar variable
   */
  Seams(Graph graph, Point point, boolean nested, BinaryOperator<Expr> slope) {
    this.graph = graph;
    this.point = point;
    this.nested = nested;
    this.slope = slope;
    lengths = new Lengths(graph, point);
  }

  /** A function with the same values, to differentiate in place of the given one. */
  Expr of(Expr function) {
    if (nested) {
      lengths.noteNorms(function);
    }
    return mended.of(function);
  }

  /** Marks a derivative, which was made from a function that is respelt already. */
  void keep(Expr derivative) {
    finished.add(derivative);
  }

  private Expr mend(Expr given) {
    if (finished.contains(given)) {
      return given;
    }
    Expr expr = graph.rebuild(given, mended.of(given.operands()));
    if (!expr.dtype().isFloat()) {
      return expr;
    }
    Expr plain = lengths.respelt(expr);
    Expr respelt = withProductsExposed(plain);
    Expr result = respelt.equals(plain) ? entries(plain) : respelt;
    point.alias(result, new Entry(expr, 0));
    return result;
  }

  /**
   * Spells {@code dot(a, b)} as {@code sum(a .* b)} and {@code a^4} as {@code (a * a)^2}, if that
   * shows a product in which kinks cancel, such as {@code abs(x) * abs(x)}.
   */
  private Expr withProductsExposed(Expr expr) {
    if (expr.isProductOfTwo()
        && expr.shape().isScalar()
        && expr.operands().stream().allMatch(ties::mayHave)) {
      Expr sum =
          graph.node(
              new Op.Sum(), graph.free(MUL, graph.transpose(expr.operand(0)), expr.operand(1)));
      Expr smooth = entries(graph.node(new Op.Sum(), entries(sum.operand(0))));
      return smooth.equals(sum) ? expr : smooth;
    } else if (nested && expr.is(POW) && ties.mayHave(expr) && expr.operand(1).shape().isScalar()) {
      double exponent = point.number(new Entry(expr.operand(1), 0)).orElse(Double.NaN);
      if (exponent > 0 && exponent % 2 == 0) {
        Expr square = graph.free(MUL, expr.operand(0), expr.operand(0));
        Expr smooth = entries(square);
        return smooth.equals(square) ? expr : graph.free(POW, smooth, number(exponent / 2));
      }
    }
    return expr;
  }

  private Expr entries(Expr expr) {
    if (!EntryFormula.covers(expr) || !ties.mayHave(expr)) {
      return expr;
    }
    return graph.assemble(expr.dtype(), expr.shape(), at -> entry(new Entry(expr, at)));
  }

  private Entry entry(Entry given) {
    List<Tie> meeting = ties.of(given).stream().filter(tie -> meet(given, tie)).toList();
    Entry sided = given;
    for (Tie tie : meeting) {
      sided = tie.radial() ? sided : onOneSide(sided, tie);
    }
    Entry result = sided;
    for (Tie tie : meeting) {
      if (tie.radial() && isFlat(sided, tie)) {
        result = withTaylorTerm(result, sided, tie);
      }
    }
    return result;
  }

  /** Whether an operation could cancel the kinks of its operands, rather than pass one on. */
  private boolean meet(Entry entry, Tie tie) {
    EntryFormula formula = Objects.requireNonNull(EntryFormula.of(entry));
    long kinked = formula.operands().stream().filter(x -> ties.of(x).contains(tie)).count();
    return switch (formula.op()) {
      case COS, COSH, POW, HYPOT -> kinked > 0;
      case ABS, COPYSIGN, MAX, MIN -> kinked > 0 && ties.approach(tie, 1).switches(entry);
      case WHERE ->
          kinked > 1 && !ties.approach(tie, 1).of(formula.operand(0)).switches().isEmpty();
      default -> kinked > 1;
    };
  }

  /**
   * The entry with its switches on the side of a tie that changes fewest, if its slope needs it.
   */
  private Entry onOneSide(Entry entry, Tie tie) {
    List<Approach> sides = List.of(ties.approach(tie, 1), ties.approach(tie, -1));
    Set<Entry> switches = new LinkedHashSet<>();
    sides.forEach(side -> switches.addAll(side.of(entry).switches()));
    Approach side =
        sides.stream()
            .min(
                Comparator.comparingLong(
                        (Approach s) -> turned(entry, s).filter(Seams::jumps).count())
                    .thenComparingLong(s -> turned(entry, s).count()))
            .orElseThrow();
    if (turned(entry, side).findAny().isEmpty()) {
      return entry;
    }
    boolean keepsValues = turned(entry, side).noneMatch(Seams::jumps);
    boolean wanted;
    if (switches.stream().allMatch(each -> each.matrix().is(ABS))) {
      // The slope 0 of abs is the mean of its two sides, which is right to first order.
      wanted = needsHelp(switches) && isSmooth(entry, tie) && hasKinkedOperand(entry, tie);
    } else {
      wanted =
          switches.size() > 1
              && (isSmooth(entry, tie)
                  || (keepsValues
                      && isContinuous(entry, tie)
                      && switches.stream().noneMatch(each -> each.matrix().is(ABS))));
    }
    return wanted ? new Retrace(graph, point, side).withTiesBroken(entry, keepsValues) : entry;
  }

  /** A first derivative needs no help with these kinks, unless {@link Kinks} would refuse it. */
  private boolean needsHelp(Set<Entry> kinks) {
    return nested || kinks.stream().anyMatch(kink -> point.is(kink, 0));
  }

  /**
   * The switches that must change to follow a side: at its tie, {@code max(a, b)} follows a, so it
   * is among them on the side where b is greater.
   */
  private static Stream<Entry> turned(Entry entry, Approach side) {
    return side.of(entry).switches().stream()
        .filter(
            each -> {
              Expr op = each.matrix();
              return op.is(ABS)
                  || op.is(COPYSIGN)
                  || side.isAbove(each) != (op.is(MAX) || op.is(CMPLT));
            });
  }

  /** Whether a switch has different values, not just slopes, on its two sides. */
  private static boolean jumps(Entry tied) {
    return tied.matrix().is(CMPLT) || tied.matrix().is(CMPLE) || tied.matrix().is(COPYSIGN);
  }

  private boolean isContinuous(Entry entry, Tie tie) {
    double value = ties.approach(tie, 0).of(entry).value();
    return IntStream.of(1, -1)
        .mapToDouble(side -> ties.approach(tie, side).of(entry).value())
        .allMatch(near -> Math.abs(near - value) <= TOLERANCE * TOLERANCE * Math.abs(value));
  }

  private boolean isSmooth(Entry entry, Tie tie) {
    Limit above = ties.approach(tie, 1).of(entry);
    Limit below = ties.approach(tie, -1).of(entry);
    return isContinuous(entry, tie)
        && cancels(above.slope() + below.slope(), above.size() + below.size());
  }

  private boolean hasKinkedOperand(Entry entry, Tie tie) {
    return Objects.requireNonNull(EntryFormula.of(entry)).operands().stream()
        .anyMatch(operand -> !isSmooth(operand, tie));
  }

  /** Whether an entry has slope 0 in a norm at 0 and an operand has not, as {@code cos(r)}. */
  private boolean isFlat(Entry entry, Tie tie) {
    Approach outwards = ties.approach(tie, 1);
    Limit limit = outwards.of(entry);
    return needsHelp(Set.of(tie.quantity()))
        && !entry.matrix().is(POW)
        && Double.isFinite(limit.value())
        && cancels(limit.slope(), limit.size())
        && Objects.requireNonNull(EntryFormula.of(entry)).operands().stream()
            .anyMatch(operand -> outwards.of(operand).slope() != 0);
  }

  private static boolean cancels(double sum, double size) {
    return Double.isFinite(size) && Math.abs(sum) <= TOLERANCE * size;
  }

  /** Where {@code r = norm(v)} is 0, {@code f(r)} becomes {@code f(0) + f″(0) / 2 * dot(v, v)}. */
  private Entry withTaylorTerm(Entry sofar, Entry plain, Tie tie) {
    Expr zero = graph.zeros(graph.floatType(), Shape.SCALAR);
    Expr r = graph.variable("r", zero);
    Expr f = new Retrace(graph, point, ties.approach(tie, 1)).inTermsOf(plain, tie.quantity(), r);
    Expr curvature = slope.apply(slope.apply(f, r), r);
    List<Entry> parts = ties.components(tie);
    Expr v = graph.assemble(r.dtype(), new Shape(parts.size(), 1), parts::get);
    Expr squares = graph.node(new Op.Sum(), entries(graph.free(MUL, v, v)));
    Expr term = graph.free(MUL, graph.free(MUL, number(0.5), curvature), squares);
    Expr atZero = graph.free(CMPEQ, graph.scalar(tie.quantity()), number(0));
    Expr result =
        sofar.equals(plain)
            ? graph.free(WHERE, atZero, graph.free(ADD, f, term), graph.scalar(plain))
            : graph.free(ADD, graph.scalar(sofar), graph.free(WHERE, atZero, term, zero));
    point.alias(result, plain);
    ties.close(new Entry(result, 0), plain);
    return new Entry(result, 0);
  }

  private Expr number(double number) {
    return graph.scalar(graph.floatType(), number);
  }
}
