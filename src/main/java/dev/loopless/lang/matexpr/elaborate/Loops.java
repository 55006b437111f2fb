package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Region;
import dev.loopless.front.flow.RunTimeLoops;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.OpenRange;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.matrix.Shape;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs loops and comprehensions, unrolling those that compile time can count. */
final class Loops {
  /**
   * What {@code break} and {@code continue} leave.
   *
   * @param broken set by a {@code break} in {@code for i in a, j in b}, which ends both loops
   */
  private record Exits(
      @Nullable Activation call, Region loop, Region turn, @Nullable Slot broken) {}

  private final Elaborator in;
  private @Nullable Exits exits;

  Loops(Elaborator in) {
    this.in = in;
  }

  void run(Tree.While loop, Frame frame) {
    atRunTime(loop, frame)
        .repeatWhile(
            () -> in.condition(loop.condition(), frame),
            region -> turn(loop.body(), in.open(loop, frame), region, null));
  }

  void run(Tree.For loop, Frame frame) {
    boolean breaksSeveral = inner(loop) != null && loop.holdsJump();
    Slot broken = breaksSeveral ? new Slot(in.flow.journal.tick()) : null;
    if (broken != null) {
      broken.content = new Slot.Content(Matrix.bool(false), null);
    }
    run(loop, frame, () -> {}, broken);
  }

  /**
   * In {@code for i in a, j in b}, each turn starts with both names fresh, whatever the last turn
   * assigned to them. {@code bindOuter} does that for the names to the left of this loop's.
   */
  private void run(Tree.For loop, Frame frame, Runnable bindOuter, @Nullable Slot broken) {
    Tree source = loop.loop().source();

    Slot.Content collection =
        in.flow.traced(
            () -> in.fallbacks.iterable(in.flow.memory.refreshed(in.execute(source, frame))));
    BiConsumer<Slot.Content, @Nullable Region> body =
        (item, region) -> {
          in.algebra.at(loop.span());
          Frame inner = in.open(loop, frame);
          Runnable bind =
              () -> {
                bindOuter.run();
                in.assignments.bind(loop.loop().target(), item, inner);
              };
          bind.run();
          Tree.For next = inner(loop);
          if (next == null) {
            turn(loop.body(), inner, region, broken);
          } else {
            run(next, inner, bind, broken);
            leaveIf(broken, region, loop.span());
          }
        };
    BiConsumer<Matrix, Region> onNumber =
        (item, region) -> body.accept(new Slot.Content(item, collection.lineage()), region);
    in.algebra.at(loop.span());
    if (collection.value() instanceof OpenRange range) {
      atRunTime(loop, frame).over(range, onNumber);
      return;
    } else if (collection.value() instanceof Value.Range range
        && loop.holdsJump()
        && atRunTime(loop, frame).capped(range, onNumber)) {
      return;
    }
    in.algebra.at(source.span());
    Slot.Content items =
        in.flow.traced(() -> in.flow.memory.refreshed(collection.value()).usable());
    Region region = loop.holdsJump() ? new Region(in.flow) : null;
    Runnable turns =
        () ->
            in.flow.unroll(
                new Slot.Content(
                    items.value(), Lineage.join(items.lineage(), collection.lineage())),
                item -> body.accept(item, region));
    if (region == null) {
      turns.run();
    } else {
      region.run(turns);
    }
  }

  private RunTimeLoops atRunTime(Tree loop, Frame frame) {
    return new RunTimeLoops(
        in.flow,
        () ->
            Targets.changedBy(loop).stream()
                .map(in.resolution::binding)
                .filter(binding -> binding != null && frame.isInside(binding.scope()))
                .map(frame::slot)
                .toList());
  }

  /** The loop after the comma. */
  private static Tree.@Nullable For inner(Tree.For loop) {
    return loop.body() instanceof Tree.For next && next.span().equals(loop.span()) ? next : null;
  }

  private void leaveIf(@Nullable Slot broken, @Nullable Region loop, Span place) {
    if (broken != null && loop != null) {
      in.branches.choose(
          place,
          (Matrix) Objects.requireNonNull(broken.content).value(),
          () -> {
            throw loop.leave();
          },
          () -> Value.Singleton.NOTHING);
    }
  }

  private void turn(Tree body, Frame frame, @Nullable Region loop, @Nullable Slot broken) {
    if (loop == null) {
      in.execute(body, frame);
      return;
    }
    Exits outer = exits;
    Region turn = new Region(in.flow);
    exits = new Exits(in.flow.activation, loop, turn, broken);
    try {
      turn.run(() -> in.execute(body, frame));
    } finally {
      exits = outer;
    }
  }

  /** Carries out a {@code break} or a {@code continue}. The caller throws what is returned. */
  RuntimeException leave(Tree.Jump jump) {
    if (exits == null || !Objects.equals(exits.call, in.flow.activation)) {
      return Value.Conflict.REPORTED.refusal();
    } else if (jump.breaks() && exits.broken != null) {
      in.flow.assign(exits.broken, new Slot.Content(Matrix.bool(true), null), jump.span());
    }
    return (jump.breaks() ? exits.loop : exits.turn).leave();
  }

  Value generate(Tree.Generator generator, Frame frame) {
    List<Value> values = new ArrayList<>();
    Shape grid = clause(generator, 0, frame, values);
    Algebra algebra = in.algebra.at(generator.span());
    boolean isFlat = generator.filter() != null || generator.clauses().size() > 1;
    Shape shape = isFlat ? algebra.shape(values.size(), 1) : grid;
    return generator.collected()
        ? ArraySorts.made(Conversions.collect(algebra, values, shape), Aliasing.Sort.PLAIN)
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
      Slot.Content source =
          in.flow.traced(() -> in.fallbacks.iterable(in.evaluate(loop.source(), frame)));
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
