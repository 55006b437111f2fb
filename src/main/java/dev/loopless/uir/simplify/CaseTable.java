package dev.loopless.uir.simplify;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The value of a term for every combination of a few inputs, each a bool or a small integer.
 *
 * @param inputs sorted; the first changes fastest from row to row
 */
record CaseTable(List<UirTerm> inputs, List<Long> values) {
  static CaseTable ofInput(UirTerm input) {
    return new CaseTable(
        List.of(input),
        LongStream.rangeClosed(input.range().min(), input.range().max()).boxed().toList());
  }

  static int choices(UirTerm input) {
    return (int) (input.range().max() - input.range().min() + 1);
  }

  /** The values in each row of a table whose inputs include these. */
  long[] over(List<UirTerm> all, int rows) {
    long[] column = new long[rows];
    for (int row = 0; row < rows; row++) {
      int own = 0;
      int stride = 1;
      int digits = row;
      for (UirTerm input : all) {
        if (inputs.contains(input)) {
          own += digits % choices(input) * stride;
          stride *= choices(input);
        }
        digits /= choices(input);
      }
      column[row] = values.get(own);
    }
    return column;
  }

  /** Without the inputs that make no difference, so that equal functions have equal tables. */
  CaseTable reduced() {
    int stride = 1;
    for (UirTerm input : inputs) {
      int step = stride;
      int choices = choices(input);
      if (IntStream.range(0, values.size())
          .allMatch(row -> values.get(row).equals(values.get(row - row / step % choices * step)))) {
        List<UirTerm> others = new ArrayList<>(inputs);
        others.remove(input);
        List<Long> kept =
            IntStream.range(0, values.size())
                .filter(row -> row / step % choices == 0)
                .mapToObj(values::get)
                .toList();
        return new CaseTable(others, kept).reduced();
      }
      stride *= choices;
    }
    return this;
  }
}
