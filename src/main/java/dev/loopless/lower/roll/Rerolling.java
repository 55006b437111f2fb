package dev.loopless.lower.roll;

import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Counter;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes a loop of statements that follow each other several times and differ only in offsets. */
final class Rerolling {
  /** The most statements in one turn. */
  private static final int LONGEST = 64;

  private Rerolling() {}

  static List<Action> of(List<Action> body) {
    Map<Action, Integer> numbered = new HashMap<>();
    int[] forms = new int[body.size()];
    for (int index = 0; index < forms.length; index++) {
      Action form = body.get(index).mapCells(cell -> withConstant(cell, Offset.of(0)));
      forms[index] = numbered.computeIfAbsent(form, unused -> numbered.size());
    }
    List<Action> rolled = new ArrayList<>();
    for (int start = 0; start < forms.length; ) {
      int length = 1;
      int turns = 1;
      for (int tried = 1; tried <= LONGEST && start + 2 * tried <= forms.length; tried++) {
        int end = start + tried;
        while (end < forms.length && forms[end] == forms[end - tried]) {
          end++;
        }
        int count = (end - start) / tried;
        if (count > 2 && (count - 1) * tried > (turns - 1) * length) {
          length = tried;
          turns = count;
        }
      }
      rolled.add(
          turns == 1 ? body.get(start) : loop(body.subList(start, start + length * turns), length));
      start += length * turns;
    }
    return rolled;
  }

  private static Action loop(List<Action> all, int length) {
    int turns = all.size() / length;
    List<Integer> constants = new ArrayList<>();
    all.forEach(action -> action.forEachCell(cell -> constants.add(cell.offset().constant())));
    int cells = constants.size() / turns;
    Iterator<Integer> next = IntStream.range(0, cells).iterator();
    List<Action> turn =
        Action.mapCells(
            all.subList(0, length),
            cell -> {
              int which = next.next();
              int[] values =
                  IntStream.range(0, turns)
                      .map(each -> constants.get(each * cells + which))
                      .toArray();
              return withConstant(cell, Nests.sequence(values, Counter.TURN));
            });
    return new Action.Loop(Counter.TURN, Offset.of(0), Offset.of(turns), turn);
  }

  private static Cell withConstant(Cell cell, Offset replacement) {
    return cell.area().at(replacement.plus(new Offset(0, cell.offset().multiples())));
  }
}
