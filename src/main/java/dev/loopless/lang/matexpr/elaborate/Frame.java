package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a scope. Each call and each turn of a loop has its own, which closures keep alive. */
final class Frame {
  final @Nullable Frame parent;
  final List<Slot> slots = new ArrayList<>();
  private final LexicalScope scope;
  private final long birth;

  /** The outermost frame keeps the globals of the other files beside its own. */
  private final Map<LexicalScope, Frame> otherFiles;

  Frame(LexicalScope scope, @Nullable Frame parent, long birth) {
    this.scope = scope;
    this.parent = parent;
    this.birth = birth;
    otherFiles = parent == null ? new HashMap<>() : parent.otherFiles;
    for (int i = 0; i < scope.size(); i++) {
      slots.add(new Slot(birth));
    }
  }

  Slot slot(Binding binding) {
    Frame frame = this;
    while (!frame.scope.equals(binding.scope())) {
      frame = frame.parent != null ? frame.parent : frame.otherFile(binding.scope());
    }
    return frame.slots.get(binding.index());
  }

  /** Whether a local scope is its own, or lies around it. */
  boolean isInside(LexicalScope local) {
    return parent != null && (scope.equals(local) || parent.isInside(local));
  }

  private Frame otherFile(LexicalScope globals) {
    return otherFiles.computeIfAbsent(globals, unused -> new Frame(globals, null, birth));
  }
}
