package dev.loopless.c.schedule;

import dev.loopless.uir.Kernel;
import java.util.ArrayList;
import java.util.List;

/**
 * The order in which a kernel's statements are printed. C compilers mostly keep it, so it decides
 * how many values they spill.
 */
public record Schedule(Dataflow flow, List<Step> steps, Spills spills) {
  /** Tries a few orders and keeps the one that spills least; of equals, the nearest the graph's. */
  public static Schedule of(Kernel kernel) {
    Dataflow flow = new Dataflow(kernel);
    List<Step> steps = Steps.of(flow, kernel.graph().nodes().size());
    MemoryOrder.impose(steps, flow);
    List<Step> asCreated = new ArrayList<>();
    List<Step> fromStores = new ArrayList<>();
    for (Step step : steps) {
      if (!step.isLeaf()) {
        asCreated.add(step);
      }
      if (step.isStore()) {
        fromStores.add(step);
      }
    }
    int registers = kernel.target().registers();
    List<Step> first = Sequencer.order(steps, asCreated, false);
    Schedule best = new Schedule(flow, first, Spills.of(first, registers));
    for (List<Step> goals : List.of(asCreated, fromStores)) {
      if (best.spills.cost() > 0) {
        List<Step> order = Sequencer.order(steps, goals, true);
        Spills spills = Spills.of(order, registers);
        best = spills.cost() < best.spills.cost() ? new Schedule(flow, order, spills) : best;
      }
    }
    return best;
  }
}
