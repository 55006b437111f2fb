package dev.loopless.matexpr.elaborate;

import dev.loopless.matexpr.resolve.Binding;
import dev.loopless.matexpr.resolve.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a scope. Each call and each turn of a loop has its own, which closures keep alive. */
final class Frame {
  final @Nullable Frame parent;
  final List<Slot> slots = new ArrayList<>();
  private final Scope scope;

  Frame(Scope scope, @Nullable Frame parent, long birth) {
    this.scope = scope;
    this.parent = parent;
    for (int i = 0; i < scope.size(); i++) {
      slots.add(new Slot(birth));
    }
  }

  Slot slot(Binding binding) {
    Frame frame = this;
    while (!frame.scope.equals(binding.scope())) {
      frame = Objects.requireNonNull(frame.parent);
    }
    return frame.slots.get(binding.index());
  }
}
