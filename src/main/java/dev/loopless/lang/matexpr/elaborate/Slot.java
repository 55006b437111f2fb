package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.value.Value;
import org.jspecify.annotations.Nullable;

/** Where one binding's value is kept during one run of its scope. */
final class Slot {
  /** A value, and the variables that were read to make it. */
  record Content(Value value, @Nullable Lineage lineage) {}

  /** When it was made, on the {@link Journal}'s clock. */
  final long birth;

  /** Null until it is assigned. */
  @Nullable Content content;

  Slot(long birth) {
    this.birth = birth;
  }
}
