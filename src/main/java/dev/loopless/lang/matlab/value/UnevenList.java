package dev.loopless.lang.matlab.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Stands in a comma-separated list for values whose count run time decides, as in {@code
 * s(mask).x}. No variable or argument ever holds one.
 *
 * @param rows the values in a row of cells, for each count
 */
public record UnevenList(Alternatives rows) implements Datum {
  /** A list as one value, so that a choice can be made between lists of different lengths. */
  static Datum packed(List<Datum> values) {
    return values.size() == 1 && values.get(0) instanceof UnevenList list
        ? list.rows
        : Container.cells(values);
  }

  static List<Datum> unpacked(Datum packed) {
    return packed instanceof Alternatives rows
        ? List.of(new UnevenList(rows))
        : ((Container) packed).items();
  }

  /** Does some work for each plain list that a list can be. */
  public static List<Datum> spread(
      MatlabContext in, List<Datum> values, UnaryOperator<List<Datum>> work) {
    for (int at = 0; at < values.size(); at++) {
      if (values.get(at) instanceof UnevenList list) {
        int position = at;
        return in.splitAll(
            List.of(list.rows),
            row -> {
              List<Datum> longer = new ArrayList<>(values);
              longer.remove(position);
              longer.addAll(position, unpacked(row.get(0)));
              return spread(in, longer, work);
            });
      }
    }
    return work.apply(values);
  }

  @Override
  public String className() {
    return "list";
  }
}
