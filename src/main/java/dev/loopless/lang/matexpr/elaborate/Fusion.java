package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.syntax.Node;
import dev.loopless.lang.matexpr.value.Items;
import dev.loopless.lang.matexpr.value.Sharing;
import dev.loopless.lang.matexpr.value.Value;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One dotted assignment under way. Julia fuses {@code w .= f.(x)} into a loop that stores as it
 * goes, so an {@code f} that reads {@code w} would see it half changed. That is refused.
 */
final class Fusion {
  /** The dotted assignment whose right side holds this one. */
  final @Nullable Fusion outer;

  private final Set<Node> fused = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Sharing.Storage, Span> reads = new LinkedHashMap<>();
  private boolean inLoop;

  Fusion(Node value, @Nullable Fusion outer) {
    this.outer = outer;
    Deque<Node> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (node instanceof Node.Call call && call.broadcasts()) {
        fused.add(call);
        pending.addAll(call.arguments());
      } else if (node instanceof Node.Chain chain && chain.broadcasts()) {
        pending.addAll(chain.operands());
      }
    }
  }

  /** Runs a dotted call. If it is part of the loop, the arrays that it reads whole are noted. */
  Value watch(Node.Call call, List<Value> arguments, Supplier<Value> broadcast) {
    if (inLoop || !fused.contains(call)) {
      return broadcast.get();
    }
    inLoop = true;
    try {
      for (Value argument : arguments) {
        if (argument instanceof Items items) {
          items.values().forEach(item -> noteRead(item, call.span()));
        }
      }
      return broadcast.get();
    } finally {
      inLoop = false;
    }
  }

  void noteRead(Value value, Span use) {
    for (Fusion fusion = this; fusion != null; fusion = fusion.outer) {
      if (fusion.inLoop) {
        for (Sharing.Claim claim : Sharing.of(value).claims()) {
          fusion.reads.putIfAbsent(claim.storage(), use);
        }
      }
    }
  }

  /**
   * Refuses the assignment, which began to store at a time, if its loop read what it stored into.
   */
  void check(long storing) {
    reads.forEach(
        (storage, use) -> {
          Sharing.Write write = storage.write;
          if (write != null && write.serial() > storing) {
            throw new DiagnosticException(
                Diagnostic.error(
                        write.span(),
                        "a dotted call cannot read the array that it is assigned into")
                    .withNote(use, "in Julia this would see the array half changed")
                    .withHelp(
                        "give the result a name first, as in y = f.(x), and then assign that"));
          }
        });
  }
}
