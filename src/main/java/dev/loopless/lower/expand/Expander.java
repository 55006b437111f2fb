package dev.loopless.lower.expand;

import static java.util.Objects.requireNonNull;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.formula.ScalarBuilder;
import dev.loopless.lower.formula.ScalarGraph;
import dev.loopless.lower.formula.Site;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every entry of every matrix its scalar, and every matrix its site. */
public final class Expander {
  private final ScalarGraph graph = new ScalarGraph();
  private final ScalarBuilder math = new ScalarBuilder(graph);

  private final Operations operations;
  private final Map<Expr, Entries> expanded = new LinkedHashMap<>();
  private final Map<Expr, Site> sites = new HashMap<>();
  private final boolean forLanes;

  /** What the marked tangents are computed from, and they themselves. */
  private final Set<Expr> withinPasses;

  private Expander(Kernel kernel, Signature signature, boolean forLanes) {
    this.forLanes = forLanes;
    withinPasses = new HashSet<>(forLanes ? Expr.reachable(marks(kernel)) : List.of());

    operations = new Operations(graph, math, kernel.results(), signature, forLanes, this::entries);
  }

  /**
   * Expands a differentiated kernel.
   *
   * @param signature how the inputs, then the outputs, are stored
   * @param forLanes whether vectors are to come, for which regular rows of tangents are worth more
   *     than the fewest scalars
   */
  public static Expansion expand(Kernel kernel, Signature signature, boolean forLanes) {
    Expander expander = new Expander(kernel, signature, forLanes);
    List<Expr> all = Expr.reachable(kernel.results());
    all.stream().filter(expander.withinPasses::contains).forEach(expander::visit);
    if (forLanes) {
      expander.expanded.replaceAll((expr, entries) -> TangentRows.disown(expander.math, entries));
    }
    all.stream().filter(expr -> !expander.withinPasses.contains(expr)).forEach(expander::visit);
    List<Parameter> stored = signature.written();
    List<List<Scalar>> outputs = new ArrayList<>();
    for (Expr result : kernel.results()) {
      outputs.add(expander.cells(result, stored.get(outputs.size())));
    }
    return new Expansion(
        outputs,
        signature.inputs().stream().map(Parameter::size).toList(),
        expander.graph.scalars(),
        expander.expanded);
  }

  /** The marked tangents and adjoints. Without any, {@code forLanes} makes no difference. */
  public static List<Expr> marks(Kernel kernel) {
    return Expr.reachable(kernel.results()).stream()
        .filter(expr -> expr.op() instanceof Op.Directions)
        .toList();
  }

  private void visit(Expr expr) {
    int pass = forLanes && expr.op() instanceof Op.Directions mark ? mark.pass() : Site.NO_PASS;
    boolean afterDirections = pass != Site.NO_PASS;
    for (Expr operand : expr.operands()) {
      Site source = requireNonNull(sites.get(operand));
      afterDirections |= source.afterDirections();
      if (withinPasses.contains(expr) && operand.shape().cols() == expr.shape().cols()) {
        pass = Math.max(pass, source.pass());
      }
    }
    sites.put(expr, graph.open(pass, true, afterDirections));
    int first = graph.scalars().size();
    expanded.put(expr, expr.accept(operations));
    for (int id = first; id < graph.scalars().size(); id++) {
      graph.scalars().get(id).setOrigin(expr.origin());
    }
  }

  private List<Scalar> cells(Expr result, Parameter stored) {
    Scalar[] cells = new Scalar[stored.size()];
    for (int entry = 0; entry < result.shape().size(); entry++) {
      int offset = stored.cell(entry);
      if (offset >= 0) {
        cells[offset] = math.plain(entries(result).get(entry));
      }
    }
    return Arrays.asList(cells);
  }

  private Entries entries(Expr expr) {
    return requireNonNull(expanded.get(expr));
  }
}
