package dev.loopless.diff;

import dev.loopless.matrix.Graph;

/** Which graph to sweep for a Jacobian, and which way. */
record Plan(LinearGraph linear, Mode mode, boolean preaccumulated) {
  /** A larger graph is not priced entry by entry; it is swept from its narrower end. */
  private static final long MAX_EDGES = 100_000;

  /** Whole matrices read better, so a small saving is not worth taking them apart. */
  private static final double WORTHWHILE = 0.95;

  private static final int LEAST_SAVING = 8;

  /**
   * The cheapest plan.
   *
   * @param symmetric whether only the upper triangle is wanted
   * @param atPoint whether slopes may be replaced by their values at the point, as floats
   */
  static Plan choose(LinearGraph linear, Point point, boolean symmetric, boolean atPoint) {
    int inputs = linear.input().shape().size();
    int outputs = linear.output().shape().size();
    if (inputs == 1 || outputs == 1 || Expansion.size(linear) > MAX_EDGES) {
      return new Plan(linear, outputs < inputs ? Mode.BACKWARD : Mode.FORWARD, false);
    }
    Expansion expansion = new Expansion(linear, point);
    long forward = new SweepCost(expansion.entries(), Mode.FORWARD, symmetric).total();
    long backward = new SweepCost(expansion.entries(), Mode.BACKWARD, symmetric).total();
    Plan best = new Plan(linear, backward < forward ? Mode.BACKWARD : Mode.FORWARD, false);
    if (!atPoint) {
      return best;
    }
    Graph graph = linear.graph();
    double least = Math.min(forward, backward) * WORTHWHILE - LEAST_SAVING - expansion.overhead();
    for (Mode mode : Mode.values()) {
      EntryGraph entries = expansion.entries().copy();
      SweepCost cost = new SweepCost(entries, mode, symmetric);
      Preaccumulation.apply(entries, cost);
      if (cost.total() < least) {
        least = cost.total();
        best = new Plan(entries.linear(graph), mode, true);
      }
    }
    return best;
  }
}
