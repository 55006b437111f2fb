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

  /** What to call it in generated code and in messages. */
  public String name = "state";

  /** Whether something differentiates by it, so that each value that it gets is a variable. */
  public boolean isVariable;

  public Slot(long birth) {
    this.birth = birth;
  }
}
