package dev.loopless.testing.models;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;

/**
 * The choices that make one model. Each has a name, so that changing one leaves the others as they
 * were, and each is simplest at 0. That is all that shrinking needs.
 */
final class Genes {
  private final long seed;
  private final Map<String, Integer> fixed;
  private final Map<String, Integer> used = new LinkedHashMap<>();

  Genes(long seed) {
    this(seed, Map.of());
  }

  private Genes(long seed, Map<String, Integer> fixed) {
    this.seed = seed;
    this.fixed = fixed;
  }

  long seed() {
    return seed;
  }

  /** The choices that have been asked for so far. */
  Map<String, Integer> used() {
    return used;
  }

  Genes with(String name, int value) {
    Map<String, Integer> changed = new HashMap<>(fixed);
    changed.put(name, value);
    return new Genes(seed, changed);
  }

  int below(String name, int bound) {
    return gene(name, bound, () -> random(name).nextInt(bound));
  }

  /** From 1 to {@code most}. Small sizes come up more often, because they cost so much less. */
  int size(String name, int most) {
    return 1 + gene(name, most, () -> (int) Math.pow(most + 1, skewed(name)) - 1);
  }

  boolean oneIn(String name, int odds) {
    return gene(name, 2, () -> random(name).nextInt(odds) == 0 ? 1 : 0) == 1;
  }

  <T> T among(String name, List<T> options) {
    return options.get(below(name, options.size()));
  }

  String among(String name, String... options) {
    return among(name, List.of(options));
  }

  /** Between 0 and 1, and likeliest in the middle. */
  private double skewed(String name) {
    SplittableRandom random = random(name);
    return random.nextInt(4) == 0
        ? random.nextDouble()
        : (random.nextDouble() + random.nextDouble()) / 2;
  }

  private int gene(String name, int bound, IntSupplier drawn) {
    int value = Math.min(bound - 1, fixed.getOrDefault(name, drawn.getAsInt()));
    used.put(name, value);
    return value;
  }

  private SplittableRandom random(String name) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + name.hashCode());
  }
}
