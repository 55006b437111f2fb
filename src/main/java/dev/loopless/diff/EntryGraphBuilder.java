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
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/** Spells a linear graph out entry by entry, with its slopes at the point. */
final class EntryGraphBuilder {
  /** A multiple of a vertex. Entries that only copy or negate another get no vertex. */
  private record Multiple(int vertex, Coefficient weight) {}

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
      vertex.terms().forEach(term -> expand(term, vertex.shape(), sums));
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

  /** At most how many edges an expansion has. */
  static long size(LinearGraph linear) {
    long edges = 0;
    for (Differential vertex : linear.vertices()) {
      edges += vertex.shape().size();
      for (Term term : vertex.terms()) {
        if (term.map() instanceof LinearMap.FromLeft left) {
          edges += (long) left.matrix().shape().size() * vertex.shape().cols();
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

  private void expand(Term term, Shape shape, List<List<Multiple>> sums) {
    List<List<Multiple>> source = expanded.get(term.source().index());
    if (term.map() instanceof EntryRoute route) {
      for (int step = 0; step < route.length(); step++) {
        sums.get(route.to(step)).addAll(source.get(route.from(step)));
      }
    } else if (term.map() instanceof LinearMap.FromLeft left) {
      Expr matrix = left.op() instanceof Op.Solve ? inverse(left) : slopes(left.matrix());
      for (int at = 0; at < shape.size(); at++) {
        for (int k = 0; k < matrix.shape().cols(); k++) {
          Entry slope = new Entry(matrix, matrix.shape().entry(shape.row(at), k));
          if (slope.isPresent()) {
            add(
                source.get(term.source().shape().entry(k, shape.col(at))),
                weight(slope),
                sums.get(at));
          }
        }
      }
    } else {
      for (int at = 0; at < shape.size(); at++) {
        if (!source.get(at).isEmpty()) {
          entrywise(term.map(), shape, at, source.get(at), sums.get(at));
        }
      }
    }
  }

  private void entrywise(
      LinearMap map, Shape shape, int at, List<Multiple> source, List<Multiple> sum) {
    if (map instanceof LinearMap.Scale scale) {
      Entry slope = Entry.broadcast(slopes(scale.factor()), shape, at);
      if (scale.op() == ScalarOp.FDIV) {
        add(source, entries.coefficients().reciprocal(weight(slope)), sum);
      } else if (slope.isPresent()) {
        add(source, weight(slope), sum);
      }
    } else if (map instanceof LinearMap.Mask mask) {
      Entry test = Entry.broadcast(point.value(mask.condition()), shape, at);
      if (point.number(test).isEmpty()) {
        Multiple masked = vertex(source);
        Expr condition = graph.assemble(DType.BOOL, Shape.SCALAR, only -> test);
        entries.mask(masked.vertex, new LinearMap.Mask(condition, mask.value()));
        sum.add(masked);
      } else if (point.is(test, mask.value() ? 1 : 0)) {
        sum.addAll(source);
      }
    } else {
      add(source, Coefficient.known(-1), sum);
    }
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

  private Expr inverse(LinearMap.FromLeft solve) {
    Expr matrix = slopes(solve.matrix());
    Expr inverse =
        graph.node(solve.op(), matrix, graph.identity(matrix.dtype(), matrix.shape().rows()));
    if (!matrix.pattern().fits(Structure.DIAGONAL)) {
      inverses.add(inverse);
    }
    return inverse;
  }
}
