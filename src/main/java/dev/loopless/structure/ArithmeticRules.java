package dev.loopless.structure;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Powers;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.DiagnosticException;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rules for constants and elementwise arithmetic. Each takes an expression {@code e} and gives a
 * simpler one, or null where it does not apply. {@code Z} is a matrix of structural zeros.
 */
final class ArithmeticRules {
  /** A higher power is left to {@code pow}, since each multiplication rounds. */
  private static final int MAX_POWER = 8;

  private final Graph graph;
  private final Constants constants;

  ArithmeticRules(Facts facts) {
    graph = facts.graph();
    constants = facts.constants();
  }

  /** {@code Z * A → Z}: an expression whose entries are all structural zeros needs no operands. */
  @Nullable Expr allAbsent(Expr e) {
    return e.pattern().isEmpty() ? graph.zeros(e.dtype(), e.shape()) : null;
  }

  /**
   * {@code 2 * 3 → 6}, if every entry is known. A computed 0 does not become structural. A number
   * outside the range of f32 is folded only once it meets a value of run time.
   */
  @Nullable Expr foldConstants(Expr e) {
    if (constants.isKnown(e)) {
      return constants.outOfRange(e).findAny().isPresent() ? null : rounded(e);
    } else if (e.is(MUL) || e.is(FDIV) || e.op() instanceof Op.Product) {
      e.operands().forEach(this::refuseIfLost);
    }
    return graph.rebuild(e, e.operands().stream().map(this::rounded).toList());
  }

  /** An expression as a constant, if it is known. */
  Expr rounded(Expr e) {
    return e.op() instanceof Op.Constant || !constants.isKnown(e)
        ? e
        : graph.node(new Op.Constant(constants.values(e), e.pattern()));
  }

  private void refuseIfLost(Expr factor) {
    OptionalDouble lost = constants.outOfRange(factor).filter(DType.F32::loses).findFirst();
    if (lost.isPresent()) {
      throw new DiagnosticException(Constants.lostInF32(factor.origin(), lost.getAsDouble()));
    }
  }

  /**
   * {@code A ± Z → A}, {@code Z + A → A}, {@code Z - A → -A}, and {@code [a 0] + [0 b] → [a b]}. A
   * computed 0 does not count, because {@code -0.0 + 0.0} is not {@code -0.0}.
   */
  @Nullable Expr addZero(Expr e) {
    if (!e.is(ADD) && !e.is(SUB)) {
      return null;
    }
    return switch (Absence.of(e.is(ADD) ? ADD : SUB, i -> e.operand(i).pattern().isEmpty())) {
      case ABSENT, FIRST -> inPlaceOf(e.operand(0), e);
      case SECOND -> inPlaceOf(e.operand(1), e);
      case MINUS_SECOND -> inPlaceOf(roundedAs(e, NEG, e.operand(1)), e);
      case COMPUTED -> e.is(ADD) && Cost.of(e) == 0 ? interleaved(e) : null;
    };
  }

  /** The entries of two operands that are never both present. */
  private Expr interleaved(Expr e) {
    return graph.assemble(
        e.dtype(),
        e.shape(),
        at -> entry(e.operand(entry(e.operand(0), e, at).isPresent() ? 0 : 1), e, at));
  }

  /** {@code A - A → Z}, in the compiler's own arithmetic. A user's must stay: Inf - Inf is NaN. */
  @Nullable Expr cancel(Expr e) {
    return e.op().equals(new Op.Elementwise(SUB, Op.Rounding.FREE))
            && e.operand(0).equals(e.operand(1))
        ? graph.zeros(e.dtype(), e.shape())
        : null;
  }

  /**
   * {@code 1 .* A → A}, {@code A ./ 1 → A} and {@code -1 .* A → -A}. The ones need only stand where
   * the result has an entry, so {@code [1 0] .* [a b] → [a 0]} if the 0 is structural.
   */
  @Nullable Expr timesOne(Expr e) {
    for (int side : e.scalingOperands()) {
      Expr other = e.operand(1 - side);
      if (equalsWhereUsed(e.operand(side), 1, e)) {
        return inPlaceOf(other, e);
      } else if (equalsWhereUsed(e.operand(side), -1, e)) {
        return inPlaceOf(roundedAs(e, NEG, other), e);
      }
    }
    return null;
  }

  /** {@code --A → A}, {@code A ± -B → A ∓ B} and {@code -A + B → B - A}, which are all exact. */
  @Nullable Expr foldNegation(Expr e) {
    if (e.is(NEG) && e.operand(0).is(NEG)) {
      return e.operand(0).operand(0);
    } else if ((e.is(ADD) || e.is(SUB)) && e.operand(1).is(NEG)) {
      return roundedAs(e, e.is(ADD) ? SUB : ADD, e.operand(0), e.operand(1).operand(0));
    } else if (e.is(ADD) && e.operand(0).is(NEG)) {
      return roundedAs(e, SUB, e.operand(1), e.operand(0).operand(0));
    }
    return null;
  }

  /** {@code x^0 → 1}, {@code x^1 → x} and {@code x^4 → x^2 * x^2}, for a small power in a slope. */
  @Nullable Expr smallPower(Expr e) {
    if (!e.op().equals(new Op.Elementwise(POW, Op.Rounding.FREE))) {
      return null;
    }
    for (int n = 1; n <= MAX_POWER; n++) {
      if (constants.isAll(e.operand(1), n)) {
        return inPlaceOf(Powers.bySquaring(e.operand(0), n, (a, b) -> roundedAs(e, MUL, a, b)), e);
      }
    }
    return constants.isAll(e.operand(1), 0)
        ? graph.ones(e.dtype(), Pattern.dense(e.shape()))
        : null;
  }

  /** {@code c ? a : b → a}, if c is known or b is a; and {@code !c ? a : b → c ? b : a}. */
  @Nullable Expr knownChoice(Expr e) {
    if (!e.is(WHERE)) {
      return null;
    }
    Expr condition = e.operand(0);
    if (e.operand(1).equals(e.operand(2))) {
      return inPlaceOf(e.operand(1), e);
    } else if (constants.isKnown(condition)) {
      return graph.assemble(
          e.dtype(),
          e.shape(),
          at -> {
            boolean holds = constants.is(condition, entry(condition, e, at).index(), 1);
            return entry(e.operand(holds ? 1 : 2), e, at);
          });
    }
    return condition.is(NOT)
        ? roundedAs(e, WHERE, condition.operand(0), e.operand(2), e.operand(1))
        : null;
  }

  private boolean equalsWhereUsed(Expr operand, double number, Expr e) {
    return IntStream.range(0, e.shape().size())
        .filter(e.pattern()::has)
        .allMatch(at -> constants.is(operand, entry(operand, e, at).index(), number));
  }

  /** An operand that can stand in for {@code e}: broadcast to its shape, and with its zeros. */
  private Expr inPlaceOf(Expr operand, Expr e) {
    return graph.assemble(
        e.dtype(), e.shape(), at -> e.pattern().has(at) ? entry(operand, e, at) : null);
  }

  private static Entry entry(Expr operand, Expr e, int at) {
    return Entry.broadcast(operand, e.shape(), at);
  }

  /** Another operation, rounded as {@code e} is. */
  private Expr roundedAs(Expr e, ScalarOp op, Expr... operands) {
    return graph.elementwise(op, ((Op.Elementwise) e.op()).rounding(), operands);
  }
}
