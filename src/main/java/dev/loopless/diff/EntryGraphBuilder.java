package dev.loopless.diff;

import dev.loopless.diff.Coefficients.Coefficient;
import dev.loopless.diff.Differential.Term;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Spells a linear graph out entry by entry, with its slopes at the point. */
final class EntryGraphBuilder implements LinearMap.Visitor<EntryGraphBuilder.Spelling> {
  /** A multiple of a vertex. Entries that only copy or negate another get no vertex. */
  record Multiple(int vertex, Coefficient weight) {}

  /** Adds a map of a source's entries to the sums for the entries of a matrix. */
  interface Spelling {
    void addTo(List<List<Multiple>> sums, Shape shape, IntFunction<List<Multiple>> source);
  }

  private final Graph graph;
  private final Point point;
  private final EntryGraph entries;
  private final Set<Expr> inverses = new HashSet<>();

  /** For each differential, each entry as a sum. */
  private final List<List<List<Multiple>>> expanded = new ArrayList<>();

  EntryGraphBuilder(LinearGraph linear, Point point) {
    this.graph = linear.graph();
    this.point = point;
    entries =
        new EntryGraph(
            linear.input().shape().size(), linear.output().shape().size(), new Coefficients());
    for (Differential vertex : linear.vertices()) {
      List<List<Multiple>> sums = new ArrayList<>();
      for (int entry = 0; entry < vertex.shape().size(); entry++) {
        sums.add(new ArrayList<>(2));
      }
      for (Term term : vertex.terms()) {
        IntFunction<List<Multiple>> source = expanded.get(term.source().index())::get;
        term.map().accept(this).addTo(sums, vertex.shape(), source);
      }
      boolean isEnd = vertex.equals(linear.input()) || vertex.equals(linear.output());
      sums.replaceAll(sum -> !isEnd && isCopy(sum) ? sum : List.of(vertex(sum)));
      expanded.add(sums);
    }
    for (int vertex = entries.size() - 1; vertex >= 0; vertex--) {
      if (entries.isInner(vertex) && entries.users(vertex).isEmpty()) {
        entries.detach(vertex);
      }
    }
  }

  /** At most how many edges an expansion has. An operator has no entries to spell out. */
  static long size(LinearGraph linear) {
    long edges = 0;
    for (Differential vertex : linear.vertices()) {
      edges += vertex.shape().size();
      for (Term term : vertex.terms()) {
        if (term.map() instanceof LinearMap.FromLeft left) {
          edges += (long) left.matrix().shape().size() * vertex.shape().cols();
        } else if (term.map() instanceof LinearMap.Operator) {
          return Long.MAX_VALUE;
        }
      }
    }
    return edges;
  }

  EntryGraph entries() {
    return entries;
  }

  /** The work for the inverses that stand in for solves, beyond one division for each pivot. */
  long overhead() {
    return inverses.stream().mapToLong(Cost::of).sum();
  }

  @Override
  public Spelling route(EntryRoute map) {
    return (sums, shape, source) -> {
      for (int step = 0; step < map.length(); step++) {
        sums.get(map.to(step)).addAll(source.apply(map.from(step)));
      }
    };
  }

  @Override
  public Spelling negate(LinearMap.Negate map) {
    return (sums, shape, source) ->
        varying(shape, source)
            .forEach(at -> add(source.apply(at), Coefficient.known(-1), sums.get(at)));
  }

  @Override
  public Spelling scale(LinearMap.Scale map) {
    return (sums, shape, source) -> {
      for (int at : varying(shape, source)) {
        Entry slope = Entry.broadcast(slopes(map.factor()), shape, at);
        if (map.op() == ScalarOp.FDIV) {
          add(source.apply(at), entries.coefficients().reciprocal(weight(slope)), sums.get(at));
        } else if (slope.isPresent()) {
          add(source.apply(at), weight(slope), sums.get(at));
        }
      }
    };
  }

  @Override
  public Spelling mask(LinearMap.Mask map) {
    return (sums, shape, source) -> {
      for (int at : varying(shape, source)) {
        Entry test = Entry.broadcast(point.value(map.condition()), shape, at);
        if (point.number(test).isEmpty()) {
          Multiple masked = vertex(source.apply(at));
          entries.mask(masked.vertex, new LinearMap.Mask(graph.scalar(test), map.value()));
          sums.get(at).add(masked);
        } else if (point.is(test, map.value() ? 1 : 0)) {
          sums.get(at).addAll(source.apply(at));
        }
      }
    };
  }

  @Override
  public Spelling fromLeft(LinearMap.FromLeft map) {
    Expr matrix =
        map.op() instanceof Op.Solve solve
            ? inverse(solve.method(), slopes(map.matrix()))
            : slopes(map.matrix());
    int depth = matrix.shape().cols();
    return (sums, shape, source) -> {
      for (int at = 0; at < shape.size(); at++) {
        for (int k = 0; k < depth; k++) {
          Entry slope = new Entry(matrix, matrix.shape().entry(shape.row(at), k));
          if (slope.isPresent()) {
            add(source.apply(k + shape.col(at) * depth), weight(slope), sums.get(at));
          }
        }
      }
    };
  }

  @Override
  public Spelling operator(LinearMap.Operator map) {
    throw new IllegalArgumentException("a graph with an operator is never spelt out");
  }

  private static List<Integer> varying(Shape shape, IntFunction<List<Multiple>> source) {
    return IntStream.range(0, shape.size())
        .filter(at -> !source.apply(at).isEmpty())
        .boxed()
        .toList();
  }

  private void add(List<Multiple> source, Coefficient weight, List<Multiple> sum) {
    for (Multiple each : source) {
      sum.add(new Multiple(each.vertex, entries.coefficients().times(each.weight, weight)));
    }
  }

  private static boolean isCopy(List<Multiple> sum) {
    return sum.isEmpty() || (sum.size() == 1 && sum.get(0).weight.isUnit());
  }

  private Multiple vertex(List<Multiple> sum) {
    int vertex = entries.addVertex();
    sum.forEach(each -> entries.connect(each.vertex, vertex, each.weight));
    return new Multiple(vertex, Coefficient.ONE);
  }

  private Coefficient weight(Entry slope) {
    OptionalDouble known = point.number(slope);
    return known.isPresent()
        ? Coefficient.known(known.getAsDouble())
        : entries.coefficients().of(slope.source());
  }

  private Expr slopes(Expr matrix) {
    return graph.cast(point.value(matrix), graph.floatType());
  }

  private Expr inverse(Op.Method method, Expr matrix) {
    Expr inverse = graph.inverse(method, matrix);
    if (!matrix.pattern().fits(Structure.DIAGONAL)) {
      inverses.add(inverse);
    }
    return inverse;
  }
}
