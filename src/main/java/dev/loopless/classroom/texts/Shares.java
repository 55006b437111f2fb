package dev.loopless.classroom.texts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the work bounded where a large grammar gives too many texts of one kind. */
final class Shares {
  private Shares() {}

  /** All the items, or a random choice among the first {@code 10 * most} of them. */
  static <T> List<T> of(Stream<T> all, int most, Random random) {
    List<T> items = all.limit(10L * most).collect(Collectors.toCollection(ArrayList::new));
    if (items.size() <= most) {
      return items;
    }
    Collections.shuffle(items, random);
    return items.subList(0, most);
  }
}
