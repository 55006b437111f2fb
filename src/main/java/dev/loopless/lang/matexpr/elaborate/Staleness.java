package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.value.Items;
import dev.loopless.lang.matexpr.value.Sharing;
import dev.loopless.lang.matexpr.value.Steps;
import dev.loopless.lang.matexpr.value.Value;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Refuses a value that an assignment through another name would have changed in Julia. */
final class Staleness {
  private Staleness() {}

  /** Checks an array itself, without its items. */
  static void check(Value value, Span use) {
    Sharing.Write missed = Sharing.of(value).missed(Map.of());
    if (missed != null) {
      throw new DiagnosticException(error(missed).withNote(use, "the other holder is used here"));
    }
  }

  static void checkAll(Value value, Span use, Steps steps) {
    if (value instanceof Value.Conflict conflict) {
      throw conflict.refusal();
    }
    check(value, use);
    if (value instanceof Items items) {
      steps.take(items.values().size());
      items.values().forEach(item -> checkAll(item, use, steps));
    }
  }

  /** A value with its stale parts marked, as they are after some writes. */
  static Value mark(
      Value value, Map<Sharing.Storage, Sharing.@Nullable Write> writes, Steps steps) {
    steps.take(1);
    Sharing.Write missed = Sharing.of(value).missed(writes);
    if (missed != null) {
      return new Value.Conflict(List.of(error(missed)));
    }
    return value instanceof Items items
        ? items.with(
            items.values().stream().map(item -> mark(item, writes, steps)).toList(),
            items.sharing())
        : value;
  }

  private static Diagnostic error(Sharing.Write write) {
    return Diagnostic.error(
            write.span(), "cannot assign into an array that another name also holds")
        .withHelp("in Julia both would change; copy it first, as in B = copy(A)");
  }
}
