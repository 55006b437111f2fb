package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.FLOOR;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.POW;
import static dev.loopless.scalar.ScalarOp.REM;
import static dev.loopless.scalar.ScalarOp.ROUND;
import static dev.loopless.scalar.ScalarOp.SHL;
import static dev.loopless.scalar.ScalarOp.SHR;
import static dev.loopless.scalar.ScalarOp.TRUNC;
import static dev.loopless.scalar.ScalarOp.XOR;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.lang.matlab.value.WholeIndex;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rounding, remainders, wrapped angles and bits. */
final class WholeNumberRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          rounding("floor", "Rounds down.", FLOOR),
          rounding("ceil", "Rounds up.", CEIL),
          rounding("fix", "Rounds towards zero.", TRUNC),
          row(
              "round(x, digits?)",
              "Rounds to a whole number or to decimal places. Halves go away from zero.",
              WholeNumberRows::round),
          whole(
              "mod(x, y)",
              "The remainder with the sign of `y`; `x` if `y` is 0.",
              WholeNumberRows::mod),
          whole(
              "rem(x, y)",
              "The remainder with the sign of `x`.",
              (x, y) -> exactAtMultiples(x.apply(REM, y), x, y)),
          row(
              "idivide(x, y, rounding?)",
              "An integer quotient, rounded by `'fix'` (the default), `'floor'`, `'ceil'` or `'round'`.",
              WholeNumberRows::quotient),
          EntryRows.unary("wrapToPi", "An angle in [-π, π].", x -> centred(x, Math.PI)),
          EntryRows.unary("wrapTo180", "An angle in [-180, 180].", x -> centred(x, 180)),
          EntryRows.unary("wrapTo2Pi", "An angle in [0, 2π].", x -> wrapped(x, 2 * Math.PI)),
          EntryRows.unary("wrapTo360", "An angle in [0, 360].", x -> wrapped(x, 360)),
          EntryRows.unary("factorial", "The product of 1 to `x`.", WholeNumberRows::factorial),
          row(
              "nchoosek(n, k)",
              "The binomial coefficient, or the combinations of a vector's elements. `k` must be known.",
              WholeNumberRows::choose),
          ofDivisor(
              "gcd(a, b)",
              "The greatest common divisor of known whole numbers.",
              (product, divisor) -> divisor),
          ofDivisor(
              "lcm(a, b)",
              "Their least common multiple.",
              (product, divisor) -> divisor.is(0).choose(divisor, product.abs().over(divisor))),
          bitwise("bitand(x, y)", "The bits of both.", (x, y) -> x.apply(AND, y)),
          bitwise("bitor(x, y)", "The bits of either.", (x, y) -> x.apply(OR, y)),
          bitwise("bitxor(x, y)", "The bits of just one.", (x, y) -> x.apply(XOR, y)),
          bitwise(
              "bitget(x, position)",
              "One bit, counting from 1.",
              (x, at) -> x.apply(SHR, held(at.minus(1))).apply(AND, 1)),
          row(
              "bitset(x, position, value?)",
              "With one bit set, or cleared if `value` is 0.",
              call -> {
                Datum bit =
                    call.builtin(
                        "pow2",
                        call.builtin("minus", call.builtin("double", call.get(1)), call.number(1)));
                Datum cleared =
                    call.builtin(
                        "times",
                        bit,
                        call.count() == 3 ? call.builtin("not", call.get(2)) : call.number(0));
                if (call.numbers(0).type().least() < 0) {
                  throw call.unknownOption(0);
                }
                return call.builtin("bitxor", call.builtin("bitor", call.get(0), bit), cleared);
              }),
          row(
              "bitshift(x, k)",
              "Shifts left, or right for a negative `k`. Bits past the class are lost.",
              WholeNumberRows::shifted),
          row(
              "bitcmp(x)",
              "The other bits of an integer class.",
              call ->
                  bits(
                      call,
                      call.numbers(0).type(),
                      x -> wrappedBits(call, call.formula(x[0]).apply(NOT)).matrix())));

  private WholeNumberRows() {}

  private static MatlabBuiltin rounding(String name, String documentation, ScalarOp op) {
    return row(
        name + "(x)",
        documentation,
        call ->
            EntryRows.whole(
                call, call.allNumbers(), x -> ScalarMath.whole(call.algebra(), op, x[0])));
  }

  private static MatlabBuiltin whole(
      String signature, String documentation, BinaryOperator<Formula> function) {
    return row(
        signature,
        documentation,
        call -> EntryRows.whole(call, call.allNumbers(), EntryRows.onPair(call, function)));
  }

  private static Formula nearest(Formula x) {
    return x.of(Casts.rounded(x.algebra(), x.matrix()));
  }

  private static Numbers round(BuiltinCall call) {
    if (call.count() == 1) {
      return call.numbers(0).type().isInteger()
          ? call.numbers(0)
          : EntryRows.unary(call, call.numbers(0), WholeNumberRows::nearest);
    }
    int digits = call.integer(1);
    double scale = StrictMath.pow(10, Math.abs(digits));
    return EntryRows.unary(
        call,
        call.numbers(0),
        x ->
            digits < 0
                ? nearest(x.over(scale)).times(scale)
                : x.times(scale).isFinite().choose(nearest(x.times(scale)).over(scale), x));
  }

  private static Formula mod(Formula x, Formula y) {
    Formula isZero = y.is(0);
    Formula divisor = y.matrix().dtype().isFloat() ? y : isZero.choose(y.of(Matrix.integer(1)), y);
    return isZero.choose(
        x, exactAtMultiples(x.of(ScalarMath.mod(x.algebra(), x.matrix(), divisor.matrix())), x, y));
  }

  /**
   * A divisor that is not whole is itself rounded, so what is a multiple of it up to rounding
   * leaves nothing.
   */
  private static Formula exactAtMultiples(Formula remainder, Formula x, Formula y) {
    if (!y.matrix().dtype().isFloat()) {
      return remainder;
    }
    Formula ratio = x.over(y).abs();
    Formula isNear =
        ratio
            .minus(ratio.apply(ROUND))
            .abs()
            .apply(CMPLE, ratio.times(ScalarMath.epsilon(x.algebra())));
    return remainder.snapped(y.apply(FLOOR).below(y).and(isNear), x.of(0));
  }

  private static Numbers quotient(BuiltinCall call) {
    String rounding = call.count() == 2 ? "fix" : call.text(2);
    UnaryOperator<Formula> round =
        switch (rounding) {
          case "fix" -> x -> x.apply(TRUNC);
          case "floor" -> x -> x.apply(FLOOR);
          case "ceil" -> x -> x.apply(CEIL);
          case "round" -> x -> x;
          default -> throw call.unknownOption(2);
        };
    List<Numbers> operands = List.of(call.numbers(0), call.numbers(1));
    if (!NumberClass.ofArithmetic(call.in(), operands).isInteger()) {
      throw call.in().error("idivide needs an argument of an integer class");
    }
    return Pointwise.arithmetic(
        call.in(), operands, EntryRows.onPair(call, (x, y) -> round.apply(x.over(y))));
  }

  /** A positive multiple of a turn is one turn. */
  private static Formula wrapped(Formula angle, double turn) {
    Formula rest = mod(angle, angle.of(turn));
    return rest.is(0).and(angle.above(0)).choose(rest.plus(turn), rest);
  }

  private static Formula centred(Formula angle, double half) {
    return angle.abs().above(half).choose(wrapped(angle.plus(half), 2 * half).minus(half), angle);
  }

  private static Formula factorial(Formula n) {
    Algebra algebra = n.algebra();
    algebra.failIf(
        n.apply(FLOOR).apply(MAX, 0).is(n).all().not().matrix(),
        "factorial needs whole numbers that are not negative");
    // Past this many, the float type has only infinity.
    int count = algebra.floatType() == DType.F32 && !n.matrix().isConstant() ? 36 : 172;
    double[] table = new double[count];
    Arrays.setAll(
        table, k -> k == 0 ? 1 : k == count - 1 ? Double.POSITIVE_INFINITY : k * table[k - 1]);
    Matrix products = Numbers.of(algebra, Dims.of(count, 1), k -> table[k]).data();
    Matrix at = n.above(0).choose(n.apply(MIN, count - 1), n.of(0)).matrix();
    return n.of(
        at.isConstant()
            ? algebra.pick(
                at.shape(), products, each -> (int) DType.F64.decode(at.cell(each).bits()))
            : algebra.node(
                algebra.lookupIn(products),
                n.of(algebra.wholeNumbers().rounded(at))
                    .apply(MAX, 0)
                    .apply(MIN, count - 1)
                    .matrix()));
  }

  private static Datum choose(BuiltinCall call) {
    Numbers n = call.numbers(0);
    int k = call.integer(1);
    if (k < 0) {
      throw call.in().error("the k of nchoosek cannot be negative");
    } else if (n.dims().isScalar()) {
      return EntryRows.unary(
          call,
          n,
          x -> {
            call.in()
                .raiseIf(
                    x.apply(FLOOR).apply(MAX, k).is(x).not().matrix(),
                    "MATLAB:nchoosek:KOutOfRange",
                    "nchoosek needs a whole n that is at least k");
            Values known = call.algebra().known(x.matrix());
            Formula count = x.of(1);
            for (int taken = 0;
                taken < (known == null ? k : Math.min(k, known.number(0) - k));
                taken++) {
              count = count.times(x.minus(taken)).over(taken + 1);
            }
            return count;
          });
    }
    List<List<Integer>> rows = new ArrayList<>();
    combine(call.algebra(), n.dims().count(), k, List.of(), rows);
    return n.rearranged(
        call.in(), Dims.of(rows.size(), k), at -> rows.get(at % rows.size()).get(at / rows.size()));
  }

  private static void combine(
      Algebra algebra, int n, int more, List<Integer> start, List<List<Integer>> rows) {
    algebra.steps().take(1 + start.size());
    if (more == 0) {
      rows.add(start);
      return;
    }
    for (int next = start.isEmpty() ? 0 : start.get(start.size() - 1) + 1;
        next + more <= n;
        next++) {
      combine(algebra, n, more - 1, Stream.concat(start.stream(), Stream.of(next)).toList(), rows);
    }
  }

  private static MatlabBuiltin bitwise(
      String signature, String documentation, BinaryOperator<Formula> function) {
    return row(
        signature,
        documentation,
        call -> {
          List<Numbers> operands = call.allNumbers();
          NumberClass type =
              operands.stream().allMatch(each -> each.type() == NumberClass.LOGICAL)
                  ? NumberClass.LOGICAL
                  : NumberClass.ofArithmetic(call.in(), operands);
          return bits(call, type, EntryRows.onPair(call, function));
        });
  }

  private static Numbers bits(
      BuiltinCall call, NumberClass type, Function<Matrix[], Matrix> function) {
    Algebra algebra = call.algebra();
    return Pointwise.map(
        call.in(),
        type,
        call.allNumbers(),
        data -> {
          Matrix[] integers =
              Stream.of(data).map(each -> WholeIndex.of(algebra, each)).toArray(Matrix[]::new);
          for (int at = 0;
              !type.isInteger() && at < (call.name().equals("bitshift") ? 1 : data.length);
              at++) {
            call.in()
                .raiseIf(
                    call.formula(integers[at]).below(0).any().matrix(),
                    "",
                    call.name() + " of a negative number needs an integer class");
          }
          return function.apply(integers);
        });
  }

  private static Formula held(Formula count) {
    return count.apply(MAX, 0).apply(MIN, Long.SIZE - 1);
  }

  private static Numbers shifted(BuiltinCall call) {
    Numbers x = call.numbers(0);
    if (!x.type().isInteger() || x.type().bits() == Long.SIZE) {
      // Casts refuses a result that a double does not hold.
      Numbers scaled =
          bits(
              call,
              NumberClass.DOUBLE,
              EntryRows.onPair(call, (n, k) -> n.times(n.of(2).apply(POW, k)).apply(FLOOR)));
      return Casts.to(call.in(), Casts.to(call.in(), scaled, NumberClass.INT64), x.type());
    }
    return bits(
        call,
        x.type(),
        EntryRows.onPair(
            call,
            (n, k) ->
                k.below(0)
                    .choose(
                        n.apply(SHR, held(k.negated())),
                        wrappedBits(call, n.apply(SHL, held(k))))));
  }

  /** The low bits of an integer, read as the class of the first argument. */
  private static Formula wrappedBits(BuiltinCall call, Formula bits) {
    NumberClass type = call.numbers(0).type();
    if (!type.isInteger() || type.bits() == Long.SIZE) {
      throw call.unknownOption(0);
    }
    return bits.minus(type.least()).apply(AND, type.greatest() - type.least()).plus(type.least());
  }

  private static MatlabBuiltin ofDivisor(
      String signature, String documentation, BinaryOperator<Formula> fromProductAndDivisor) {
    return row(
        signature,
        documentation,
        call -> {
          Dims dims = Pointwise.meet(call.in(), call.dims(0), call.dims(1));
          Values[] sides = {call.known(0), call.known(1)};
          Numbers divisors =
              Numbers.of(
                  call.algebra(),
                  dims,
                  at -> {
                    double a = sides[0].number(Pointwise.source(call.dims(0), dims, at));
                    double b = sides[1].number(Pointwise.source(call.dims(1), dims, at));
                    if (a % 1 != 0 || b % 1 != 0) {
                      throw call.in().error(call.name() + " needs whole numbers");
                    }
                    return new BigDecimal(a)
                        .toBigInteger()
                        .gcd(new BigDecimal(b).toBigInteger())
                        .doubleValue();
                  });
          return Pointwise.arithmetic(
              call.in(),
              List.of(call.numbers(0), call.numbers(1), divisors),
              x ->
                  fromProductAndDivisor
                      .apply(call.formula(x[0]).times(call.formula(x[1])), call.formula(x[2]))
                      .matrix());
        });
  }
}
