package dev.loopless.diff;

import dev.loopless.diff.Differential.Term;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;

/** A linear function as differentials in order, from its input, the first, to its output. */
final class LinearGraph {
  private final Graph graph;
  private final List<Differential> vertices = new ArrayList<>();

  LinearGraph(Graph graph, Shape input) {
    this.graph = graph;
    append(input, List.of());
  }

  /** Where the maps' coefficients live. */
  Graph graph() {
    return graph;
  }

  List<Differential> vertices() {
    return vertices;
  }

  Differential input() {
    return vertices.get(0);
  }

  Differential output() {
    return vertices.get(vertices.size() - 1);
  }

  Differential zero(Shape shape) {
    return new Differential(this, -1, shape, List.of());
  }

  Differential sum(Shape shape, List<Term> terms) {
    List<Term> present = terms.stream().filter(term -> !term.source().isZero()).toList();
    return present.isEmpty() ? zero(shape) : append(shape, present);
  }

  /** Makes a differential the output. */
  void finish(Differential result) {
    Term copy = new Term(EntryRoute.identity(result.shape().size()), result);
    append(result.shape(), result.isZero() ? List.of() : List.of(copy));
  }

  /** The same vertices in reverse order, with each map transposed. */
  LinearGraph transposed() {
    List<List<Term>> uses = new ArrayList<>();
    vertices.forEach(vertex -> uses.add(new ArrayList<>()));
    LinearGraph reversed = new LinearGraph(graph, output().shape());
    for (int index = vertices.size() - 1; index >= 0; index--) {
      Differential vertex = vertices.get(index);
      Differential adjoint =
          index == vertices.size() - 1
              ? reversed.input()
              : reversed.append(vertex.shape(), uses.get(index));
      for (Term term : vertex.terms()) {
        uses.get(term.source().index()).add(new Term(term.map().transposed(graph), adjoint));
      }
    }
    return reversed;
  }

  private Differential append(Shape shape, List<Term> terms) {
    vertices.add(new Differential(this, vertices.size(), shape, terms));
    return output();
  }
}
