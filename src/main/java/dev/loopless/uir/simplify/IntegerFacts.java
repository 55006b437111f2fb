package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.scalar.ScalarOp.WHERE;
import static dev.loopless.scalar.ScalarOp.XOR;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.check.IntervalRules;
import java.util.ArrayList;
import java.util.List;

/**
 * What is known of an integer or {@code bool} whenever it is computed without an error.
 *
 * @param range the language's interval, sharpened
 * @param exact whether the operation cannot wrap
 * @param divisor divides every value; it is 0 only for the constant 0
 */
record IntegerFacts(Interval range, boolean exact, long divisor) {
  static final IntegerFacts NONE = new IntegerFacts(Interval.full(DType.I64), false, 1);

  private static final long LARGEST_DIVISOR = 1L << 31;

  static IntegerFacts of(UirTerm t) {
    List<Interval> operands = new ArrayList<>(t.operands().size());
    for (UirTerm operand : t.operands()) {
      operands.add(operand.range());
    }
    Interval range = IntervalRules.of(t.node(), operands);
    if (t.dtype() != DType.I32) {
      return new IntegerFacts(range, false, 1);
    }
    Interval unwrapped = IntervalRules.unwrapped(t.node(), operands);
    boolean exact = unwrapped != null && unwrapped.isNarrow();
    return new IntegerFacts(range.intersect(sharper(t, range, exact)), exact, divisor(t, exact));
  }

  static long gcd(long a, long b) {
    return b == 0 ? Math.abs(a) : gcd(b, a % b);
  }

  private static Interval sharper(UirTerm t, Interval known, boolean exact) {
    if (t.is(Plain.CAST) && t.a().isFloat()) {
      return new Interval((int) t.a().floats().min(), (int) t.a().floats().max());
    }
    if (!(t.node().op() instanceof Op.Apply apply)) {
      return known;
    }
    return switch (apply.op()) {
      case MUL -> exact && t.a().equals(t.b()) ? new Interval(0, known.max()) : known;
      case MOD -> remainder(t.a(), t.b());
      case DIV -> quotient(t.a().range(), t.b().range());
      case SHL -> shifted(t.a().range(), t.b().range(), known);
      case XOR -> xor(t.a().range(), t.b().range());
      case WHERE -> given(t.b(), t.a(), true).union(given(t.c(), t.a(), false));
      default -> known;
    };
  }

  private static Interval remainder(UirTerm a, UirTerm b) {
    Interval range = IntervalRules.remainder(a.range(), b.range());
    long step = Math.max(1, gcd(a.divisor(), b.divisor()));
    return new Interval(range.min() / step * step, range.max() / step * step);
  }

  /** The divisor is not zero, or there would be an error. */
  private static Interval quotient(Interval a, Interval b) {
    Interval range =
        b.min() >= 0 ? a.union(Interval.of(0)) : new Interval(-a.magnitude(), a.magnitude());
    return range.isNarrow() ? range : Interval.full(DType.I32);
  }

  /** The count is in 0…31, or there would be an error. */
  private static Interval shifted(Interval a, Interval count, Interval known) {
    Interval range =
        IntervalRules.corners(SHL, a, new Interval(0, Integer.SIZE - 1).intersect(count));
    return range.isNarrow() ? range : known;
  }

  /** The bits above both operands' highest are copies of the sign. */
  private static Interval xor(Interval a, Interval b) {
    Interval both = a.union(b);
    long mask = Long.highestOneBit(Math.max(both.max(), ~both.min()) | 1) * 2 - 1;
    boolean signsKnown = (a.min() >= 0 || a.max() < 0) && (b.min() >= 0 || b.max() < 0);
    boolean negative = (a.min() < 0) != (b.min() < 0);
    return new Interval(signsKnown && !negative ? 0 : ~mask, signsKnown && negative ? -1 : mask);
  }

  /** The range of an integer where a condition is known to have some truth. */
  static Interval given(UirTerm x, UirTerm condition, boolean truth) {
    Interval range = x.range();
    if (!condition.is(CMPLT) || x.dtype() != DType.I32) {
      return range;
    }
    Interval left = condition.a().range();
    Interval right = condition.b().range();
    if (condition.a().equals(x)) {
      return range.intersect(
          truth
              ? new Interval(Long.MIN_VALUE, right.max() - 1)
              : new Interval(right.min(), Long.MAX_VALUE));
    }
    if (condition.b().equals(x)) {
      return range.intersect(
          truth
              ? new Interval(left.min() + 1, Long.MAX_VALUE)
              : new Interval(Long.MIN_VALUE, left.max()));
    }
    return range;
  }

  /** Wrapping adds a multiple of 2³², so if {@code 12 * x} may wrap, only 4 surely divides it. */
  private static long divisor(UirTerm t, boolean exact) {
    if (t.isConstant()) {
      return Math.abs(t.value());
    }
    long divisor = 1;
    if (t.is(MUL)) {
      divisor = t.a().divisor() * t.b().divisor();
    } else if (t.is(SHL)) {
      divisor = t.a().divisor();
    } else if (t.is(ADD) || t.is(XOR) || t.is(MAX) || t.is(MOD)) {
      divisor = gcd(t.a().divisor(), t.b().divisor());
    } else if (t.is(WHERE)) {
      divisor = gcd(t.b().divisor(), t.c().divisor());
    }
    divisor = exact ? divisor : Long.lowestOneBit(divisor);
    return divisor == 0 || divisor > LARGEST_DIVISOR ? gcd(divisor, LARGEST_DIVISOR) : divisor;
  }
}
