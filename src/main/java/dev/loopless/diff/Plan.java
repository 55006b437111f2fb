package dev.loopless.diff;

import dev.loopless.matrix.Graph;

/** Which graph to sweep for a Jacobian, and which way. */
record Plan(LinearGraph linear, Mode mode, boolean preaccumulated) {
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
  static Plan choose(LinearGraph linear, Point point, SweepCost.Model model, boolean atPoint) {
    int inputs = linear.input().shape().size();
    int outputs = linear.output().shape().size();
    if (inputs == 1 || outputs == 1 || Expansion.size(linear) > MAX_EDGES) {
      return new Plan(linear, outputs < inputs ? Mode.BACKWARD : Mode.FORWARD, false);
    }
    Expansion expansion = new Expansion(linear, point);
    long forward = new SweepCost(expansion.entries(), Mode.FORWARD, model).total();
    long backward = new SweepCost(expansion.entries(), Mode.BACKWARD, model).total();
    long least = Math.min(forward, backward) - LEAST_SAVING - expansion.overhead();
    Mode bestMode = backward < forward ? Mode.BACKWARD : Mode.FORWARD;
    if (!atPoint) {
      return new Plan(linear, bestMode, false);
    }
    EntryGraph best = null;
    for (Mode mode : Mode.values()) {
      EntryGraph entries = expansion.entries().copy();
      SweepCost cost = new SweepCost(entries, mode, model);
      Preaccumulation.apply(entries, cost);
      long rowEntries = entries.edges() * (mode == Mode.FORWARD ? inputs : outputs);
      long total = cost.total();
      if (total < least && rowEntries <= MAX_ROW_ENTRIES) {
        least = total;
        best = entries;
        bestMode = mode;
      }
    }
    return new Plan(best == null ? linear : best.linear(linear.graph()), bestMode, best != null);
  }
}
