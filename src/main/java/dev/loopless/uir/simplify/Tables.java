package dev.loopless.uir.simplify;

import dev.loopless.uir.LaneWise;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tables of one pass, each computed from those of the term's operands. */
final class Tables {
  private static final int MOST_ROWS = 256;

  /** Bounds the time and memory that tables take in one pass. */
  private static final int MOST_CELLS = 1 << 20;

  private final Map<Term, Table> known = new HashMap<>();
  private int cells;

  /** Null if the term has too many cases, or an error in one of them. */
  @Nullable Table of(Term t) {
    Table table = known.get(t);
    if (table == null && cells < MOST_CELLS) {
      table = tabulate(t);
      if (table != null) {
        known.put(t, table);
        cells += table.values().size();
      }
    }
    return table;
  }

  private @Nullable Table tabulate(Term t) {
    List<Table> operands = new ArrayList<>();
    TreeSet<Term> sorted = new TreeSet<>();
    for (Term operand : t.operands()) {
      Table table = ofOperand(operand);
      if (table == null) {
        return null;
      }
      operands.add(table);
      sorted.addAll(table.inputs());
    }
    List<Term> inputs = List.copyOf(sorted);
    long rows = inputs.stream().mapToLong(Table::choices).reduce(1, (x, y) -> x * y);
    if (rows > MOST_ROWS) {
      return null;
    }
    List<long[]> columns = operands.stream().map(table -> table.over(inputs, (int) rows)).toList();
    List<Long> values = new ArrayList<>();
    try {
      for (int row = 0; row < rows; row++) {
        long second = columns.get(Math.min(1, columns.size() - 1))[row];
        values.add(
            LaneWise.compute(
                t.node(), columns.get(0)[row], second, columns.get(columns.size() - 1)[row]));
      }
    } catch (ArithmeticException error) {
      return null;
    }
    return new Table(inputs, values).reduced();
  }

  /** An operand without a table of its own can still be an input. */
  private @Nullable Table ofOperand(Term operand) {
    if (operand.isConstant()) {
      return new Table(List.of(), List.of(operand.value()));
    }
    boolean small =
        operand.range().isNarrow() && operand.range().max() - operand.range().min() < MOST_ROWS;
    Table table = known.get(operand);
    return table == null && small ? Table.ofInput(operand) : table;
  }
}
