package dev.loopless.uir.simplify;

import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Op.Plain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules for views and loads. A buffer's data is an input, so no rule reads it. */
final class MemoryRules {
  /** A load looks back through this many stores, to keep the pass linear. */
  private static final int MOST_STORES = 32;

  static final List<Rule> RULES =
      List.of(
          rule("whole-view", "a view of all of m → m", Plain.SHRINK)
              .when(t -> t.lanes() == t.a().lanes())
              .then(UirTerm::a),
          rule("merge-views", "shrink (shrink m j) k → shrink m (j + k)", Plain.SHRINK)
              .when(t -> t.b().isConstant() && t.a().is(Plain.SHRINK) && t.a().b().isConstant())
              .then(t -> t.with(t.a().a(), t.b().apply(ScalarOp.ADD, t.a().b()))),
          rule(
                  "forward-store",
                  "a load → the value last stored there, or the 0 of fresh scratch",
                  Plain.LOAD)
              .when(t -> isDirect(t.a()))
              .then(MemoryRules::stored));

  private MemoryRules() {}

  private static @Nullable UirTerm stored(UirTerm load) {
    UirTerm place = load.a();
    UirTerm version = place.is(Plain.SHRINK) ? place.a() : place;
    for (int stores = 0; version.is(Plain.AFTER) && stores < MOST_STORES; stores++) {
      UirTerm store = version.b();
      if (!isDirect(store.a())) {
        return null;
      }
      if (store.a().lanes() == place.lanes() && offset(store.a()).equals(offset(place))) {
        return store.b();
      }
      Interval written = cells(store.a());
      if (written.min() <= cells(place).max() && cells(place).min() <= written.max()) {
        return null;
      }
      version = version.a();
    }
    return version.is(Plain.ALLOC) && load.lanes() == 0 ? load.constant(0) : null;
  }

  /** Whether a place is a version or a view straight into one. */
  private static boolean isDirect(UirTerm place) {
    return !(place.is(Plain.SHRINK) && place.a().is(Plain.SHRINK));
  }

  private static UirTerm offset(UirTerm place) {
    return place.is(Plain.SHRINK) ? place.b() : place.rewriter().constant(DType.I32, 0);
  }

  private static Interval cells(UirTerm place) {
    Interval starts = offset(place).range();
    return new Interval(starts.min(), starts.max() + place.node().type().count() - 1);
  }
}
