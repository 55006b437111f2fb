package dev.loopless.diff;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.COPYSIGN;
import static dev.loopless.scalar.ScalarOp.COS;
import static dev.loopless.scalar.ScalarOp.COSH;
import static dev.loopless.scalar.ScalarOp.EXP;
import static dev.loopless.scalar.ScalarOp.FDIV;
import static dev.loopless.scalar.ScalarOp.HYPOT;
import static dev.loopless.scalar.ScalarOp.LOG;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.QUOT;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SIN;
import static dev.loopless.scalar.ScalarOp.SINH;
import static dev.loopless.scalar.ScalarOp.SQRT;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;

/** The derivative of each scalar operation {@code y = op(a, b, c)}. */
final class Slopes {
  private final Graph graph;
  private final Calculus at;
  private final Quotients quotients;
  private final Expr y;

  Slopes(Calculus at) {
    this.graph = at.linear().graph();
    this.at = at;
    this.quotients = new Quotients(at);
    this.y = at.y();
  }

  /** {@code dy}, given the operands' differentials in the shape of {@code y}. */
  Differential of(ScalarOp op, List<Differential> d) {
    Expr a = y.operand(0);
    Expr b = y.operand(Math.min(1, d.size() - 1));
    Differential da = d.get(0);
    Differential db = d.get(Math.min(1, d.size() - 1));
    Expr one = number(1);
    return switch (op) {
      case ADD -> da.plus(db);
      case SUB -> da.minus(db);
      case NEG -> da.negated();
      case MUL -> a.equals(b) ? da.times(free(ADD, a, a)) : da.times(b).plus(db.times(a));
      case FMA -> da.times(b).plus(db.times(a)).plus(d.get(2));
      case FDIV ->
          a.is(SINH) && b.is(COSH) && a.operands().equals(b.operands())
              ? at.d(free(ScalarOp.TANH, a.operand(0)))
              : quotients.of(y, a, b);
      case RECIP -> da.times(y).times(y).negated();
      case REM, MOD -> da.minus(db.times(quotient(a, b)));
      case WHERE -> choose(a, db, d.get(2));
      case MAX -> choose(firstWins(a, b, a), da, db);
      case MIN -> choose(firstWins(a, a, b), da, db);
      case ABS -> da.times(unlessZero(a, sign(a)));
      case COPYSIGN -> da.times(unlessZero(a, free(MUL, sign(a), sign(b))));
      case SQRT -> da.times(free(FDIV, number(0.5), y));
      case SIN -> da.times(free(COS, a));
      case COS -> da.times(free(SIN, a)).negated();
      case TAN -> da.times(free(ADD, one, free(MUL, y, y)));
      case ASIN -> da.over(cathetus(a));
      case ACOS -> da.over(cathetus(a)).negated();
      case ATAN -> levelling(a, da, slopeOfAtan(a));
      case ATAN2 -> angle(a, b, da, db);
      case SINH -> da.times(free(COSH, a));
      case COSH -> da.times(free(SINH, a));
      case TANH -> levelling(a, da, slopeOfTanh(a));
      case EXP -> levelling(a, da, y);
      case EXPM1 -> levelling(a, da, free(EXP, a));
      case LOG -> quotients.relative(a);
      case LOG1P -> quotients.relative(free(ADD, one, a));
      case POW -> changeInBase(a, b, da).plus(db.times(slopeInExponent(a)));
      case HYPOT -> da.times(direction(a)).plus(db.times(direction(b)));
      case FLOOR, CEIL, TRUNC, ROUND, DIV, QUOT, SHL, SHR, AND, OR, XOR, NOT, CMPLT, CMPLE, CMPEQ ->
          at.zero();
    };
  }

  /**
   * The slope {@code a / y} of a length {@code y} in its component {@code a}; 0 at the origin. It
   * is a true division, because the reciprocal of a tiny length overflows.
   */
  Expr direction(Expr a) {
    return unlessZero(y, graph.elementwise(FDIV, Op.Rounding.AS_WRITTEN, a, y));
  }

  /**
   * {@code da * slope}, but absent where the slope is 0 and {@code da} may be infinite, as in
   * {@code tanh(exp(x))} for a large x.
   */
  private Differential levelling(Expr a, Differential da, Expr slope) {
    return at.growth().grows(a)
        ? da.times(slope).where(free(CMPEQ, slope, number(0)), false)
        : da.times(slope);
  }

  /** {@code 4e / (1 + e)²} with {@code e = exp(-2|a|)}, since {@code 1 - y²} cancels. */
  private Expr slopeOfTanh(Expr a) {
    Expr e = free(EXP, free(MUL, number(-2), free(ScalarOp.ABS, a)));
    Expr sum = free(ADD, number(1), e);
    Expr slope = free(FDIV, free(MUL, number(4), e), free(MUL, sum, sum));
    return at.withRule(slope, later -> new Slopes(later).decay(a, y));
  }

  private Expr slopeOfAtan(Expr a) {
    Expr slope = free(FDIV, number(1), free(ADD, free(MUL, a, a), number(1)));
    return at.withRule(slope, later -> new Slopes(later).decay(a, later.free(MUL, a, slope)));
  }

  /** {@code dy = -2 rate y da}, in two steps because {@code rate y} may underflow. */
  private Differential decay(Expr a, Expr rate) {
    Differential change = at.d(a).times(free(MUL, number(-2), rate)).times(y);
    return at.growth().grows(a) ? change.where(free(CMPEQ, y, number(0)), false) : change;
  }

  private Differential changeInBase(Expr a, Expr b, Differential da) {
    return at.growth().growsFromAFloor(a)
        ? quotients.relative(a).times(free(MUL, b, y))
        : da.times(slopeInBase(a, b));
  }

  private static Differential choose(Expr condition, Differential then, Differential otherwise) {
    return then.where(condition, true).plus(otherwise.where(condition, false));
  }

  /** The slope follows the value: the first operand at a tie, and the one that is NaN. */
  private Expr firstWins(Expr first, Expr low, Expr high) {
    if (isNumber(first)) {
      return free(CMPLE, low, high);
    } else if (isNumber(low) || isNumber(high)) {
      return free(NOT, free(CMPLT, high, low));
    }
    return free(OR, free(CMPLE, low, high), free(NOT, free(CMPEQ, first, first)));
  }

  private static boolean isNumber(Expr expr) {
    return !expr.dtype().isFloat()
        || (expr.op() instanceof Op.Cast cast && !cast.dtype().equals(expr.operand(0).dtype()))
        || (expr.op() instanceof Op.Constant constant
            && expr.shape().isScalar()
            && !Double.isNaN(constant.values().number(0)));
  }

  /** The whole number {@code q} in {@code a = q * b + y}. */
  private Expr quotient(Expr a, Expr b) {
    return y.dtype().isFloat() ? free(ROUND, free(FDIV, free(SUB, a, y), b)) : free(QUOT, a, b);
  }

  /** {@code sqrt(1 - a²)}, factored so that it keeps its digits near ±1. */
  private Expr cathetus(Expr a) {
    Expr root = free(SQRT, free(MUL, free(SUB, number(1), a), free(ADD, number(1), a)));
    return at.withRule(root, later -> later.d(a).times(later.free(FDIV, a, root)).negated());
  }

  /** {@code (b da - a db) / (a² + b²)}, scaled by a power of two if the squares leave the range. */
  private Differential angle(Expr a, Expr b, Differential da, Differential db) {
    boolean single = y.dtype() == DType.F32;
    double edge = Math.scalb(1.0, single ? 100 : 900);
    double up = Math.scalb(1.0, single ? 100 : 600);
    Expr plain = squares(a, b);
    Expr unlessSmall = free(WHERE, free(CMPLT, number(edge), plain), number(1 / up), number(1));
    Expr scale = free(WHERE, free(CMPLT, plain, number(1 / edge)), number(up), unlessSmall);
    Expr u = free(MUL, a, scale);
    Expr v = free(MUL, b, scale);
    Expr sum = squares(u, v);
    Expr p = free(MUL, free(FDIV, v, sum), scale);
    Expr q = free(MUL, free(FDIV, u, sum), scale);
    at.withRule(p, later -> new Slopes(later).inversion(b, a, p, q));
    at.withRule(q, later -> new Slopes(later).inversion(a, b, q, p));
    return da.times(p).minus(db.times(q));
  }

  /** {@code dp} for {@code (p, q) = (a, b) / (a² + b²)}, which needs no scaling. */
  private Differential inversion(Expr a, Expr b, Expr p, Expr q) {
    Expr along = free(MUL, free(SUB, q, p), free(ADD, q, p));
    return at.d(a).times(along).minus(at.d(b).times(free(MUL, free(ADD, p, p), q)));
  }

  private Expr squares(Expr a, Expr b) {
    return free(ADD, free(MUL, a, a), free(MUL, b, b));
  }

  /** {@code b * a^(b - 1)}, which for {@code 0^0} is 0 rather than {@code 0 * Inf}. */
  private Expr slopeInBase(Expr a, Expr b) {
    Expr zero = number(0);
    Expr flat = free(AND, free(CMPEQ, b, zero), free(CMPEQ, a, zero));
    return free(MUL, b, free(POW, a, free(WHERE, flat, zero, free(SUB, b, number(1)))));
  }

  /** {@code y * log(a)}, which tends to 0 with {@code y}. */
  private Expr slopeInExponent(Expr a) {
    return unlessZero(y, free(MUL, y, free(LOG, a)));
  }

  private Expr sign(Expr a) {
    return a.dtype().isFloat()
        ? free(COPYSIGN, number(1), a)
        : free(WHERE, free(CMPLT, a, number(0)), number(-1), number(1));
  }

  private Expr unlessZero(Expr tested, Expr slope) {
    return free(WHERE, free(CMPEQ, tested, number(0)), graph.zeros(y.dtype(), Shape.SCALAR), slope);
  }

  private Expr number(double number) {
    return at.number(number);
  }

  private Expr free(ScalarOp op, Expr... operands) {
    return at.free(op, operands);
  }
}
