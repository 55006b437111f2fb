package dev.loopless.front.flow;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Value;
import org.jspecify.annotations.Nullable;

/** Where one binding's value is kept during one run of its scope. */
public sealed class Slot permits ArraySlot {
  /** A value, and the variables that were read to make it. */
  public record Content(Value value, @Nullable Lineage lineage) implements Aliasing.Version {}

  /**
   * When it was made, on the {@link Journal}'s clock. A slot that is older than a branch or a call
   * belongs to the code around it.
   */
  public final long birth;

  /** Null until it is assigned. */
  public @Nullable Content content;

  public Slot(long birth) {
    this.birth = birth;
  }
}
