package dev.loopless.front.math;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds the node that asks for a derivative. */
public final class Jacobians {
  private Jacobians() {}

  /** The Jacobian of {@code f} by {@code x}, whose entries must be those of variables. */
  public static Matrix of(Algebra algebra, Matrix f, Matrix x, Span written) {
    Shape shape = algebra.shape(f.size(), x.size());
    if (shape.size() == 0) {
      return algebra.zeros(f.dtype(), shape);
    }
    Map<Expr, Integer> variables = new LinkedHashMap<>();
    List<Cell.Entry> entries = new ArrayList<>();
    for (int at = 0; at < x.size(); at++) {
      Cell.Entry entry = origin(algebra, x.cell(at), written);
      variables.putIfAbsent(entry.source(), variables.size() + 1);
      entries.add(entry);
    }
    List<Expr> operands = new ArrayList<>(List.of(algebra.expr(f)));
    operands.addAll(variables.keySet());
    Picks picks =
        new Picks(
            x.size(),
            at -> Objects.requireNonNull(variables.get(entries.get(at).source())),
            at -> entries.get(at).index());
    return Matrix.of(algebra.node(new Op.Jacobian(picks), operands));
  }

  /** The variable's entry behind a cell, which stacking with floats may have converted. */
  private static Cell.Entry origin(Algebra algebra, Cell cell, Span written) {
    if (cell instanceof Cell.Entry entry) {
      Expr source = entry.source();
      if (source.op() instanceof Op.Variable) {
        return entry;
      } else if (source.op() instanceof Op.Cast) {
        return origin(algebra, new Cell.Entry(source.operand(0), entry.index()), written);
      } else if (source.op() instanceof Op.Gather gather
          && gather.picks().operand(entry.index()) != Picks.ZERO) {
        Picks picks = gather.picks();
        return origin(
            algebra,
            new Cell.Entry(
                source.operand(picks.operand(entry.index())), picks.entry(entry.index())),
            written);
      }
    }
    throw algebra.at(written).error("this is not made of the entries of variables");
  }
}
