package dev.loopless.uir.simplify;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.DIV;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MOD;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.XOR;
import static dev.loopless.uir.simplify.Rule.anyOp;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The searches that try every case of a term which depends on a few bools or small integers. */
final class TableSearches {
  private static final int MOST_INPUTS = 3;

  static final List<Rule> RULES =
      List.of(
          search(
              "one-operation",
              "x → a constant, an input or one op on those, if every case agrees",
              TableSearches::shortest),
          search(
              "same-cases",
              "x → an earlier y, if every case agrees",
              (t, table) -> t.rewriter().earlierWith(new Cases(t.dtype(), table), t)));

  private record Cases(DType dtype, CaseTable table) {}

  /** An input or a constant, with its value in each row. */
  private record Column(UirTerm term, IntToLongFunction at) {}

  private TableSearches() {}

  private static Rule search(
      String name, String equation, BiFunction<UirTerm, CaseTable, @Nullable UirTerm> find) {
    return anyOp(name, equation)
        .when(t -> t.rewriter().tables().of(t) != null)
        .then(t -> find.apply(t, Objects.requireNonNull(t.rewriter().tables().of(t))));
  }

  private static @Nullable UirTerm shortest(UirTerm t, CaseTable table) {
    if (table.inputs().isEmpty()) {
      return t.constant(table.values().get(0));
    }
    if (table.inputs().size() > MOST_INPUTS) {
      return null;
    }
    List<Column> columns = columns(t, table);
    for (Column x : columns.subList(0, table.inputs().size())) {
      if (agrees(table, row -> Scalars.cast(x.term.dtype(), t.dtype(), x.at.applyAsLong(row)))) {
        return x.term.castTo(t.dtype());
      }
      for (Column y : columns) {
        UirTerm found = binary(t, table, x, y);
        found = found == null ? binary(t, table, y, x) : found;
        found = found == null && x.term.isBool() ? choice(t, table, x, y, columns) : found;
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable UirTerm binary(UirTerm t, CaseTable table, Column x, Column y) {
    DType dtype = x.term.dtype();
    for (ScalarOp op : List.of(ADD, MUL, XOR, MAX, CMPLT, DIV, MOD)) {
      boolean typed = dtype == y.term.dtype() && op.accepts(dtype) && op.result(dtype) == t.dtype();
      boolean safe = (op != DIV && op != MOD) || !y.term.range().contains(0);
      if (typed
          && safe
          && agrees(
              table,
              row -> Scalars.apply(op, dtype, x.at.applyAsLong(row), y.at.applyAsLong(row), 0))) {
        return x.term.apply(op, y.term);
      }
    }
    return null;
  }

  private static @Nullable UirTerm choice(
      UirTerm t, CaseTable table, Column condition, Column ifTrue, List<Column> columns) {
    for (Column ifFalse : columns) {
      if (ifTrue.term.dtype() == t.dtype()
          && ifFalse.term.dtype() == t.dtype()
          && agrees(
              table,
              row -> (condition.at.applyAsLong(row) != 0 ? ifTrue : ifFalse).at.applyAsLong(row))) {
        return condition.term.choose(ifTrue.term, ifFalse.term);
      }
    }
    return null;
  }

  private static boolean agrees(CaseTable table, IntToLongFunction candidate) {
    for (int row = 0; row < table.values().size(); row++) {
      if (table.values().get(row) != candidate.applyAsLong(row)) {
        return false;
      }
    }
    return true;
  }

  /** The inputs, then the constants that the table's values suggest. */
  private static List<Column> columns(UirTerm t, CaseTable table) {
    List<Long> values = table.values();
    List<Column> columns = new ArrayList<>();
    for (UirTerm input : table.inputs()) {
      long[] column = CaseTable.ofInput(input).over(table.inputs(), values.size());
      columns.add(new Column(input, row -> column[row]));
    }
    long first = values.get(0);
    int change =
        IntStream.range(0, values.size())
            .filter(row -> values.get(row) != first)
            .findFirst()
            .orElseThrow();
    List<UirTerm> constants =
        new ArrayList<>(
            List.of(
                t.constant(first),
                t.constant(values.get(change)),
                t.constant(values.get(values.size() - 1))));
    UirTerm input = table.inputs().get(0);
    long least = input.range().min();
    long[] guesses = {
      first - least,
      first ^ least,
      values.get(1) - first,
      Collections.max(values) + 1,
      least + change,
      least + change - 1
    };
    for (int at = 0; input.dtype() == DType.I32 && at < guesses.length; at++) {
      constants.add(input.constant(Scalars.cast(DType.I64, DType.I32, guesses[at])));
    }
    constants.stream()
        .distinct()
        .forEach(constant -> columns.add(new Column(constant, row -> constant.value())));
    return columns;
  }
}
