package dev.loopless.matexpr.value;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a table of cells into one expression. */
final class Gathering {
  private Gathering() {}

  static Expr of(Matrix matrix, Algebra algebra) {
    Shape shape = matrix.shape();
    Map<Expr, Integer> sources = new LinkedHashMap<>();
    boolean inPlace = true;
    boolean hasNumbers = false;
    for (int at = 0; at < shape.size(); at++) {
      Cell cell = matrix.cell(at);
      if (cell instanceof Cell.Entry entry) {
        sources.putIfAbsent(entry.source(), sources.size());
      }
      inPlace &= cell instanceof Cell.Entry entry && entry.index() == at;
      hasNumbers |= cell instanceof Cell.Constant;
    }
    List<Expr> operands = new ArrayList<>(sources.keySet());
    if (inPlace && operands.size() == 1 && operands.get(0).shape().equals(shape)) {
      return operands.get(0);
    }
    if (hasNumbers || sources.isEmpty()) {
      Values numbers = new Values(shape, matrix.dtype(), at -> matrix.cell(at).bits());
      Pattern pattern = Pattern.of(shape, at -> matrix.cell(at) instanceof Cell.Constant);
      operands.add(algebra.node(new Op.Constant(numbers, pattern), List.of()));
    }
    if (sources.isEmpty()) {
      return operands.get(0);
    }
    Picks picks =
        new Picks(
            shape.size(),
            at ->
                matrix.cell(at) instanceof Cell.Entry entry
                    ? Objects.requireNonNull(sources.get(entry.source()))
                    : matrix.cell(at) == Cell.Structural.ZERO ? Picks.ZERO : sources.size(),
            at -> matrix.cell(at) instanceof Cell.Entry entry ? entry.index() : at);
    return algebra.node(new Op.Gather(shape, picks), operands);
  }
}
