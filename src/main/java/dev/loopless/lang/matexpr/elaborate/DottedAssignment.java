package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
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
final class DottedAssignment {
  /** The dotted assignment whose right side holds this one. */
  final @Nullable DottedAssignment outer;

  private final Set<Tree> fused = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Aliasing.Storage, Span> reads = new LinkedHashMap<>();
  private boolean inLoop;

  DottedAssignment(Tree value, @Nullable DottedAssignment outer) {
    this.outer = outer;
    Deque<Tree> pending = new ArrayDeque<>(List.of(value));
    while (!pending.isEmpty()) {
      Tree node = pending.pop();
      if (node instanceof Tree.Call call && call.broadcasts()) {
        fused.add(call);
        pending.addAll(call.arguments());
      } else if (node instanceof Tree.Chain chain && chain.broadcasts()) {
        pending.addAll(chain.operands());
      }
    }
  }

  /** Runs a dotted call. If it is part of the loop, the arrays that it reads whole are noted. */
  Value watch(Tree.Call call, List<Value> arguments, Supplier<Value> broadcast) {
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
    for (DottedAssignment fusion = this; fusion != null; fusion = fusion.outer) {
      if (fusion.inLoop) {
        for (Aliasing.Claim claim : value.aliasing().claims()) {
          fusion.reads.putIfAbsent(claim.storage(), use);
        }
      }
    }
  }

  /** Refuses the assignment, once it has stored, if its loop read what it stored into. */
  void check(Span assignment, List<Aliasing.Claim> stored) {
    reads.forEach(
        (storage, use) -> {
          if (stored.stream().anyMatch(own -> own.storage().equals(storage))) {
            throw new DiagnosticException(
                Diagnostic.error(
                        assignment, "a dotted call cannot read the array that it is assigned into")
                    .withNote(use, "in Julia this would see the array half changed")
                    .withHelp(
                        "give the result a name first, as in y = f.(x), and then assign that"));
          }
        });
  }
}
