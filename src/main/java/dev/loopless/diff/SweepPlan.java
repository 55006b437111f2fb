package dev.loopless.diff;

import dev.loopless.matrix.Graph;

/** Which graph to sweep for a Jacobian, and which way. */
record SweepPlan(LinearGraph linear, SweepMode mode, boolean preaccumulated) {
  /** A larger graph is not priced entry by entry; it is swept from its narrower end. */
  private static final long MAX_EDGES = 100_000;

  /** After preaccumulation each edge is a row of tangents, so together they must fit the graph. */
  private static final long MAX_ROW_ENTRIES = Graph.MAX_TOTAL_ENTRIES / 200;

  /** Whole matrices read better, so saving a few operations is not worth taking them apart. */
  private static final int LEAST_SAVING = 8;

  /**
   * The cheapest plan.
   *
   * @param atPoint whether slopes may be replaced by their values at the point, as floats
   */
  static SweepPlan choose(LinearGraph linear, Point point, SweepCost.Model model, boolean atPoint) {
    int inputs = linear.input().shape().size();
    int outputs = linear.output().shape().size();
    if (inputs == 1 || outputs == 1 || EntryGraphBuilder.size(linear) > MAX_EDGES) {
      return new SweepPlan(
          linear, outputs < inputs ? SweepMode.BACKWARD : SweepMode.FORWARD, false);
    }
    EntryGraphBuilder expansion = new EntryGraphBuilder(linear, point);
    long forward = new SweepCost(expansion.entries(), SweepMode.FORWARD, model).total();
    long backward = new SweepCost(expansion.entries(), SweepMode.BACKWARD, model).total();
    long least = Math.min(forward, backward) - LEAST_SAVING - expansion.overhead();
    SweepMode bestMode = backward < forward ? SweepMode.BACKWARD : SweepMode.FORWARD;
    if (!atPoint) {
      return new SweepPlan(linear, bestMode, false);
    }
    EntryGraph best = null;
    for (SweepMode mode : SweepMode.values()) {
      EntryGraph entries = expansion.entries().copy();
      SweepCost cost = new SweepCost(entries, mode, model);
      Preaccumulation.apply(entries, cost);
      long rowEntries = entries.edges() * (mode == SweepMode.FORWARD ? inputs : outputs);
      long total = cost.total();
      if (total < least && rowEntries <= MAX_ROW_ENTRIES) {
        least = total;
        best = entries;
        bestMode = mode;
      }
    }
    return new SweepPlan(
        best == null ? linear : best.linear(linear.graph()), bestMode, best != null);
  }
}
