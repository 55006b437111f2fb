package dev.loopless.front.flow;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.front.value.Zip;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assigns into arrays and mutable structs, and brings their other holders up to date. See {@link
 * Aliasing}.
 */
public final class Memory {
  private final ControlFlow flow;
  private final Algebra algebra;
  private final Journal journal;

  Memory(ControlFlow flow) {
    this.flow = flow;
    algebra = flow.algebra;
    journal = flow.journal;
  }

  /** Replaces what an up-to-date array, which is no view, holds. Returns the slot that keeps it. */
  public Slot store(Value array, Slot.Content changed, Span place) {
    Aliasing aliasing = array.aliasing();
    if (aliasing.claims().size() > 1) {
      algebra.steps().take(aliasing.claims().size() / 16);
      Slot.Content lost = new Slot.Content(lost(place), null);
      for (Aliasing.Claim other : aliasing.claims().subList(1, aliasing.claims().size())) {
        ArraySlot slot = ArraySlot.of(other.storage(), new Slot.Content(lost.value(), null));
        Slot.Content held = slot.get();
        if (held == null || !(held.value() instanceof Value.Conflict)) {
          flow.assign(slot, lost);
        }
      }
    }
    ArraySlot slot = ArraySlot.of(aliasing.storage(), new Slot.Content(array, null));
    Aliasing kept =
        aliasing.claims().size() > 1
            ? aliasing.renewed()
            : Objects.requireNonNull(slot.content).value().aliasing();
    flow.assign(slot, new Slot.Content(changed.value().shared(kept), changed.lineage()));
    return slot;
  }

  private static Value.Conflict lost(@Nullable Span place) {
    return new Value.Conflict(
        List.of(
            Diagnostic.error(
                    place,
                    "an array is used after an assignment into one that may or may not be the same")
                .withHelp(
                    "a run-time choice, or a field's conversion, hides whether they are; copy one first, as in B = copy(A)")));
  }

  /**
   * A value with the entries that its array has at present, or a conflict. Its items may be stale.
   */
  public Value refreshed(Value value) {
    Aliasing aliasing = value.aliasing();
    if (!aliasing.isStale()) {
      return value;
    }
    View view = aliasing.view();
    if (view != null) {
      Value base = refreshed(view.base());
      return base instanceof Matrix matrix
          ? new View(matrix, view.lens()).shown(algebra, aliasing.wrapper())
          : base;
    }
    Value held = value;
    if (aliasing.storage().latest instanceof ArraySlot slot && slot.content != null) {
      held = slot.content.value();
      flow.lineage = Lineage.join(flow.lineage, slot.content.lineage());
    }
    if (held instanceof Value.Conflict) {
      return held;
    }
    boolean isInDoubt = held.aliasing().claims().stream().skip(1).anyMatch(Aliasing.Claim::isStale);
    return isInDoubt ? lost(algebra.steps().place()) : held.shared(aliasing.renewed());
  }

  /** The same for a value and everything that it holds. */
  public Value current(Value value) {
    algebra.steps().take(1);
    Value fresh = refreshed(value);
    return fresh.holdsValues() ? fresh.mapParts(this::current) : fresh;
  }

  /** The same, but a conflict anywhere in it is refused. */
  public Value usable(Value value) {
    Value fresh = refreshed(value).usable();
    if (!fresh.holdsValues() || (fresh instanceof Items items && items.values() instanceof Zip)) {
      return fresh;
    }
    return fresh.mapParts(
        item -> {
          algebra.steps().take(1);
          return usable(item);
        });
  }

  /** One of a collection's items, which were taken before a loop began, as it is at present. */
  public Value item(Value collection, List<Value> items, int at) {
    Value live = live(collection, at);
    return live == null ? items.get(at) : live;
  }

  private @Nullable Value live(Value collection, int at) {
    if (collection instanceof Items rows && rows.values() instanceof Zip zip) {
      List<Value> taken = ((Items) zip.get(at)).values();
      return Items.tuple(
          IntStream.range(0, taken.size())
              .mapToObj(
                  i -> Objects.requireNonNullElse(live(zip.collections().get(i), at), taken.get(i)))
              .toList());
    } else if (!collection.aliasing().isStale()) {
      return null;
    }
    Value fresh = refreshed(collection).usable();
    return fresh instanceof Matrix matrix ? matrix.entry(at) : fresh.items(algebra).get(at);
  }

  /** Refuses to go on through the items of an array that has changed since they were taken. */
  public void requireUnchanged(Value collection, Span use) {
    if (collection.aliasing().isStale()) {
      throw new DiagnosticException(
          Diagnostic.error(use, "this array is assigned into while its items are gone through")
              .withHelp("go through its indices, or through copy(A)"));
    }
  }

  /**
   * Gives each slot that either of two paths has changed the value that a condition chooses. A slot
   * that a path does not list has its present content there.
   */
  void merge(
      Matrix condition, Map<Slot, Slot.@Nullable Content> a, Map<Slot, Slot.@Nullable Content> b) {
    // A choice between arrays notes their versions, so those are settled before any name is.
    List<Slot> slots =
        Stream.concat(a.keySet().stream(), b.keySet().stream())
            .distinct()
            .sorted(Comparator.comparing(slot -> !(slot instanceof ArraySlot)))
            .toList();
    List<Slot.Content> afterA = after(a, slots);
    List<Slot.Content> afterB = after(b, slots);
    for (int at = 0; at < slots.size(); at++) {
      Slot.Content x = afterA.get(at);
      Slot.Content y = afterB.get(at);
      Value value =
          x.value() instanceof Matrix same && same.equals(y.value())
              ? same
              : Merging.choose(algebra, condition, x.value(), y.value());
      journal.set(
          slots.get(at),
          new Slot.Content(
              value, Lineage.join(Lineage.join(x.lineage(), y.lineage()), flow.lineage)));
    }
  }

  /** Lets each array in a value learn what it holds, before a placeholder stands in for it. */
  void remember(Value value) {
    Aliasing aliasing = value.aliasing();
    if (!aliasing.claims().isEmpty() && aliasing.view() == null) {
      ArraySlot.of(aliasing.storage(), new Slot.Content(value, null));
    }
    if (value.holdsValues()) {
      value.mapParts(
          part -> {
            remember(part);
            return part;
          });
    }
  }

  /**
   * A value that comes out of a loop's turn or a function. An array that was made since some time
   * becomes one that may be a copy, because its storage remembers the entries that it had inside.
   */
  Value detached(Value value, long since) {
    Value whole = value.holdsValues() ? value.mapParts(part -> detached(part, since)) : value;
    Aliasing aliasing = whole.aliasing();
    if (aliasing.claims().isEmpty()) {
      return whole;
    }
    return whole.shared(
        aliasing.storage().birth > since ? aliasing.perhapsCopied() : aliasing.or(aliasing));
  }

  /** What some slots hold at the end of a path. */
  List<Slot.Content> after(Map<Slot, Slot.@Nullable Content> path, List<Slot> slots) {
    journal.begin();
    try {
      path.forEach(journal::set);
      return slots.stream().map(this::content).toList();
    } finally {
      journal.rollBack();
    }
  }

  private Slot.Content content(Slot slot) {
    Slot.Content content = slot.content;
    if (content == null) {
      Diagnostic reason =
          Diagnostic.error(null, "is not assigned on every path")
              .withNote(algebra.steps().place(), "one side of this choice leaves it unassigned");
      return new Slot.Content(new Value.Conflict(List.of(reason)), null);
    }
    Lineage outer = flow.lineage;
    flow.lineage = content.lineage();
    Slot.Content current = new Slot.Content(current(content.value()), flow.lineage);
    flow.lineage = outer;
    return current;
  }
}
