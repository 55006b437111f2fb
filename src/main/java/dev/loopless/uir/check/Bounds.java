package dev.loopless.uir.check;

import dev.loopless.scalar.Interval;
import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Proves that every view lies inside what it is cut from. */
public final class Bounds {
  private final Intervals intervals;
  private final Origins origins;

  private Bounds(Intervals intervals, Origins origins) {
    this.intervals = intervals;
    this.origins = origins;
  }

  /** The offsets that keep a view inside. It is empty if the view is the larger. */
  public static Interval allowedOffsets(Node view) {
    return new Interval(0, view.operand(0).type().size() - view.type().count());
  }

  static void check(Graph graph, Origins origins, UirErrors findings) {
    Bounds bounds = new Bounds(new Intervals(graph), origins);
    for (Node node : graph.nodes()) {
      if (node.op() == Plain.SHRINK && !findings.isFull()) {
        Node offset = node.operand(1);
        Interval proved =
            offset.isConstant() ? Interval.of(offset.value()) : bounds.intervals.of(offset);
        if (!allowedOffsets(node).contains(proved)) {
          findings.add(bounds.describe(node, proved));
        }
      }
    }
  }

  private Diagnostic describe(Node view, Interval proved) {
    Interval allowed = allowedOffsets(view);
    String whole = origins.name(view.operand(0)) + ", which has " + elements(view.operand(0));
    String fit = "a view of " + elements(view);
    if (allowed.max() < 0) {
      return Diagnostic.error(origins.span(view), fit + " does not fit in " + whole);
    }
    Node offset = view.operand(1);
    Diagnostic error =
        Diagnostic.error(
                origins.operandSpan(view, 1),
                "the offset must be in "
                    + allowed
                    + (proved.isPoint()
                        ? ", but it is " + proved.min()
                        : ", but it is only proved to be in " + proved))
            .withNote(origins.span(view.operand(0)), fit + " must fit in " + whole);
    if (proved.isPoint()) {
      return error;
    }
    Node source = offset;
    for (Node next = unboundedOperand(source); next != null; next = unboundedOperand(source)) {
      source = next;
    }
    if (isUnbounded(source)) {
      error =
          error.withNote(
              origins.span(source),
              origins.name(source) + " has the full range: " + whyUnbounded(source));
    }
    return error.withHelp(
        "max "
            + origins.name(offset)
            + " 0 and then mod by "
            + (allowed.max() + 1)
            + " is always in "
            + allowed);
  }

  /** Leads towards the statement at which the analysis lost track. */
  private @Nullable Node unboundedOperand(Node node) {
    boolean passesRangeOn = node.op() != Plain.LOAD && node.op() != Plain.CALL;
    for (Node operand : node.operands()) {
      if (passesRangeOn && isUnbounded(operand)) {
        return operand;
      }
    }
    return null;
  }

  private boolean isUnbounded(Node node) {
    return node.dtype().isInteger() && intervals.of(node).contains(Interval.full(node.dtype()));
  }

  private String whyUnbounded(Node node) {
    if (node.op() == Plain.LOAD) {
      return "a loaded value could be anything";
    }
    List<Interval> operands = new ArrayList<>();
    for (Node operand : node.operands()) {
      operands.add(intervals.of(operand));
    }
    Interval unwrapped = IntervalRules.unwrapped(node, operands);
    return unwrapped != null
        ? "it could reach " + unwrapped + ", so it might wrap"
        : "interval analysis does not bound this " + node.op().mnemonic();
  }

  private static String elements(Node memory) {
    return memory.type().count() + (memory.type().count() == 1 ? " element" : " elements");
  }
}
