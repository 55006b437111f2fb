package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/**
 * Works out arithmetic on numbers of run time at an arbitrary point, to guess that it is constant.
 * Anything but the four operations is an unknown with a value of its own.
 */
final class Probe {
  private static final int MOST_OPERATIONS = 200;

  private final SplittableRandom arbitrary;
  private final Map<Entry, Double> values = new HashMap<>();

  Probe(long seed) {
    // Unlike Random, this gives unrelated numbers for neighbouring seeds.
    arbitrary = new SplittableRandom(seed);
  }

  double of(Matrix number) {
    return number.cell(0) instanceof Cell.Entry cell
        ? of(new Entry(cell.source(), cell.index()))
        : DType.F64.decode(number.cell(0).bits());
  }

  private double of(Entry written) {
    Entry entry = written.source();
    Double known = values.get(entry);
    if (known == null) {
      double unknown = 1 + arbitrary.nextDouble();
      values.put(entry, unknown);
      known = values.size() > MOST_OPERATIONS ? unknown : computed(entry, unknown);
      values.put(entry, known);
    }
    return known;
  }

  private double computed(Entry entry, double unknown) {
    Expr expr = entry.matrix();
    IntToDoubleFunction operand = at -> of(entry.operand(at));
    if (!entry.isPresent()) {
      return 0;
    } else if (expr.op() instanceof Op.Constant constant) {
      return constant.values().number(entry.index());
    }
    return !(expr.op() instanceof Op.Elementwise each)
        ? unknown
        : switch (each.op()) {
          case NEG -> -operand.applyAsDouble(0);
          case ADD -> operand.applyAsDouble(0) + operand.applyAsDouble(1);
          case SUB -> operand.applyAsDouble(0) - operand.applyAsDouble(1);
          case MUL -> operand.applyAsDouble(0) * operand.applyAsDouble(1);
          case FDIV -> operand.applyAsDouble(0) / operand.applyAsDouble(1);
          default -> unknown;
        };
  }
}
