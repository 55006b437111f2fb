package dev.loopless.front.flow;

import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Code that can be left early: a loop by {@code break}, or one turn by {@code continue}. An exit
 * keeps the state at that moment, and the code after it runs as if it had not been taken. At the
 * end, the conditions of the exits choose between those states.
 */
public final class Region {
  private record Exit(Matrix condition, Journal.Snapshot snapshot) {}

  private final ControlFlow flow;
  private final Algebra algebra;
  private final List<Exit> exits = new ArrayList<>();
  private int journalDepth;

  /** That no exit has been taken, once there is one. */
  @Nullable Matrix stays;

  public Region(ControlFlow flow) {
    this.flow = flow;
    algebra = flow.algebra;
  }

  /** Records an exit from here. The caller throws what is returned. */
  public PathEnd leave() {
    Matrix condition = flow.pathWithin(this);
    exits.add(new Exit(condition, flow.journal.snapshot(journalDepth)));
    stays = flow.both(algebra.map(NOT, condition), stays == null ? Matrix.bool(true) : stays);
    return new PathEnd();
  }

  public void run(Runnable body) {
    Span place = algebra.steps().place();
    Journal journal = flow.journal;
    journalDepth = journal.depth();
    journal.begin();
    flow.regions().push(this);
    boolean reachesEnd = false;
    RuntimeException passing = null;
    Journal.Changes state;
    try {
      body.run();
      reachesEnd = true;
    } catch (PathEnd | Activation.Returned end) {
      if (exits.isEmpty()) {
        passing = end;
      } else if (end instanceof Activation.Returned returned) {
        flow.returnIf(flow.pathWithin(null), returned.value, place);
      }
    } finally {
      flow.regions().pop();
      exits.forEach(exit -> journal.release(exit.snapshot));
      state = journal.rollBack();
    }
    if (passing != null) {
      journal.replay(state);
      throw passing;
    }
    algebra.at(place);
    state = reachesEnd ? state : exits.remove(exits.size() - 1).snapshot.state();
    for (int at = exits.size() - 1; at >= 0; at--) {
      journal.begin();
      try {
        flow.memory.merge(
            exits.get(at).condition, exits.get(at).snapshot.state().slots(), state.slots());
      } finally {
        state = journal.rollBack();
      }
    }
    journal.replay(state);
  }
}
