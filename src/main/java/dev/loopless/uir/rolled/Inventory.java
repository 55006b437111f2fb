package dev.loopless.uir.rolled;

import dev.loopless.uir.UirFunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Goes once through a procedure's text, for its callees and a guess at its bytes of code. */
final class Inventory implements Action.Visitor {
  final Set<UirFunction> callees = new LinkedHashSet<>();
  long bytes;

  /** Whether it has a run-time loop. */
  boolean repeats;

  Inventory(Procedure procedure) {
    all(procedure.body());
    for (Action action : procedure.body()) {
      action.forEachCell(cell -> bytes += 4 + 3L * cell.offset().multiples().size());
    }
    for (Area area : procedure.areas()) {
      bytes += area.kind() == Area.Kind.TABLE ? area.bytes() : 0;
    }
  }

  private void all(List<Action> actions) {
    actions.forEach(action -> action.accept(this));
  }

  @Override
  public void assign(Action.Assign assign) {}

  @Override
  public void loop(Action.Loop loop) {
    bytes += CodeSize.LOOP_BYTES;
    all(loop.body());
  }

  @Override
  public void dot(Action.Dot dot) {
    bytes += CodeSize.LOOP_BYTES;
  }

  @Override
  public void safeguard(Action.Safeguard safeguard) {
    bytes += CodeSize.LOOP_BYTES;
    all(safeguard.body());
  }

  @Override
  public void call(Action.Call call) {
    callees.add(call.callee());
  }

  @Override
  public void exit(Action.Exit exit) {}

  @Override
  public void repeat(Action.Repeat repeat) {
    repeats = true;
    bytes += CodeSize.LOOP_BYTES;
    call(repeat.turn());
  }
}
