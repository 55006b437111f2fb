package dev.loopless.c.wrap;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Structure;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds which of a kernel's results hold the slopes of its first result by which arguments. It
 * follows each entry back to its {@code deriv}, since shapes alone could match by accident.
 */
final class ResidualBlocks {
  /** An entry of one of the kernel's results. */
  record Place(int output, int entry) {}

  private final WrappedKernel wrapped;
  private final Kernel kernel;

  /** For each number in the residual, the rows that hold it. */
  private final Map<Entry, List<Integer>> rows = new HashMap<>();

  private final Map<Expr, Expr> standsFor = new HashMap<>();
  private final NavigableMap<Integer, Place[]> blocks = new TreeMap<>();

  private ResidualBlocks(WrappedKernel wrapped) {
    this.wrapped = wrapped;
    kernel = wrapped.source();
  }

  /** For each input that has a Jacobian, by its position: the Jacobian's entries, row after row. */
  static NavigableMap<Integer, Place[]> of(WrappedKernel kernel) {
    return new ResidualBlocks(kernel).find();
  }

  private NavigableMap<Integer, Place[]> find() {
    if (!wrapped.signature().updates().isEmpty()) {
      throw new DiagnosticException(
          wrapped.refusal(Wrapper.CERES, "it has state, and a cost function can have none"));
    } else if (kernel.outputs().size() < 2) {
      throw refusal("it does not return a residual and its Jacobians");
    }
    Expr residual = kernel.outputs().get(0).value();
    for (int row = 0; row < residual.shape().size(); row++) {
      rows.computeIfAbsent(source(new Entry(residual, row)), unused -> new ArrayList<>()).add(row);
    }
    for (int output = 1; output < kernel.outputs().size(); output++) {
      for (int entry = 0; entry < kernel.outputs().get(output).value().shape().size(); entry++) {
        trace(new Place(output, entry), residual.shape().size());
      }
    }
    blocks.forEach(
        (input, block) -> {
          Kernel.Port port = kernel.inputs().get(input);
          if (port.structure() != Structure.DENSE) {
            throw refusal("a solver would not keep " + port.name() + " " + port.structure());
          } else if (Arrays.asList(block).contains(null)) {
            throw refusal("it returns only a part of the Jacobian by " + port.name());
          }
        });
    return blocks;
  }

  private void trace(Place place, int residuals) {
    Kernel.Port output = kernel.outputs().get(place.output);
    Entry slope = source(new Entry(output.value(), place.entry));
    Expr jacobian = slope.matrix();
    String notOurs = output.name() + " is not a derivative of " + kernel.outputs().get(0).name();
    if (!(jacobian.op() instanceof Op.Jacobian op)) {
      throw refusal(notOurs);
    }
    List<Integer> own =
        rows.get(source(new Entry(jacobian.operand(0), jacobian.shape().row(slope.index()))));
    if (own == null) {
      throw refusal(notOurs);
    }
    Picks directions = op.directions();
    int column = jacobian.shape().col(slope.index());
    Expr variable = jacobian.operand(directions.operand(column));
    if (!(standsFor.computeIfAbsent(variable, this::behind).op() instanceof Op.Input input)) {
      throw refusal(
          output.name() + " is a derivative by " + name(variable) + ", not by an argument");
    }
    int size = input.shape().size();
    Place[] block = blocks.computeIfAbsent(input.index(), unused -> new Place[residuals * size]);
    own.forEach(row -> block[row * size + directions.entry(column)] = place);
  }

  /**
   * What a variable stands for. A copy stands for its original only if the residual reads the
   * original in no other way, since a derivative by the copy would miss those uses.
   */
  private Expr behind(Expr variable) {
    List<Expr> needed = Expr.reachable(List.of(kernel.outputs().get(0).value()));
    Expr found = variable;
    while (found.op() instanceof Op.Variable && isOnlyUser(found, needed)) {
      found = found.operand(0);
    }
    return found;
  }

  private static boolean isOnlyUser(Expr copy, List<Expr> all) {
    return all.stream().allMatch(e -> e.equals(copy) || !e.operands().contains(copy.operand(0)));
  }

  private static String name(Expr variable) {
    return ((Op.Variable) variable.op()).name();
  }

  /** The same number where it is computed, past rearrangements and variables. */
  private static Entry source(Entry entry) {
    Entry found = entry.source();
    while (found.matrix().op() instanceof Op.Variable) {
      found = new Entry(found.matrix().operand(0), found.index()).source();
    }
    return found;
  }

  private DiagnosticException refusal(String reason) {
    return new DiagnosticException(
        wrapped
            .refusal(Wrapper.CERES, reason)
            .withHelp(
                kernel.call() == null
                    ? "return the residual r, and then deriv(r, x) for each parameter block x"
                    : "have the residual r as the one output, and add --jacobian r:x for each parameter block x"));
  }
}
