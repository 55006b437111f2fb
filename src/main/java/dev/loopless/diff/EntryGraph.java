package dev.loopless.diff;

import dev.loopless.diff.Coefficients.Coefficient;
import dev.loopless.diff.Differential.Term;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A linear function entry by entry: each vertex is a weighted sum of earlier ones. The inputs come
 * first and the outputs last.
 */
final class EntryGraph {
  private final int inputs;
  private final int outputs;
  private final Coefficients coefficients;
  private final List<Map<Integer, Coefficient>> sources = new ArrayList<>();
  private final List<Map<Integer, Coefficient>> users = new ArrayList<>();

  /** The vertices whose sums are absent unless a condition holds. */
  private final Map<Integer, LinearMap.Mask> masks = new HashMap<>();

  EntryGraph(int inputs, int outputs, Coefficients coefficients) {
    this.inputs = inputs;
    this.outputs = outputs;
    this.coefficients = coefficients;
  }

  EntryGraph copy() {
    EntryGraph copy = new EntryGraph(inputs, outputs, coefficients.copy());
    sources.forEach(edges -> copy.sources.add(new TreeMap<>(edges)));
    users.forEach(edges -> copy.users.add(new TreeMap<>(edges)));
    copy.masks.putAll(masks);
    return copy;
  }

  int size() {
    return sources.size();
  }

  int inputs() {
    return inputs;
  }

  int outputs() {
    return outputs;
  }

  Coefficients coefficients() {
    return coefficients;
  }

  Map<Integer, Coefficient> sources(int vertex) {
    return sources.get(vertex);
  }

  Map<Integer, Coefficient> users(int vertex) {
    return users.get(vertex);
  }

  long edges() {
    return sources.stream().mapToLong(Map::size).sum();
  }

  int addVertex() {
    sources.add(new TreeMap<>());
    users.add(new TreeMap<>());
    return size() - 1;
  }

  void mask(int vertex, LinearMap.Mask mask) {
    masks.put(vertex, mask);
  }

  /** Adds to the weight of an edge. */
  void connect(int from, int to, Coefficient weight) {
    Coefficient old = sources(to).get(from);
    Coefficient sum = old == null ? weight : coefficients.plus(old, weight);
    coefficients.hold(sum, 1);
    if (old != null) {
      coefficients.hold(old, -1);
    }
    sources(to).put(from, sum);
    users(from).put(to, sum);
  }

  boolean isInner(int vertex) {
    return vertex >= inputs && vertex < size() - outputs;
  }

  /** A masked vertex stays, so that no slope is ever multiplied across a choice. */
  boolean canEliminate(int vertex) {
    return isInner(vertex) && !masks.containsKey(vertex);
  }

  /** The chain rule: joins each source of a vertex to each of its users. */
  void eliminate(int vertex) {
    sources(vertex)
        .forEach(
            (from, first) ->
                users(vertex)
                    .forEach((to, second) -> connect(from, to, coefficients.times(first, second))));
    detach(vertex);
  }

  void detach(int vertex) {
    sources(vertex).values().forEach(weight -> coefficients.hold(weight, -1));
    users(vertex).values().forEach(weight -> coefficients.hold(weight, -1));
    sources(vertex).keySet().forEach(from -> users(from).remove(vertex));
    users(vertex).keySet().forEach(to -> sources(to).remove(vertex));
    sources(vertex).clear();
    users(vertex).clear();
  }

  /** The same function for a {@link Sweep}, with a scalar differential for each vertex. */
  LinearGraph linear(Graph graph) {
    Function<Coefficient, Expr> scalars = coefficients.build(graph);
    LinearGraph linear = new LinearGraph(graph, new Shape(inputs, 1));
    List<Differential> vertices = new ArrayList<>();
    List<Term> results = new ArrayList<>();
    for (int vertex = 0; vertex < size(); vertex++) {
      List<Term> terms = new ArrayList<>();
      if (vertex < inputs) {
        terms.add(new Term(EntryRoute.single(vertex, 0), linear.input()));
      }
      sources(vertex)
          .forEach(
              (from, weight) -> {
                Expr scalar = scalars.apply(weight);
                LinearMap unit =
                    weight.factor() < 0 ? new LinearMap.Negate() : EntryRoute.identity(1);
                LinearMap map = weight.isUnit() ? unit : new LinearMap.Scale(ScalarOp.MUL, scalar);
                terms.add(new Term(map, vertices.get(from)));
              });
      Differential sum = linear.sum(Shape.SCALAR, terms);
      LinearMap.Mask mask = masks.get(vertex);
      vertices.add(mask == null ? sum : sum.map(mask, Shape.SCALAR));
      if (vertex >= size() - outputs) {
        results.add(new Term(EntryRoute.single(0, results.size()), sum));
      }
    }
    linear.finish(linear.sum(new Shape(outputs, 1), results));
    return linear;
  }
}
