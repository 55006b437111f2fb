package dev.loopless.c.schedule;

import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The order in which a kernel's statements are printed. C compilers mostly keep it, so it decides
 * how many values they spill.
 */
public record Schedule(Dataflow flow, List<Step> order, Spills spills) {

  /** Storing in runs is worth one more access of the stack for each this many steps. */
  private static final int STEPS_PER_EXTRA_SPILL = 5;

  /** An order waits much if it takes this many times as long as its instructions alone. */
  private static final double MUCH_WAITING = 1.1;

  /**
   * What to print, in order. An input that lost its register is loaded again, and a load whose
   * value nothing reads before that is left out. The list refers to no {@link Step}, since steps
   * take as much memory as the graph and can be freed before the text is built.
   */
  public List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(spills.steps().size());
    boolean[] awaited = new boolean[order.size()];
    for (int at = spills.steps().size() - 1; at >= 0; at--) {
      Step step = spills.steps().get(at);
      if (awaited[step.index] || !step.isLeaf()) {
        statements.add(new Statement(step.node(), step.slowArm));
        awaited[step.index] = false;
        step.inputs.forEach(input -> awaited[input.index] = true);
      }
    }
    Collections.reverse(statements);
    return statements;
  }

  /** Tries a few orders and keeps the one that spills least; of equals, the nearest the graph's. */
  public static Schedule of(UirFunction kernel) {
    Dataflow flow = new Dataflow(kernel);
    List<Step> steps = StepBuilder.of(flow, kernel.graph().nodes().size());
    MemoryOrder.impose(steps, flow);
    List<Step> asCreated = new ArrayList<>();
    List<Step> fromStores = new ArrayList<>();
    for (Step step : steps) {
      // Nothing is stored before the status, so results that came earlier would wait in registers.
      if (step.isStore() && flow.role(step.node()) == Role.STATUS) {
        asCreated.add(step);
        fromStores.add(step);
      }
    }
    for (Step step : steps) {
      if (!step.isLeaf()) {
        asCreated.add(step);
      }
      if (step.isStore()) {
        fromStores.add(step);
      }
    }
    Target target = kernel.target();
    Schedule best = weighed(flow, Sequencer.order(steps, asCreated, /* eager= */ false), target);
    best = best.orEager(steps, asCreated, 0, target);
    // Going depth first undoes the register blocks of vector code, so it must save more there.
    best = best.orEager(steps, fromStores, target.hasVectors() ? steps.size() / 10 : 0, target);
    return target.hasVectors() ? best.orOverlapped(steps, target) : best.withLateStores(target);
  }

  /** This order, or if it waits much, one with the waits filled, if that is a percent faster. */
  private Schedule orOverlapped(List<Step> steps, Target target) {
    if (steps.stream().anyMatch(Step::isCall)) {
      return this;
    }
    Timing timing = Timing.of(order, spills);
    if (timing.cycles() <= MUCH_WAITING * timing.busyCycles()) {
      return this;
    }
    Schedule other =
        weighed(flow, Sequencer.order(steps, Overlap.goals(order), /* eager= */ false), target);
    return Timing.of(other.order, other.spills).cycles() < 0.99 * timing.cycles() ? other : this;
  }

  /** This order, or an eager one (see {@link Sequencer}) if that spills less by the margin. */
  private Schedule orEager(List<Step> steps, List<Step> goals, long margin, Target target) {
    if (spills.cost() <= margin) {
      return this;
    }
    Schedule other = weighed(flow, Sequencer.order(steps, goals, /* eager= */ true), target);
    return other.spills.cost() + margin < spills.cost() ? other : this;
  }

  /** A C compiler cannot move a load past a store, so scalar code is faster if it stores late. */
  private Schedule withLateStores(Target target) {
    Schedule late = weighed(flow, StoreRuns.gather(order, flow, target.registers()), target);
    return (late.spills.cost() - spills.cost()) * STEPS_PER_EXTRA_SPILL <= order.size()
        ? late
        : this;
  }

  private static Schedule weighed(Dataflow flow, List<Step> steps, Target target) {
    return new Schedule(flow, steps, Spills.of(steps, flow, target.registers()));
  }
}
