package dev.loopless.uir.simplify;

import dev.loopless.uir.LaneWise;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tables of one pass, each computed from those of the term's operands. */
final class CaseTables {
  private static final int MOST_ROWS = 256;

  /** Bounds the time and memory that tables take in one pass. */
  private static final int MOST_CELLS = 1 << 20;

  private final Map<UirTerm, CaseTable> known = new HashMap<>();
  private int cells;

  /** Null if the term has too many cases, or an error in one of them. */
  @Nullable CaseTable of(UirTerm t) {
    CaseTable table = known.get(t);
    if (table == null && cells < MOST_CELLS) {
      table = tabulate(t);
      if (table != null) {
        known.put(t, table);
        cells += table.values().size();
      }
    }
    return table;
  }

  private @Nullable CaseTable tabulate(UirTerm t) {
    List<CaseTable> operands = new ArrayList<>();
    TreeSet<UirTerm> sorted = new TreeSet<>();
    for (UirTerm operand : t.operands()) {
      CaseTable table = ofOperand(operand);
      if (table == null) {
        return null;
      }
      operands.add(table);
      sorted.addAll(table.inputs());
    }
    List<UirTerm> inputs = List.copyOf(sorted);
    long rows = inputs.stream().mapToLong(CaseTable::choices).reduce(1, (x, y) -> x * y);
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
    return new CaseTable(inputs, values).reduced();
  }

  /** An operand without a table of its own can still be an input. */
  private @Nullable CaseTable ofOperand(UirTerm operand) {
    if (operand.isConstant()) {
      return new CaseTable(List.of(), List.of(operand.value()));
    }
    boolean small =
        operand.range().isNarrow() && operand.range().max() - operand.range().min() < MOST_ROWS;
    CaseTable table = known.get(operand);
    return table == null && small ? CaseTable.ofInput(operand) : table;
  }
}
