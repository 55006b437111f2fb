package dev.loopless.lower.emit;

import dev.loopless.lower.elementary.Elementary;
import dev.loopless.lower.expand.Formula;
import dev.loopless.lower.expand.Scalar;
import dev.loopless.lower.expand.Term;
import dev.loopless.lower.pack.Lanes;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Pack;
import dev.loopless.lower.pack.Plan;
import dev.loopless.lower.pack.Store;
import dev.loopless.lower.pack.Tile;
import dev.loopless.lower.pack.Tiling;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Emits the arithmetic of each group in turn, then the stores. */
public final class Emitter {
  private final Graph graph;
  private final Machine machine;
  private final Values values;
  private final Shuffles shuffles;
  private final Gatherer gatherer;

  private Emitter(Graph graph, Machine machine, Plan plan, List<Node> inputs) {
    this.graph = graph;
    this.machine = machine;
    values = new Values(graph, plan.homes(), inputs);
    shuffles = new Shuffles(graph, machine);
    gatherer = new Gatherer(graph, machine, plan.homes(), values, shuffles);
  }

  /** Adds the plan's work to a graph that holds the buffers of the inputs and outputs. */
  public static void emit(
      Plan plan, Machine machine, Graph graph, List<Node> inputs, List<Node> outputs) {
    Emitter emitter = new Emitter(graph, machine, plan, inputs);
    for (Tiling tiling : plan.tilings()) {
      emitter.tiles(tiling.tiles());
      for (Scalar scalar : tiling.scalars()) {
        emitter.values.define(scalar, emitter.scalar(scalar));
      }
    }
    emitter.gatherer.prepare(plan.stores().stream().map(Store::pack).toList());
    List<Node> versions = new ArrayList<>(outputs);
    for (Store store : plan.stores()) {
      Node value = emitter.gatherer.node(store.pack());
      versions.set(
          store.output(), graph.store(versions.get(store.output()), store.offset(), value));
    }
  }

  private void tiles(List<Tile> tiles) {
    if (tiles.isEmpty()) {
      return;
    }
    List<Pack> operands = new ArrayList<>();
    List<Tile.Sum> sums = new ArrayList<>();
    for (Tile tile : tiles) {
      operands.addAll(tile.operands());
    }
    gatherer.prepare(operands);
    for (Tile tile : tiles) {
      if (tile instanceof Tile.Sum sum) {
        sums.add(sum);
      } else if (tile instanceof Tile.Apply apply) {
        values.define(
            tile, apply(apply.op(), apply.operands().stream().map(gatherer::node).toList()));
      }
    }
    // A quarter of the registers is left for operands.
    int most = machine.target().registers() * 3 / 4;
    int blocks = (sums.size() + most - 1) / most;
    for (int block = 0; block < blocks; block++) {
      accumulate(sums.subList(block * sums.size() / blocks, (block + 1) * sums.size() / blocks));
    }
  }

  /** Advances a block of sums together, so that each operand serves them all while it is live. */
  private void accumulate(List<Tile.Sum> block) {
    Node[] totals = new Node[block.size()];
    int longest = block.stream().mapToInt(sum -> sum.steps().size()).max().orElse(0);
    for (int step = 0; step < longest; step++) {
      for (int index = 0; index < totals.length; index++) {
        Tile.Sum sum = block.get(index);
        if (step < sum.steps().size()) {
          totals[index] = advance(totals[index], sum.steps().get(step), sum.members());
        }
      }
    }
    for (int index = 0; index < totals.length; index++) {
      values.define(block.get(index), totals[index]);
    }
  }

  private Node advance(@Nullable Node total, Tile.Step step, Lanes members) {
    Pack factor = step.factor();
    Node next =
        add(
            total,
            step.negative(),
            gatherer.node(step.value()),
            factor == null ? null : gatherer.node(factor));
    int waiting = members.used() & ~step.lanes();
    if (waiting == 0) {
      return next;
    }
    return shuffles.blend(~waiting, next, total == null ? emptySum(members, waiting) : total);
  }

  /** Adding to -0.0 changes no bit. Where that does not matter, 0.0 costs less. */
  private Node emptySum(Lanes members, int lanes) {
    boolean exact = false;
    for (int rest = lanes; rest != 0; rest &= rest - 1) {
      exact |= members.get(Integer.numberOfTrailingZeros(rest)).isAsWritten();
    }
    long zero = machine.floatType().encode(exact ? -0.0 : 0.0);
    return graph.broadcast(graph.constant(machine.floatType(), zero), members.width());
  }

  private Node scalar(Scalar scalar) {
    Formula formula = scalar.formula();
    if (formula instanceof Formula.Sum sum) {
      return sum(sum.terms());
    }
    List<Node> operands = formula.operands().stream().map(values::of).toList();
    if (formula instanceof Formula.Apply apply) {
      return apply(apply.op(), operands);
    }
    return formula instanceof Formula.Cast
        ? graph.cast(operands.get(0), scalar.dtype())
        : graph.fallback(operands.get(0), operands.get(1), operands.get(2));
  }

  /** Starts with a term that needs no sign change, and if it can, no multiplication either. */
  private Node sum(List<Term> terms) {
    int opening = 0;
    for (int k = 1; k < terms.size(); k++) {
      opening = openingMerit(terms.get(k)) > openingMerit(terms.get(opening)) ? k : opening;
    }
    Node total = add(null, terms.get(opening));
    for (int k = 0; k < terms.size(); k++) {
      total = k == opening ? total : add(total, terms.get(k));
    }
    return total;
  }

  private int openingMerit(Term term) {
    boolean savesFusion = !term.isProduct() && machine.target().hasVectors();
    return (term.negative() ? 0 : 1) + (savesFusion ? 2 : 0);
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
    return a.id() <= b.id() ? graph.apply(op, a, b) : graph.apply(op, b, a);
  }

  private Node signed(boolean negative, Node value) {
    return negative ? graph.apply(ScalarOp.NEG, value) : value;
  }

  private Node apply(ScalarOp op, List<Node> operands) {
    return machine.target().hasVectors() && Elementary.expands(op)
        ? Elementary.expand(graph, op, operands.get(0))
        : graph.apply(op, operands.toArray(new Node[0]));
  }
}
