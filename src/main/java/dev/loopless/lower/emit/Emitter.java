package dev.loopless.lower.emit;

import dev.loopless.lower.elementary.Elementary;
import dev.loopless.lower.elementary.Inlined;
import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Pack;
import dev.loopless.lower.pack.Plan;
import dev.loopless.lower.pack.Store;
import dev.loopless.lower.pack.Tile;
import dev.loopless.lower.pack.Tiling;
import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Emits the arithmetic of each group in turn, then the stores. */
public final class Emitter implements Formula.Visitor<Node> {
  private final Graph graph;
  private final Machine machine;
  private final Emitted values;
  private final Sums sums;
  private final Function<Subroutine, Op.Invoke> callees;
  private final Gatherer gatherer;
  private final Map<Scalar, List<Store>> packedArguments;
  private final Map<Node, Inlined> inlined = new HashMap<>();

  private Emitter(
      Graph graph,
      Machine machine,
      Plan plan,
      List<Node> inputs,
      Function<Subroutine, Op.Invoke> callees) {
    this.callees = callees;
    this.graph = graph;
    this.machine = machine;
    packedArguments = plan.arguments();
    values = new Emitted(graph, plan.homes(), inputs, new ScalarNames(plan.expansion()));
    Shuffles shuffles = new Shuffles(graph, machine);
    gatherer = new Gatherer(graph, machine, plan.homes(), values, shuffles);
    sums = new Sums(graph, machine, values, gatherer, shuffles);
  }

  /**
   * Adds the plan's work to a graph that holds the buffers of the inputs and outputs.
   *
   * @return the nodes that approximate an elementary function in line
   */
  public static Map<Node, Inlined> emit(
      Plan plan,
      Machine machine,
      Graph graph,
      List<Node> inputs,
      List<Node> outputs,
      Function<Subroutine, Op.Invoke> callees) {
    Emitter emitter = new Emitter(graph, machine, plan, inputs, callees);
    graph.sources().attribute(graph, null);
    for (Tiling tiling : plan.tilings()) {
      emitter.tiles(tiling.tiles());
      for (Scalar scalar : tiling.scalars()) {
        emitter.values.define(scalar, scalar.formula().accept(scalar, emitter));
        emitter.attribute(scalar);
      }
    }
    emitter.gatherer.prepare(plan.stores().stream().map(Store::pack).toList(), Integer.MAX_VALUE);
    List<Node> versions = new ArrayList<>(outputs);
    for (Store store : plan.stores()) {
      Node value = emitter.gatherer.node(store.pack());
      versions.set(
          store.output(), graph.store(versions.get(store.output()), store.offset(), value));
    }
    return emitter.inlined;
  }

  private void tiles(List<Tile> tiles) {
    if (tiles.isEmpty()) {
      return;
    }
    List<Pack> operands = new ArrayList<>();
    List<Tile.Sum> sumTiles = new ArrayList<>();
    for (Tile tile : tiles) {
      operands.addAll(tile.operands());
    }
    gatherer.prepare(operands, operands.size() / 2);
    for (Tile tile : tiles) {
      if (tile instanceof Tile.Sum sum) {
        sumTiles.add(sum);
      } else if (tile instanceof Tile.Apply apply) {
        values.define(
            tile, instruction(apply.op(), apply.operands().stream().map(gatherer::node).toList()));
        attribute(tile.members().first());
      } else if (tile instanceof Tile.Received received) {
        values.define(tile, cells(received.start(), tile.members().first(), tile.width()));
        attribute(tile.members().first());
      }
    }
    List<Node> totals = sums.vectors(sumTiles);
    for (int index = 0; index < totals.size(); index++) {
      values.define(sumTiles.get(index), totals.get(index));
      attribute(sumTiles.get(index).members().first());
    }
  }

  /** Gives the newest nodes the source text of a scalar. */
  private void attribute(Scalar scalar) {
    graph.sources().attribute(graph, scalar.hasOrigin() ? scalar.origin().fileAndLine() : null);
  }

  private Node instruction(ScalarOp op, List<Node> operands) {
    Node result = Elementary.apply(graph, machine.target(), op, operands.toArray(new Node[0]));
    if (op.isElementary() && !result.is(op)) {
      inlined.put(result, new Inlined(op, operands));
    }
    return result;
  }

  @Override
  public Node constant(Scalar scalar, Formula.Constant formula) {
    return values.of(scalar);
  }

  @Override
  public Node load(Scalar scalar, Formula.Load formula) {
    return values.of(scalar);
  }

  @Override
  public Node negation(Scalar scalar, Formula.Negation formula) {
    return values.of(scalar);
  }

  @Override
  public Node sum(Scalar scalar, Formula.Sum formula) {
    return sums.scalar(formula.terms(), scalar.isAsWritten());
  }

  @Override
  public Node apply(Scalar scalar, Formula.Apply formula) {
    return instruction(formula.op(), formula.operands().stream().map(values::of).toList());
  }

  @Override
  public Node cast(Scalar scalar, Formula.Cast formula) {
    return graph.cast(values.of(formula.operand()), scalar.dtype());
  }

  @Override
  public Node lookup(Scalar scalar, Formula.Lookup formula) {
    return graph.lookup(formula.table(), values.of(formula.index()));
  }

  @Override
  public Node fallback(Scalar scalar, Formula.Fallback formula) {
    return graph.fallback(
        values.of(formula.rarely()), values.of(formula.slow()), values.of(formula.fast()));
  }

  @Override
  public Node refusal(Scalar scalar, Formula.Refusal formula) {
    throw new IllegalArgumentException("no result may need a refused value");
  }

  /** An argument rounds by itself, even if a C compiler inlines the callee. */
  @Override
  public Node call(Scalar scalar, Formula.Call formula) {
    List<Pack> packs =
        packedArguments.getOrDefault(scalar, List.of()).stream().map(Store::pack).toList();
    gatherer.prepare(packs, Integer.MAX_VALUE);
    List<Node> arguments =
        packs.isEmpty()
            ? formula.operands().stream().map(values::of).toList()
            : packs.stream().map(gatherer::node).toList();
    arguments.forEach(graph::forbidFusing);
    return graph.node(callees.apply(formula.callee()), arguments, Type.VOID);
  }

  @Override
  public Node result(Scalar scalar, Formula.Result formula) {
    return cells(formula, scalar, 0);
  }

  private Node cells(Formula.Result start, Scalar any, int lanes) {
    return graph.node(
        new Op.Result(start.result(), start.entry()),
        List.of(values.of(start.call())),
        Type.value(any.dtype(), lanes));
  }
}
