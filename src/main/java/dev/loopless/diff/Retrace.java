package dev.loopless.diff;

import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.NEG;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Copies the computation of one entry from the switches at a tie onwards, so that they agree. To
 * stay above x = 0, {@code min(x, 0)} becomes {@code min(0, x)}, since the first operand wins a
 * tie.
 */
final class Retrace {
  private final Graph graph;
  private final Point point;
  private final Approach side;
  private final Map<Entry, Entry> copies = new LinkedHashMap<>();

  Retrace(Graph graph, Point point, Approach side) {
    this.graph = graph;
    this.point = point;
    this.side = side;
  }

  /**
   * The entry with every switch treating the tie as if it were on this side.
   *
   * @param keepsValues whether each step on the way keeps its value, as the entry itself must
   */
  Entry withTiesBroken(Entry entry, boolean keepsValues) {
    Entry copy = copy(entry, true);
    alias(entry, copy);
    if (keepsValues) {
      copies.forEach(this::alias);
    }
    return copy;
  }

  /** The entry as a function of a scalar that stands for a norm. */
  Expr inTermsOf(Entry entry, Entry norm, Expr standIn) {
    copies.put(norm, new Entry(standIn, 0));
    return graph.scalar(copy(entry, false));
  }

  private void alias(Entry original, Entry copy) {
    point.alias(copy.matrix(), original);
  }

  private Entry copy(Entry entry, boolean inMatrices) {
    Entry copy = copies.get(entry);
    EntryFormula formula = EntryFormula.of(entry);
    if (copy != null || formula == null || side.of(entry).switches().isEmpty()) {
      return copy != null ? copy : entry;
    }
    Expr expr = entry.matrix();
    List<Entry> x = formula.operands().stream().map(operand -> copy(operand, inMatrices)).toList();
    if (EntryFormula.isReduction(expr)) {
      Expr all = graph.assemble(expr.dtype(), new Shape(x.size(), 1), x::get);
      copy = new Entry(graph.node(expr.op(), all), 0);
    } else {
      List<Expr> whole =
          IntStream.range(0, x.size())
              .mapToObj(
                  i -> x.get(i).equals(formula.operand(i)) ? expr.operand(i) : x.get(i).matrix())
              .toList();
      // Entries that are treated alike find the same matrix, and so stay together in vectors.
      boolean fits =
          inMatrices
              && IntStream.range(0, x.size()).allMatch(i -> fits(entry, i, whole.get(i), x.get(i)));
      copy =
          fits
              ? new Entry(apply(entry, formula, whole), entry.index())
              : new Entry(apply(entry, formula, x.stream().map(graph::scalar).toList()), 0);
    }
    copies.put(entry, copy);
    return copy;
  }

  /** Whether a matrix in place of an operand would bring the wanted number to an entry. */
  private static boolean fits(Entry entry, int operand, Expr matrix, Entry wanted) {
    Expr expr = entry.matrix();
    return matrix.shape().equals(expr.operand(operand).shape())
        && Entry.broadcast(matrix, expr.shape(), entry.index()).source().equals(wanted)
        && (matrix.equals(expr.operand(operand)) || EntryFormula.covers(expr.operand(operand)));
  }

  /**
   * Copies are never rounded as written, so none is a user's node, whose value an alias would
   * change.
   */
  private Expr apply(Entry entry, EntryFormula formula, List<Expr> x) {
    if (entry.matrix().op() instanceof Op.Cast cast) {
      return graph.node(cast, x);
    } else if (!side.switches(entry)) {
      return graph.free(formula.op(), x.toArray(Expr[]::new));
    }
    ScalarOp op = formula.op();
    Expr a = x.get(0);
    Expr b = x.get(x.size() - 1);
    boolean above = side.isAbove(entry);
    return switch (op) {
      case MAX, MIN -> above == (op == MAX) ? graph.free(op, a, b) : graph.free(op, b, a);
      case ABS ->
          above ? graph.free(MAX, a, graph.free(NEG, a)) : graph.free(MAX, graph.free(NEG, a), a);
      case COPYSIGN -> {
        Expr size = graph.free(MAX, a, graph.free(NEG, a));
        Expr negative = graph.free(above ? CMPLT : CMPLE, b, graph.scalar(b.dtype(), 0));
        yield graph.free(WHERE, negative, graph.free(NEG, size), size);
      }
      default -> graph.free(above ? CMPLT : CMPLE, a, b);
    };
  }
}
