package dev.loopless.front.flow;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.StepBudget;
import dev.loopless.front.value.Value;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value that an assignment through another name should have changed. See {@link
 * Aliasing}.
 */
public final class Staleness {
  private Staleness() {}

  /** Checks an array itself, without its items. */
  public static void check(Value value, Span use) {
    Aliasing.Write missed = value.aliasing().missed(Map.of());
    if (missed != null) {
      throw new DiagnosticException(error(missed).withNote(use, "the other holder is used here"));
    }
  }

  public static void checkAll(Value value, Span use, StepBudget steps) {
    check(value.usable(), use);
    if (value.holdsValues()) {
      value.mapParts(
          item -> {
            steps.take(1);
            checkAll(item, use, steps);
            return item;
          });
    }
  }

  /** A value in which each part that has missed a write, present or given, is a conflict. */
  public static Value mark(
      Value value, Map<Aliasing.Storage, Aliasing.@Nullable Write> writes, StepBudget steps) {
    steps.take(1);
    Aliasing.Write missed = value.aliasing().missed(writes);
    if (missed != null) {
      return new Value.Conflict(List.of(error(missed)));
    }
    return value.holdsValues() ? value.mapParts(item -> mark(item, writes, steps)) : value;
  }

  private static Diagnostic error(Aliasing.Write write) {
    return Diagnostic.error(
            write.span(), "cannot assign into an array that another name also holds")
        .withHelp(write.help());
  }
}
