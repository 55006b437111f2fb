package dev.loopless.diff;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.COSH;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.EXPM1;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.SINH;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.SUB;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads an expression as a sum of terms, each a weight times factors that grow exponentially:
 * {@code 1 + 3exp(x)} has the weights 1 and 3, and the factor {@code exp(x)}. Such a factor
 * overflows at an everyday argument, while its relative change stays modest; see {@link Quotients}.
 */
final class Growth {
  /** {@code weight * factors[0] * factors[1] * …}, entry by entry. */
  record Summand(Expr weight, List<Expr> factors) {
    boolean grows() {
      return !factors.isEmpty();
    }
  }

  /** How many operations are looked through. It bounds the work for each division. */
  private static final int DEPTH = 5;

  /** The slope of a quotient pairs its terms, so a longer sum is left whole. */
  private static final int MAX_TERMS = 6;

  private final Graph graph;
  private final Constants constants = new Constants();

  Growth(Graph graph) {
    this.graph = graph;
  }

  /** The terms of an expression. None of their factors is 0, except by underflow. */
  List<Summand> terms(Expr expr) {
    return terms(expr, DEPTH, false);
  }

  /** The terms of a divisor. If there is just one, its factors are 0 only where the divisor is. */
  List<Summand> ofDivisor(Expr expr) {
    return terms(expr, DEPTH, true);
  }

  boolean grows(Expr expr) {
    return grows(ofDivisor(expr));
  }

  /** Whether an expression grows and plainly stays away from 0, as {@code 1 + exp(x)} does. */
  boolean growsFromAFloor(Expr expr) {
    return expr.is(COSH) || hasFloor(terms(expr));
  }

  private static boolean grows(List<Summand> terms) {
    return terms.stream().anyMatch(Summand::grows);
  }

  private boolean hasFloor(List<Summand> terms) {
    return grows(terms)
        && terms.stream().anyMatch(term -> !term.grows())
        && terms.stream()
            .allMatch(term -> term.grows() ? !isNegative(term) : isPositive(term.weight));
  }

  /** Whether a term is written with a minus sign. */
  boolean isNegative(Summand term) {
    return term.weight.is(NEG) || (constants.isKnown(term.weight) && !isPositive(term.weight));
  }

  private boolean isPositive(Expr expr) {
    return IntStream.range(0, expr.shape().size())
        .allMatch(
            at -> constants.value(expr, at).stream().anyMatch(v -> expr.dtype().decode(v) > 0));
  }

  private List<Summand> terms(Expr given, int depth, boolean divisor) {
    List<Summand> plain = List.of(new Summand(given, List.of()));
    if (depth < 0 || !given.dtype().isFloat()) {
      return plain;
    }
    Expr expr = exponentialsOutside(given);
    if (isFactor(expr, depth, divisor)) {
      return List.of(whole(expr));
    } else if (expr.is(NEG)) {
      List<Summand> terms = terms(expr.operand(0), depth - 1, divisor);
      return grows(terms) ? negated(terms) : plain;
    } else if (expr.is(ADD) || expr.is(SUB)) {
      List<Summand> terms = new ArrayList<>(terms(expr.operand(0), depth - 1, false));
      List<Summand> right = terms(expr.operand(1), depth - 1, false);
      terms.addAll(expr.is(SUB) && (grows(terms) || grows(right)) ? negated(right) : right);
      return grows(terms) && terms.size() <= MAX_TERMS ? terms : plain;
    } else if (expr.is(FDIV) && expr.operand(1).is(EXP)) {
      Expr exponent = graph.free(NEG, expr.operand(1).operand(0));
      Expr inverse = graph.elementwise(EXP, Op.Rounding.AS_WRITTEN, exponent);
      return terms(graph.free(MUL, expr.operand(0), inverse), depth, divisor);
    } else if (expr.is(MUL) || expr.is(FDIV)) {
      Summand a = single(expr.operand(0), depth - 1, divisor);
      Summand b = single(expr.operand(1), expr.is(MUL) ? depth - 1 : -1, divisor);
      List<Expr> factors = Stream.concat(a.factors.stream(), b.factors.stream()).toList();
      return factors.isEmpty()
          ? plain
          : List.of(
              new Summand(graph.free(expr.is(MUL) ? MUL : FDIV, a.weight, b.weight), factors));
    }
    return plain;
  }

  private boolean isFactor(Expr expr, int depth, boolean divisor) {
    if (expr.is(POW) || expr.is(SQRT)) {
      Expr base = expr.operand(0);
      return isPositive(base)
          ? expr.is(POW)
          : base.is(EXP) || base.is(COSH) || hasFloor(terms(base, depth - 1, false));
    }
    return expr.is(EXP) || expr.is(COSH) || (divisor && (expr.is(SINH) || expr.is(EXPM1)));
  }

  /** An operand of a product as one term. A sum becomes one factor, if it is safe to divide by. */
  private Summand single(Expr expr, int depth, boolean divisor) {
    List<Summand> terms = terms(expr, depth, divisor);
    if (terms.size() == 1) {
      return terms.get(0);
    }
    return divisor || hasFloor(terms) ? whole(expr) : new Summand(expr, List.of());
  }

  private Summand whole(Expr factor) {
    return new Summand(graph.scalar(factor.dtype(), 1), List.of(factor));
  }

  private List<Summand> negated(List<Summand> terms) {
    return terms.stream()
        .map(term -> new Summand(graph.free(NEG, term.weight), term.factors))
        .toList();
  }

  /** {@code exp.(u)[i]} as {@code exp.(u[i])}. Lowering finds that they are the same numbers. */
  private Expr exponentialsOutside(Expr expr) {
    if (!expr.isRearrangement()
        || !IntStream.range(0, expr.shape().size())
            .allMatch(at -> new Entry(expr, at).source().matrix().is(EXP))) {
      return expr;
    }
    Expr exponents =
        graph.assemble(
            expr.dtype(),
            expr.shape(),
            at -> {
              Entry source = new Entry(expr, at).source();
              return new Entry(source.matrix().operand(0), source.index());
            });
    return graph.elementwise(EXP, Op.Rounding.AS_WRITTEN, exponents);
  }
}
