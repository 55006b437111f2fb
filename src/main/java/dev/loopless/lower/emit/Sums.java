package dev.loopless.lower.emit;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.formula.Term;
import dev.loopless.lower.pack.Lanes;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Pack;
import dev.loopless.lower.pack.PartialSums;
import dev.loopless.lower.pack.Tile;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Emits sums of products, as scalars or as vectors. A sum is a chain: its first term starts a
 * total, and each further term costs one multiply-add. So the order of the terms matters twice.
 *
 * <ul>
 *   <li>{@code c - a*b} is one instruction if it starts from {@code c}, but a product, a sign
 *       change and an addition if it starts from {@code -a*b}.
 *   <li>In {@code a*b + c*d + sin(x)*e} the sine is ready last. If its term comes last too, the
 *       others are added while the core waits for it.
 * </ul>
 */
final class Sums {
  /** With more sums than this side by side, a core has other work while one of them waits. */
  private static final int FEW = 8;

  /** The most totals kept in registers at once. More would leave no room for their operands. */
  private static final int LARGEST_BLOCK = 16;

  /** How many cycles later a term may be ready, and still go first because it is not negative. */
  private static final int WORTH_A_SIGN = 2;

  /** The same, for a term that needs no multiplication. */
  private static final int WORTH_A_PRODUCT = 4;

  private final Graph graph;
  private final Machine machine;
  private final Emitted values;
  private final Gatherer gatherer;
  private final Shuffles shuffles;
  private final ReadyTimes readyTimes;

  Sums(Graph graph, Machine machine, Emitted values, Gatherer gatherer, Shuffles shuffles) {
    this.graph = graph;
    this.machine = machine;
    this.values = values;
    this.gatherer = gatherer;
    this.shuffles = shuffles;
    readyTimes = new ReadyTimes(graph);
  }

  /** Starts from the cheapest term, and adds the others in the order in which they are ready. */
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
    return (term.negative() ? 0 : WORTH_A_SIGN)
        + (term.isProduct() ? 0 : WORTH_A_PRODUCT)
        - readyAt(term);
  }

  private int readyAt(Term term) {
    return Math.max(readyTimes.of(values.of(term.left())), readyTimes.of(values.of(term.right())));
  }

  private int readyAt(Tile.Step step) {
    Pack factor = step.factor();
    return Math.max(
        readyTimes.of(gatherer.node(step.value())),
        factor == null ? 0 : readyTimes.of(gatherer.node(factor)));
  }

  /** The total of each sum. They are computed in blocks that fit into the registers. */
  List<Node> vectors(List<Tile.Sum> sums) {
    int most = Math.min(LARGEST_BLOCK, machine.target().registers() * 3 / 4);
    int blocks = (sums.size() + most - 1) / most;
    List<Node> totals = new ArrayList<>();
    for (int block = 1; block <= blocks; block++) {
      totals.addAll(block(sums.subList(totals.size(), block * sums.size() / blocks)));
    }
    return totals;
  }

  /**
   * Adds the first term of every sum, then the second, and so on. In a matrix product those terms
   * share an operand, which is then loaded once for the whole block.
   */
  private List<Node> block(List<Tile.Sum> sums) {
    List<Total> totals = new ArrayList<>();
    List<List<Tile.Step>> orders = new ArrayList<>();
    int longest = 0;
    for (Tile.Sum sum : sums) {
      Lanes members = sum.members();
      totals.add(
          new Total(
              members.used(), asWritten(members), sum.parts().isEmpty() ? null : folded(sum)));
      orders.add(sums.size() <= FEW ? earliestFirst(sum) : sum.steps());
      longest = Math.max(longest, sum.steps().size());
    }
    for (int k = 0; k < longest; k++) {
      for (int index = 0; index < sums.size(); index++) {
        if (k < orders.get(index).size()) {
          totals.get(index).advance(orders.get(index), k);
        }
      }
    }
    return totals.stream().map(Total::finished).toList();
  }

  /**
   * The planner put the cheapest step first. It stays there unless it is ready much later. Tangents
   * have work enough to do while they wait, so their steps for the same lanes stay together.
   */
  private List<Tile.Step> earliestFirst(Tile.Sum sum) {
    List<Tile.Step> steps = sum.steps();
    List<Integer> runs =
        sum.members().first().site().afterDirections()
            ? steps.stream().map(Tile.Step::lanes).distinct().toList()
            : List.of();
    List<Tile.Step> order = new ArrayList<>(steps);
    order.sort(
        Comparator.<Tile.Step>comparingInt(step -> runs.indexOf(step.lanes()))
            .thenComparingInt(
                step -> readyAt(step) - (step.equals(steps.get(0)) ? WORTH_A_PRODUCT : 0)));
    return order;
  }

  /**
   * Computes dot products. Each one is first spread over the lanes of a vector of its own, such as
   * {@code [a0 a1 a2 a3]} and {@code [b0 b1 b2 b3]}. Rounds of {@link #fold} and of adding halves
   * then leave the first total in lane 0, the second in lane 1, and so on.
   */
  private Node folded(Tile.Sum sum) {
    int width = sum.parts().get(0).width();
    @Nullable Node[] byLane = new Node[sum.width()];
    for (Tile.Part part : sum.parts()) {
      Total total = new Total((1 << width) - 1, 0, null);
      for (int k = 0; k < part.steps().size(); k++) {
        total.advance(part.steps(), k);
      }
      byLane[part.lane()] = total.finished();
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

  /**
   * Halves the lanes of two unfinished totals, so that they fit into one vector. With a stride of
   * 1, {@code [a0 a1 a2 a3]} and {@code [b0 b1 b2 b3]} give {@code [a0+a1 b0+b1 a2+a3 b2+b3]}.
   */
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

  /** The sums in the lanes of one vector, as they grow. */
  private final class Total {
    private final int lanes;
    private final int asWritten;
    private final PartialSums sums;

    /** Right in every lane that has a sum, but without the steps that await their mask. */
    private @Nullable Node settled;

    private @Nullable Node latest;

    Total(int lanes, int asWritten, @Nullable Node start) {
      this.lanes = lanes;
      this.asWritten = asWritten;
      sums = new PartialSums(start == null ? 0 : lanes);
      settled = start;
      latest = start;
    }

    /** Adds the k-th step. Neighbours for the same lanes share a mask, unless masks are free. */
    void advance(List<Tile.Step> steps, int k) {
      Tile.Step step = steps.get(k);
      if (sums.needsZeros(step.lanes())) {
        zeroIdleLanes();
      }
      Pack factor = step.factor();
      Node value = gatherer.node(step.value());
      latest = add(latest, step.negative(), value, factor == null ? null : gatherer.node(factor));
      boolean goesOn = k + 1 < steps.size() && steps.get(k + 1).lanes() == step.lanes();
      if (!sums.needsMask(step.lanes())) {
        settled = latest;
      } else if (!goesOn || machine.masksArithmetic()) {
        latest = shuffles.blend(step.lanes() | ~lanes, latest, requireNonNull(settled));
        settled = latest;
      }
      sums.add(step.lanes());
    }

    Node finished() {
      if (sums.needsZeros(lanes)) {
        zeroIdleLanes();
      }
      return requireNonNull(latest);
    }

    /**
     * A sum as written must start from -0.0. Adding to that changes no bit, whereas the cheaper 0.0
     * would turn a later -0.0 into 0.0.
     */
    private void zeroIdleLanes() {
      Node total = requireNonNull(latest);
      int idle = lanes & ~sums.begun();
      Node zero =
          graph.constant(total.dtype(), total.dtype().encode((asWritten & idle) != 0 ? -0.0 : 0.0));
      latest = shuffles.blend(~idle, total, graph.broadcast(zero, total.type().size()));
      settled = latest;
    }
  }

  /** A bit for each lane whose sum the user wrote. */
  private static int asWritten(Lanes members) {
    int written = 0;
    for (int lane = 0; lane < members.width(); lane++) {
      written |= members.isUsed(lane) && members.get(lane).isAsWritten() ? 1 << lane : 0;
    }
    return written;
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
