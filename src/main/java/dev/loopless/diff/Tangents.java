package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The arithmetic of one pass's tangents, which keeps their guards. */
final class Tangents {
  private final Graph graph;
  private final Guards guards;
  private final DType dtype;
  private final int directions;
  private final int pass;

  Tangents(Graph graph, DType dtype, int directions, int pass) {
    this.graph = graph;
    this.guards = new Guards(graph);
    this.dtype = dtype;
    this.directions = directions;
    this.pass = pass;
  }

  Graph graph() {
    return graph;
  }

  DType dtype() {
    return dtype;
  }

  int directions() {
    return directions;
  }

  /** The shape of the tangent of a matrix. */
  Shape layout(Shape shape) {
    return directions == 1 ? shape : graph.shape(shape.size(), directions);
  }

  /** Each entry moves in its own direction. */
  Tangent seed() {
    return new Tangent(graph.identity(dtype, directions));
  }

  /** When an entry of a tangent's value is there. */
  Expr guard(Tangent tangent, int at) {
    if (!tangent.value().pattern().has(at)) {
      return guards.never;
    }
    return tangent.isGuarded() ? tangent.guards().get(at) : guards.always;
  }

  Tangent guarded(Expr value, IntFunction<Expr> guard) {
    List<Expr> all =
        entries(value)
            .mapToObj(at -> value.pattern().has(at) ? guard.apply(at) : guards.never)
            .toList();
    boolean plain =
        entries(value)
            .filter(value.pattern()::has)
            .allMatch(at -> all.get(at).equals(guards.always));
    return plain ? new Tangent(value) : new Tangent(value, all);
  }

  /** The value, with zeros for the entries that are absent at run time. */
  Expr settle(Tangent tangent) {
    return settle(tangent, at -> true);
  }

  /** Whether each entry of a tangent is there. */
  Expr presence(Tangent tangent) {
    return graph.assemble(
        DType.BOOL, tangent.value().shape(), at -> new Entry(guard(tangent, at), 0));
  }

  /** Maps the tangent of a term's source to that of a matrix of the given shape. */
  Tangent apply(Differential.Term term, Tangent tangent, Shape result) {
    Shape shape = term.source().shape();
    return term.map()
        .accept(
            new LinearMap.Visitor<Tangent>() {
              @Override
              public Tangent route(EntryRoute map) {
                Accumulator routed = new Accumulator(Tangents.this, result);
                routed.add(tangent, map);
                return routed.sum();
              }

              @Override
              public Tangent negate(LinearMap.Negate map) {
                return tangent.with(graph.free(ScalarOp.NEG, tangent.value()));
              }

              @Override
              public Tangent scale(LinearMap.Scale map) {
                return scaled(tangent, shape, map.op(), map.factor());
              }

              @Override
              public Tangent mask(LinearMap.Mask map) {
                return masked(tangent, shape, map.condition(), map.value());
              }

              @Override
              public Tangent fromLeft(LinearMap.FromLeft map) {
                return Tangents.this.fromLeft(map.op(), map.matrix(), tangent, shape);
              }

              @Override
              public Tangent operator(LinearMap.Operator map) {
                return inEachDirection(x -> map.apply(graph, x), tangent, shape);
              }
            });
  }

  private Tangent scaled(Tangent tangent, Shape shape, ScalarOp op, Expr factor) {
    Expr column = graph.cast(factor, dtype);
    if (directions > 1 && !factor.shape().isScalar()) {
      Expr whole = column;
      column =
          graph.assemble(
              dtype, new Shape(shape.size(), 1), at -> Entry.broadcast(whole, shape, at));
    }
    Expr value = tangent.value();
    return tangent.with(
        mark(op == ScalarOp.MUL ? graph.free(op, column, value) : graph.free(op, value, column)));
  }

  private Tangent masked(Tangent tangent, Shape shape, Expr condition, boolean value) {
    List<Expr> tests =
        entries(condition).mapToObj(at -> guards.test(condition, at, value)).toList();
    return guarded(
        tangent.value(),
        at ->
            guards.and(
                guard(tangent, at),
                tests.get(condition.shape().broadcastEntry(shape, at % shape.size()))));
  }

  Tangent add(Tangent a, Tangent b) {
    if (!a.isGuarded() && !b.isGuarded()) {
      return new Tangent(mark(graph.free(ScalarOp.ADD, a.value(), b.value())));
    }
    List<Expr> either =
        entries(a.value()).mapToObj(at -> guards.or(guard(a, at), guard(b, at))).toList();
    Expr sum;
    if (entries(a.value()).allMatch(at -> guards.areExclusive(guard(a, at), guard(b, at)))) {
      IntPredicate matters = at -> !either.get(at).equals(guards.never);
      Expr isFirst = condition(a.value().shape(), matters, at -> guard(a, at));
      sum = graph.free(ScalarOp.WHERE, isFirst, a.value(), b.value());
    } else {
      sum =
          graph.free(
              ScalarOp.ADD,
              settle(a, at -> !guard(a, at).equals(either.get(at))),
              settle(b, at -> !guard(b, at).equals(either.get(at))));
    }
    return guarded(mark(sum), either::get);
  }

  /** Applies a product or a solve to every direction at once, with their matrices side by side. */
  Tangent fromLeft(Op op, Expr matrix, Tangent tangent, Shape shape) {
    Shape wide = graph.shape(shape.rows(), (long) shape.cols() * directions);
    Expr product = graph.node(op, graph.cast(matrix, dtype), graph.reshape(settle(tangent), wide));
    Shape result = product.shape();
    Expr value = mark(graph.reshape(product, layout(new Shape(result.rows(), shape.cols()))));
    if (!tangent.isGuarded()) {
      return new Tangent(value);
    }
    Pattern reach = op instanceof Op.Solve ? matrix.pattern().inverse() : matrix.pattern();
    boolean alike = reach.isDense();
    Expr[] reached = new Expr[result.size()];
    for (int at = 0; at < reached.length; at++) {
      int row = result.row(at);
      int col = result.col(at);
      reached[at] =
          row > 0 && alike
              ? reached[at - 1]
              : IntStream.range(0, wide.rows())
                  .filter(k -> reach.has(row, k))
                  .mapToObj(k -> guard(tangent, wide.entry(k, col)))
                  .distinct()
                  .reduce(guards.never, guards::or);
    }
    return guarded(value, at -> reached[at]);
  }

  /** Applies a map in which any entry may reach any other, to one direction at a time. */
  private Tangent inEachDirection(UnaryOperator<Expr> map, Tangent tangent, Shape shape) {
    Expr settled = settle(tangent);
    int size = shape.size();
    List<Expr> mapped = new ArrayList<>();
    List<Expr> reached = new ArrayList<>();
    for (int direction = 0; direction < directions; direction++) {
      int first = direction * size;
      Expr own = graph.assemble(dtype, shape, at -> new Entry(settled, first + at));
      mapped.add(own.pattern().isEmpty() ? own : map.apply(own));
      reached.add(
          IntStream.range(first, first + size)
              .mapToObj(at -> guard(tangent, at))
              .distinct()
              .reduce(guards.never, guards::or));
    }
    Expr value =
        graph.assemble(dtype, layout(shape), at -> new Entry(mapped.get(at / size), at % size));
    return guarded(mark(value), at -> reached.get(at / size));
  }

  /** Settles only the entries that are {@code needed}. */
  private Expr settle(Tangent tangent, IntPredicate needed) {
    Expr value = tangent.value();
    IntPredicate doubtful =
        at ->
            value.pattern().has(at) && !guard(tangent, at).equals(guards.always) && needed.test(at);
    if (!tangent.isGuarded() || entries(value).noneMatch(doubtful)) {
      return value;
    }
    Expr keep =
        condition(
            value.shape(),
            value.pattern()::has,
            at -> doubtful.test(at) ? guard(tangent, at) : guards.always);
    return mark(graph.free(ScalarOp.WHERE, keep, value, graph.zeros(dtype, Shape.SCALAR)));
  }

  /** Guards as a matrix, or as one scalar if that serves every entry that matters. */
  private Expr condition(Shape shape, IntPredicate matters, IntFunction<Expr> guard) {
    List<Expr> distinct =
        IntStream.range(0, shape.size())
            .filter(matters)
            .mapToObj(guard)
            .distinct()
            .limit(2)
            .toList();
    return distinct.size() == 1
        ? distinct.get(0)
        : graph.assemble(DType.BOOL, shape, at -> new Entry(guard.apply(at), 0));
  }

  private Expr mark(Expr value) {
    return directions == 1 ? value : graph.node(new Op.Directions(pass), value);
  }

  private static IntStream entries(Expr expr) {
    return IntStream.range(0, expr.shape().size());
  }
}
