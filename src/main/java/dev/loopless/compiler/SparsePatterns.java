package dev.loopless.compiler;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Packing;
import dev.loopless.matrix.Pattern;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Gives each sparse result the pattern that it has in scalar code. Other targets plan derivatives
 * differently and may find other zeros, but one header serves a kernel and its batch, and callers
 * build on the pattern.
 */
final class SparsePatterns {
  private SparsePatterns() {}

  static Kernel settle(Kernel simplified, Supplier<Kernel> asScalarCode) {
    if (simplified.outputs().stream().noneMatch(port -> port.packing() == Packing.SPARSE)) {
      return simplified;
    }
    Iterator<Port> models = asScalarCode.get().outputs().iterator();
    List<Port> outputs = new ArrayList<>();
    for (Port port : simplified.outputs()) {
      Pattern pattern = models.next().value().pattern();
      outputs.add(
          port.packing() == Packing.SPARSE
              ? port.with(withPattern(simplified.graph(), port.value(), pattern), port.structure())
              : port);
    }
    return simplified.withOutputs(outputs);
  }

  /** C has no empty arrays, so a matrix of nothing but structural zeros keeps its first entry. */
  private static Expr withPattern(Graph graph, Expr matrix, Pattern pattern) {
    Entry zero = new Entry(graph.at(matrix.origin()).scalar(matrix.dtype(), 0), 0);
    boolean isEmpty = pattern.isEmpty();
    return graph.assemble(
        matrix.dtype(),
        matrix.shape(),
        at -> {
          if (!pattern.has(at) && !(isEmpty && at == 0)) {
            return null;
          }
          return matrix.pattern().has(at) ? new Entry(matrix, at) : zero;
        });
  }
}
