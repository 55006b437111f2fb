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
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Absence;
import dev.loopless.scalar.Powers;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.DiagnosticException;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rules for constants and elementwise arithmetic. Each gives null where it does not apply. */
final class ArithmeticRules {
  /** A higher power is left to {@code pow}, since each multiplication rounds. */
  private static final int MAX_POWER = 8;

  private final Graph graph;
  private final Constants constants;

  ArithmeticRules(Facts facts) {
    graph = facts.graph();
    constants = facts.constants();
  }

  /** {@code Z * A → Z}, if no entry is present. */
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
   * {@code A ± Z → A}, {@code Z + A → A} and {@code Z - A → -A}, for structural zeros only; entry
   * by entry, {@code [a 0] + [0 b] → [a b]}.
   */
  @Nullable Expr addZero(Expr e) {
    if (!e.is(ADD) && !e.is(SUB)) {
      return null;
    }
    return switch (Absence.of(e.is(ADD) ? ADD : SUB, i -> e.operand(i).pattern().isEmpty())) {
      case ABSENT, FIRST -> spread(e.operand(0), e);
      case SECOND -> spread(e.operand(1), e);
      case MINUS_SECOND -> spread(like(e, NEG, e.operand(1)), e);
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

  /** {@code A - A → Z}, unless the user wrote it: for an infinite entry it is NaN as written. */
  @Nullable Expr cancel(Expr e) {
    return e.op().equals(new Op.Elementwise(SUB, Op.Rounding.FREE))
            && e.operand(0).equals(e.operand(1))
        ? graph.zeros(e.dtype(), e.shape())
        : null;
  }

  /** {@code 1 .* A → A}, {@code A ./ 1 → A} and {@code -1 .* A → -A}, at each entry present. */
  @Nullable Expr timesOne(Expr e) {
    for (int side = e.is(MUL) ? 0 : e.is(FDIV) ? 1 : 2; side < 2; side++) {
      Expr other = e.operand(1 - side);
      if (isWherePresent(e.operand(side), 1, e)) {
        return spread(other, e);
      } else if (isWherePresent(e.operand(side), -1, e)) {
        return spread(like(e, NEG, other), e);
      }
    }
    return null;
  }

  /** {@code --A → A}, {@code A ± -B → A ∓ B} and {@code -A + B → B - A}, which are all exact. */
  @Nullable Expr foldNegation(Expr e) {
    if (e.is(NEG) && e.operand(0).is(NEG)) {
      return e.operand(0).operand(0);
    } else if ((e.is(ADD) || e.is(SUB)) && e.operand(1).is(NEG)) {
      return like(e, e.is(ADD) ? SUB : ADD, e.operand(0), e.operand(1).operand(0));
    } else if (e.is(ADD) && e.operand(0).is(NEG)) {
      return like(e, SUB, e.operand(1), e.operand(0).operand(0));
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
        return spread(Powers.bySquaring(e.operand(0), n, (a, b) -> like(e, MUL, a, b)), e);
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
      return spread(e.operand(1), e);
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
        ? like(e, WHERE, condition.operand(0), e.operand(2), e.operand(1))
        : null;
  }

  private boolean isWherePresent(Expr operand, double number, Expr e) {
    return IntStream.range(0, e.shape().size())
        .filter(e.pattern()::has)
        .allMatch(at -> constants.is(operand, entry(operand, e, at).index(), number));
  }

  /** An operand in the shape, and with the structural zeros, of its user. */
  private Expr spread(Expr operand, Expr e) {
    return graph.assemble(
        e.dtype(), e.shape(), at -> e.pattern().has(at) ? entry(operand, e, at) : null);
  }

  private static Entry entry(Expr operand, Expr e, int at) {
    return Entry.broadcast(operand, e.shape(), at);
  }

  private Expr like(Expr e, ScalarOp op, Expr... operands) {
    return graph.elementwise(op, ((Op.Elementwise) e.op()).rounding(), operands);
  }
}
