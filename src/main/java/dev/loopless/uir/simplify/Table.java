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
record Table(List<Term> inputs, List<Long> values) {
  static Table ofInput(Term input) {
    return new Table(
        List.of(input),
        LongStream.rangeClosed(input.range().min(), input.range().max()).boxed().toList());
  }

  static int choices(Term input) {
    return (int) (input.range().max() - input.range().min() + 1);
  }

  /** The values in each row of a table whose inputs include these. */
  long[] over(List<Term> all, int rows) {
    long[] column = new long[rows];
    for (int row = 0; row < rows; row++) {
      int own = 0;
      int stride = 1;
      int digits = row;
      for (Term input : all) {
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
  Table reduced() {
    int stride = 1;
    for (Term input : inputs) {
      int step = stride;
      int choices = choices(input);
      if (IntStream.range(0, values.size())
          .allMatch(row -> values.get(row).equals(values.get(row - row / step % choices * step)))) {
        List<Term> others = new ArrayList<>(inputs);
        others.remove(input);
        List<Long> kept =
            IntStream.range(0, values.size())
                .filter(row -> row / step % choices == 0)
                .mapToObj(values::get)
                .toList();
        return new Table(others, kept).reduced();
      }
      stride *= choices;
    }
    return this;
  }
}
