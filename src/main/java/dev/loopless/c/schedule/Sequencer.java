package dev.loopless.c.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Turns a list of goals into a valid order of all steps, in linear time. Each goal is placed after
 * whatever it still needs, depth first, so a load comes just before its first user. A store is
 * placed as soon as it may be.
 */
final class Sequencer {
  /** A step is weighed once for each input, so one with more inputs than this is never eager. */
  private static final int MOST_INPUTS_WEIGHED = 4;

  private final boolean eager;
  private final List<Step> order = new ArrayList<>();
  private final boolean[] placed;
  private final int[] visited;
  private final int[] waiting;
  private final int[] usesLeft;
  private final Deque<Step> path = new ArrayDeque<>();
  private final Deque<Step> due = new ArrayDeque<>();

  private Sequencer(List<Step> steps, boolean eager) {
    this.eager = eager;
    placed = new boolean[steps.size()];
    visited = new int[steps.size()];
    waiting = new int[steps.size()];
    usesLeft = new int[steps.size()];
    for (Step step : steps) {
      usesLeft[step.index] = step.users.size();
      waiting[step.index] = step.earlier.size();
      for (Step input : step.inputs) {
        waiting[step.index] += input.isLeaf() && !step.isStore() ? 0 : 1;
      }
    }
  }

  /**
   * Orders the steps.
   *
   * @param eager whether a step that frees as many registers as it takes goes ahead of the goals
   */
  static List<Step> order(List<Step> steps, List<Step> goals, boolean eager) {
    Sequencer sequencer = new Sequencer(steps, eager);
    for (Step goal : goals) {
      // Compute only the value. Placing the store now would pull ahead every load that it must
      // follow, and each of those would take a register.
      if (goal.isStore() && !goal.inputs.isEmpty()) {
        for (Step input : goal.inputs) {
          sequencer.reach(input);
        }
      } else {
        sequencer.reach(goal);
      }
    }
    for (Step step : steps) {
      sequencer.reach(step);
    }
    return sequencer.order;
  }

  private void reach(Step goal) {
    path.push(goal);
    while (!path.isEmpty()) {
      Step step = path.element();
      int next = visited[step.index]++;
      if (placed[step.index]) {
        path.pop();
      } else if (next < step.inputs.size()) {
        path.push(step.inputs.get(next));
      } else if (next < step.inputs.size() + step.earlier.size()) {
        path.push(step.earlier.get(next - step.inputs.size()));
      } else {
        place(path.pop());
        placeWhatIsDue();
      }
    }
  }

  private void placeWhatIsDue() {
    while (!due.isEmpty()) {
      Step step = due.remove();
      for (Step leaf : step.inputs) {
        place(leaf);
      }
      place(step);
    }
  }

  private void place(Step step) {
    if (placed[step.index]) {
      return;
    }
    placed[step.index] = true;
    order.add(step);
    for (Step user : step.users) {
      waiting[user.index] -= step.isLeaf() && !user.isStore() ? 0 : 1;
      consider(user);
    }
    for (Step access : step.later) {
      waiting[access.index]--;
      consider(access);
    }
    for (Step input : step.inputs) {
      if (--usesLeft[input.index] == 1) {
        for (Step user : input.users) {
          consider(user);
        }
      }
    }
  }

  private void consider(Step step) {
    if (placed[step.index] || waiting[step.index] > 0) {
      return;
    }
    if (step.isStore()) {
      due.addFirst(step);
    } else if (eager && !step.isCall() && takesNoMoreRegisters(step)) {
      due.addLast(step);
    }
  }

  private boolean takesNoMoreRegisters(Step step) {
    if (step.inputs.size() > MOST_INPUTS_WEIGHED) {
      return false;
    }
    int growth = 1;
    for (Step input : step.inputs) {
      growth += (placed[input.index] ? 0 : 1) - (usesLeft[input.index] == 1 ? 1 : 0);
    }
    return growth <= 0;
  }
}
