package dev.loopless.lower.emit;

import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.lower.pack.Lanes;
import dev.loopless.matrix.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the source calls the scalars of a kernel, and the vectors that hold them. */
final class ScalarNames {
  private final Map<Scalar, Entry> entries = new HashMap<>();

  /** A scalar variable is a better name than an entry of a matrix that holds it too. */
  ScalarNames(Expansion expansion) {
    expansion
        .matrices()
        .forEach(
            (matrix, scalars) -> {
              for (int at = 0; matrix.name() != null && at < matrix.shape().size(); at++) {
                Scalar scalar = scalars.get(at);
                if (scalar.unsigned().isComputed()) {
                  entries.merge(
                      scalar,
                      new Entry(matrix, at),
                      (old, next) -> isScalar(next) && !isScalar(old) ? next : old);
                }
              }
            });
  }

  private static boolean isScalar(Entry entry) {
    return entry.matrix().shape().isScalar();
  }

  @Nullable String of(Scalar scalar) {
    Entry entry = entries.get(scalar);
    return entry == null
        ? null
        : entry.matrix().name() + entry.matrix().shape().subscript(entry.index());
  }

  /** As in {@code P[1,2]:[4,2]}, if every lane holds an entry of one matrix. */
  @Nullable String of(Lanes lanes) {
    List<Entry> held = new ArrayList<>();
    for (int lane = 0; lane < lanes.width(); lane++) {
      if (lanes.isUsed(lane)) {
        Entry entry = entries.get(lanes.get(lane));
        if (entry == null
            || lanes.isNegated(lane)
            || (!held.isEmpty() && !entry.matrix().equals(held.get(0).matrix()))) {
          return null;
        }
        held.add(entry);
      }
    }
    Entry last = held.get(held.size() - 1);
    return of(lanes.first())
        + (held.size() == 1 ? "" : ":" + last.matrix().shape().subscript(last.index()));
  }
}
