package dev.loopless.lang.matlab.value;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Value;
import java.util.Objects;

/**
 * One handle object. Its slot holds its properties, as one element of {@link
 * Container.Sort#OBJECT}.
 */
public record Identity(@Override String className, Slot slot) implements Datum, Value.Callable {
  public Container properties() {
    return (Container) Datum.of(Objects.requireNonNull(slot.content).value());
  }

  /** As with a closure, what it leads to may not outlive the turn of a run-time loop. */
  @Override
  public boolean capturesNames() {
    return true;
  }

  @Override
  public String describe() {
    return "a " + className;
  }
}
