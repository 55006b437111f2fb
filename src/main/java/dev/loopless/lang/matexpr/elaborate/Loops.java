package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unrolls loops and comprehensions. */
final class Loops {
  private final Elaborator in;

  Loops(Elaborator in) {
    this.in = in;
  }

  /**
   * In {@code for i in a, j in b}, each turn starts with both names fresh, whatever the last turn
   * assigned to them. {@code bindOuter} does that for the names to the left of this loop's.
   */
  void unroll(Tree.For loop, Frame frame, Runnable bindOuter) {
    Tree source = loop.loop().source();
    in.flow.unroll(
        in.flow.traced(() -> in.evaluate(source, frame)),
        item -> {
          in.algebra.at(loop.span());
          Frame inner = in.open(loop, frame);
          Runnable bind =
              () -> {
                bindOuter.run();
                in.assignments.bind(loop.loop().target(), item, inner);
              };
          bind.run();
          if (loop.body() instanceof Tree.For next && next.span().equals(loop.span())) {
            unroll(next, inner, bind);
          } else {
            in.execute(loop.body(), inner);
          }
        });
  }

  Value generate(Tree.Generator generator, Frame frame) {
    List<Value> values = new ArrayList<>();
    Shape grid = clause(generator, 0, frame, values);
    Algebra algebra = in.algebra.at(generator.span());
    boolean isFlat = generator.filter() != null || generator.clauses().size() > 1;
    Shape shape = isFlat ? algebra.shape(values.size(), 1) : grid;
    return generator.collected()
        ? Conversions.collect(algebra, values, shape)
        : Items.of(Items.Kind.GENERATOR, values, shape);
  }

  /**
   * Runs the loops after one {@code for}, the first fastest, and returns the shape that they span.
   */
  private Shape clause(Tree.Generator generator, int index, Frame frame, List<Value> values) {
    List<Tree.Loop> loops = generator.clauses().get(index);
    List<List<Value>> axes = new ArrayList<>();
    List<Shape> shapes = new ArrayList<>();
    List<Slot.Content> sources = new ArrayList<>();
    long count = 1;
    for (Tree.Loop loop : loops) {
      Slot.Content source = in.flow.traced(() -> in.evaluate(loop.source(), frame));
      sources.add(source);
      axes.add(source.value().items(in.algebra));
      shapes.add(Conversions.shapeOf(in.algebra, source.value()));
      count = in.algebra.shape(count, axes.get(axes.size() - 1).size()).size();
    }
    if (generator.collected()
        && generator.filter() == null
        && generator.clauses().size() == 1
        && loops.size() > 1
        && (loops.size() > 2 || shapes.stream().anyMatch(shape -> shape.cols() != 1))) {
      throw in.algebra
          .at(generator.span())
          .error("arrays of more than two dimensions are not supported");
    }
    for (int turn = 0; turn < count; turn++) {
      Frame inner = in.open(loops.get(0).target(), frame);
      for (int i = 0, rest = turn; i < loops.size(); rest /= axes.get(i++).size()) {
        Value item =
            in.flow.memory.item(sources.get(i).value(), axes.get(i), rest % axes.get(i).size());
        in.assignments.bind(
            loops.get(i).target(), new Slot.Content(item, sources.get(i).lineage()), inner);
      }
      if (index + 1 < generator.clauses().size()) {
        clause(generator, index + 1, inner, values);
      } else if (passes(generator.filter(), inner)) {
        values.add(in.evaluate(generator.body(), inner));
      }
    }
    int rows = axes.get(0).size();
    return loops.size() == 1
        ? shapes.get(0)
        : new Shape(rows, rows == 0 ? axes.get(1).size() : (int) count / rows);
  }

  private boolean passes(@Nullable Tree filter, Frame frame) {
    if (filter == null) {
      return true;
    }
    Matrix condition = in.condition(filter, frame);
    return Conversions.known(in.algebra, condition, "the filter of a comprehension").get(0) != 0;
  }
}
