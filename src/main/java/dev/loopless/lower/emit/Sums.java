package dev.loopless.lower.emit;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.expand.Term;
import dev.loopless.lower.pack.Lanes;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Pack;
import dev.loopless.lower.pack.Tile;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Emits sums of products, as scalars or as register blocks of vectors. */
final class Sums {
  /** Up to so many sums at once leave a core waiting on their latency. */
  private static final int FEW = 8;

  /** The most accumulators at once. More would save no load and leave no room for operands. */
  private static final int LARGEST_BLOCK = 16;

  /** The cycles of waiting that it is worth to save a sign change; twice that, a multiplication. */
  private static final int SAVING = 2;

  private final Graph graph;
  private final Machine machine;
  private final Values values;
  private final Gatherer gatherer;
  private final Shuffles shuffles;
  private final Latencies latencies;

  Sums(Graph graph, Machine machine, Values values, Gatherer gatherer, Shuffles shuffles) {
    this.graph = graph;
    this.machine = machine;
    this.values = values;
    this.gatherer = gatherer;
    this.shuffles = shuffles;
    latencies = new Latencies(graph);
  }

  /** Adds the terms as they become ready, from one that needs no sign change or multiplication. */
  Node scalar(List<Term> given, boolean asWritten) {
    List<Term> terms = new ArrayList<>(given);
    if (machine.target().hasVectors() && terms.size() > 1) {
      terms.sort(Comparator.comparingInt(this::readyAt));
    }
    int opening = 0;
    for (int k = 1; k < terms.size(); k++) {
      opening = openingMerit(terms.get(k)) > openingMerit(terms.get(opening)) ? k : opening;
    }
    Node total = add(null, terms.remove(opening));
    for (Term term : terms) {
      total = add(total, term);
    }
    if (asWritten) {
      (terms.isEmpty() ? List.of(total) : total.operands()).forEach(graph::forbidFusing);
    }
    return total;
  }

  private int openingMerit(Term term) {
    if (!machine.target().hasVectors()) {
      return term.negative() ? 0 : 1;
    }
    return (term.negative() ? 0 : SAVING) + (term.isProduct() ? 0 : 2 * SAVING) - readyAt(term);
  }

  private int readyAt(Term term) {
    return Math.max(latencies.of(values.of(term.left())), latencies.of(values.of(term.right())));
  }

  private int readyAt(Tile.Step step) {
    Pack factor = step.factor();
    return Math.max(
        latencies.of(gatherer.node(step.value())),
        factor == null ? 0 : latencies.of(gatherer.node(factor)));
  }

  List<Node> vectors(List<Tile.Sum> sums) {
    int most = Math.min(LARGEST_BLOCK, machine.target().registers() * 3 / 4);
    int blocks = (sums.size() + most - 1) / most;
    List<Node> totals = new ArrayList<>();
    for (int block = 1; block <= blocks; block++) {
      totals.addAll(block(sums.subList(totals.size(), block * sums.size() / blocks)));
    }
    return totals;
  }

  /** Advances some sums together, so that each operand serves them all while it is live. */
  private List<Node> block(List<Tile.Sum> sums) {
    Node[] totals = new Node[sums.size()];
    List<List<Tile.Step>> orders = new ArrayList<>();
    int longest = 0;
    for (Tile.Sum sum : sums) {
      if (!sum.parts().isEmpty()) {
        totals[orders.size()] = folded(sum);
      }
      orders.add(sums.size() <= FEW ? earliestFirst(sum.steps()) : sum.steps());
      longest = Math.max(longest, sum.steps().size());
    }
    for (int k = 0; k < longest; k++) {
      for (int index = 0; index < sums.size(); index++) {
        if (k < orders.get(index).size()) {
          Tile.Step step = orders.get(index).get(k);
          Lanes members = sums.get(index).members();
          int waiting = members.used() & ~step.lanes();
          totals[index] = advance(totals[index], step, waiting, isAsWritten(members, waiting));
        }
      }
    }
    return List.of(totals);
  }

  /** The step that opens best keeps its place, unless it is much later than another. */
  private List<Tile.Step> earliestFirst(List<Tile.Step> steps) {
    List<Tile.Step> order = new ArrayList<>(steps);
    order.sort(
        Comparator.comparingInt(
            step -> readyAt(step) - (step.equals(steps.get(0)) ? 2 * SAVING : 0)));
    return order;
  }

  /**
   * Adds up the lanes of each part, merging pairs of parts on the way, so each ends in its lane.
   */
  private Node folded(Tile.Sum sum) {
    int width = sum.parts().get(0).width();
    @Nullable Node[] byLane = new Node[sum.width()];
    for (Tile.Part part : sum.parts()) {
      for (Tile.Step step : part.steps()) {
        int waiting = ((1 << width) - 1) & ~step.lanes();
        byLane[part.lane()] = advance(byLane[part.lane()], step, waiting, false);
      }
    }
    for (int stride = 1; stride < byLane.length; stride *= 2) {
      for (int lane = 0; lane < byLane.length; lane += 2 * stride) {
        Node even = byLane[lane] != null ? byLane[lane] : byLane[lane + stride];
        Node odd = byLane[lane + stride] != null ? byLane[lane + stride] : even;
        byLane[lane] = even == null || odd == null ? null : fold(even, odd, stride);
      }
    }
    Node total = requireNonNull(byLane[0]);
    for (int half = width / 2; half >= sum.width(); half /= 2) {
      int[] upper = new int[half];
      Arrays.setAll(upper, lane -> upper.length + lane);
      total =
          graph.apply(
              ScalarOp.ADD, shuffles.resize(total, half), shuffles.shuffle(total, total, upper));
    }
    return total;
  }

  /** Adds lanes a stride apart: the first vector's where the stride's bit is clear. */
  private Node fold(Node first, Node second, int stride) {
    int width = first.type().size();
    int[] kept = new int[width];
    int[] crossed = new int[width];
    Arrays.setAll(kept, lane -> lane + ((lane & stride) == 0 ? 0 : width));
    Arrays.setAll(crossed, lane -> kept[lane] ^ stride);
    return graph.apply(
        ScalarOp.ADD,
        shuffles.shuffle(first, second, kept),
        shuffles.shuffle(first, second, crossed));
  }

  /**
   * Takes one step, except in the waiting lanes.
   *
   * @param exact whether a sum that has not begun must hold -0.0, which adding to changes no bit,
   *     rather than the cheaper 0.0
   */
  private Node advance(@Nullable Node total, Tile.Step step, int waiting, boolean exact) {
    Pack factor = step.factor();
    Node value = gatherer.node(step.value());
    Node next = add(total, step.negative(), value, factor == null ? null : gatherer.node(factor));
    if (waiting == 0) {
      return next;
    }
    Node zero = graph.constant(next.dtype(), next.dtype().encode(exact ? -0.0 : 0.0));
    return shuffles.blend(
        ~waiting, next, total != null ? total : graph.broadcast(zero, next.type().size()));
  }

  private static boolean isAsWritten(Lanes members, int lanes) {
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      if (members.get(Integer.numberOfTrailingZeros(rest)).isAsWritten()) {
        return true;
      }
    }
    return false;
  }

  private Node add(@Nullable Node total, Term term) {
    return term.isProduct()
        ? add(total, term.negative(), values.of(term.left()), values.of(term.right()))
        : add(total, term.negative(), values.of(term.loneFactor()), null);
  }

  /** {@code total ± value * factor}, on scalars or on vectors. */
  private Node add(@Nullable Node total, boolean negative, Node value, @Nullable Node factor) {
    if (total != null
        && factor != null
        && machine.target().hasVectors()
        && value.dtype().isFloat()) {
      return graph.apply(ScalarOp.FMA, signed(negative, value), factor, total);
    }
    Node term = factor == null ? value : commute(ScalarOp.MUL, value, factor);
    if (total == null) {
      return signed(negative, term);
    }
    return negative ? graph.apply(ScalarOp.SUB, total, term) : commute(ScalarOp.ADD, total, term);
  }

  /** Orders the operands, so that the graph sees {@code a * b} and {@code b * a} as one. */
  private Node commute(ScalarOp op, Node a, Node b) {
    if (a.id() > b.id()) {
      return commute(op, b, a);
    }
    return op == ScalarOp.MUL && !machine.target().hasVectors()
        ? graph.fusableProduct(a, b)
        : graph.apply(op, a, b);
  }

  private Node signed(boolean negative, Node value) {
    return negative ? graph.apply(ScalarOp.NEG, value) : value;
  }
}
