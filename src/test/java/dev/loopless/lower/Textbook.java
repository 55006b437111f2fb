package dev.loopless.lower;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates the matrix IR entry by entry, sharing no code with lowering. */
final class Textbook {
  private final List<Values> arguments;
  private final Map<Expr, double[]> known = new HashMap<>();

  Textbook(List<Values> arguments) {
    this.arguments = arguments;
  }

  double[] value(Expr expr) {
    double[] entries = known.get(expr);
    if (entries == null) {
      entries = new double[expr.shape().size()];
      for (int at = 0; at < entries.length; at++) {
        entries[at] = expr.pattern().has(at) ? entry(expr, at) + 0.0 : 0;
      }
      known.put(expr, entries);
    }
    return entries;
  }

  private double entry(Expr expr, int at) {
    Shape shape = expr.shape();
    if (expr.op() instanceof Op.Input input) {
      return input.structure() == Structure.IDENTITY ? 1 : arguments.get(input.index()).number(at);
    } else if (expr.op() instanceof Op.Constant constant) {
      return constant.values().number(at);
    } else if (expr.op() instanceof Op.Gather gather) {
      return value(expr.operand(0))[gather.picks().entry(at)];
    } else if (expr.op() instanceof Op.Transpose) {
      return value(expr.operand(0))[shape.mirror(at)];
    } else if (expr.op() instanceof Op.Product) {
      return product(expr.operand(0), expr.operand(1), shape.row(at), shape.col(at));
    } else if (expr.op() instanceof Op.Elementwise each) {
      double[] x = new double[3];
      for (int i = 0; i < expr.operands().size(); i++) {
        x[i] = value(expr.operand(i))[expr.operand(i).shape().broadcastEntry(shape, at)];
      }
      return switch (each.op()) {
        case ADD -> x[0] + x[1];
        case SUB -> x[0] - x[1];
        case MUL -> x[0] * x[1];
        case MAX -> Math.max(x[0], x[1]);
        case NEG -> -x[0];
        case ABS -> Math.abs(x[0]);
        case CMPLT -> x[0] < x[1] ? 1 : 0;
        case WHERE -> x[0] != 0 ? x[1] : x[2];
        default -> throw new IllegalArgumentException(each.toString());
      };
    }
    return value(expr.operand(0))[at];
  }

  private double product(Expr left, Expr right, int row, int col) {
    double sum = 0;
    for (int k = 0; k < left.shape().cols(); k++) {
      if (left.pattern().has(row, k) && right.pattern().has(k, col)) {
        sum += value(left)[left.shape().entry(row, k)] * value(right)[right.shape().entry(k, col)];
      }
    }
    return sum;
  }
}
