package dev.loopless.testing.models;

import java.util.List;
import java.util.function.Predicate;

/** Makes a failing model simpler, one choice at a time, for as long as it still fails. */
final class Shrinker {
  private Shrinker() {}

  static Model shrink(Model failing, Predicate<Model> fails) {
    Model simplest = failing;
    for (boolean shrank = true; shrank; ) {
      shrank = false;
      for (String name : List.copyOf(simplest.genes().used().keySet())) {
        for (int value = 0; value < simplest.genes().used().getOrDefault(name, 0); value++) {
          Model simpler = Model.of(simplest.genes().with(name, value));
          if (fails.test(simpler)) {
            simplest = simpler;
            shrank = true;
          }
        }
      }
    }
    return simplest;
  }
}
