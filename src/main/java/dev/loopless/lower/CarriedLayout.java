package dev.loopless.lower;

import dev.loopless.matrix.CallRewriting;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Subroutine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lays out the matrices that loops carry so that no vector of a column straddles two others. A turn
 * then loads exactly what the one before it stored, which a core would otherwise wait for.
 *
 * <p>First come the whole vectors of every column. Then come the rows that are left over, padded to
 * a power of two.
 */
record CarriedLayout(int lanes) implements CallRewriting {
  @Override
  public Subroutine callee(Subroutine callee) {
    if (!callee.isLoop()) {
      return callee;
    }
    Graph graph = callee.newGraph();
    List<Expr> inputs = new ArrayList<>();
    List<Expr> arguments = new ArrayList<>();
    for (Kernel.Port port : callee.body().inputs()) {
      Expr old = port.value();
      boolean moves = inputs.size() < callee.carried() && moves(old);
      Expr input =
          graph.input(
              inputs.size(), port.name(), moves ? laidOut(old.shape()) : old.shape(), old.dtype());
      inputs.add(input);
      arguments.add(moves ? restored(graph, input, old.shape()) : input);
    }
    List<Expr> results = callee.inline(graph, arguments);
    return callee.with(graph, inputs, results.stream().map(each -> laidOut(graph, each)).toList());
  }

  @Override
  public Expr call(Graph graph, Expr old, Op.Call call, List<Expr> given) {
    List<Expr> arguments = new ArrayList<>(given);
    for (int at = 0; at < call.callee().carried(); at++) {
      arguments.set(at, laidOut(graph, given.get(at)));
    }
    Expr result = graph.node(call, arguments);
    return call.callee().isLoop() && moves(old) ? restored(graph, result, old.shape()) : result;
  }

  private boolean moves(Expr matrix) {
    int rows = matrix.shape().rows();
    return matrix.dtype().isFloat() && rows % lanes != 0 && Integer.bitCount(rows) > 1;
  }

  private Expr laidOut(Graph graph, Expr matrix) {
    if (!moves(matrix)) {
      return matrix;
    }
    Shape shape = laidOut(matrix.shape());
    int[] entries = new int[shape.size()];
    Arrays.fill(entries, -1);
    for (int at = 0; at < matrix.shape().size(); at++) {
      entries[cell(matrix.shape(), at)] = at;
    }
    return graph.gather(shape, matrix, at -> entries[at]);
  }

  private Expr restored(Graph graph, Expr cells, Shape shape) {
    return graph.gather(shape, cells, at -> cell(shape, at));
  }

  private Shape laidOut(Shape shape) {
    return new Shape((wholeRows(shape) + paddedRest(shape)) * shape.cols(), 1);
  }

  private int cell(Shape shape, int entry) {
    int whole = wholeRows(shape);
    int row = shape.row(entry);
    return row < whole
        ? whole * shape.col(entry) + row
        : whole * shape.cols() + paddedRest(shape) * shape.col(entry) + row - whole;
  }

  private int wholeRows(Shape shape) {
    return shape.rows() / lanes * lanes;
  }

  private int paddedRest(Shape shape) {
    return Integer.highestOneBit(2 * (shape.rows() % lanes) - 1);
  }
}
