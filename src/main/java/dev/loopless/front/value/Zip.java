package dev.loopless.front.value;

import java.util.AbstractList;
import java.util.List;

/**
 * Tuples of the items at each place of some collections. It keeps the collections, so that a loop
 * sees what its body assigns into them.
 */
public final class Zip extends AbstractList<Value> {
  private final List<Value> collections;
  private final List<List<Value>> columns;

  public Zip(Algebra algebra, List<Value> collections) {
    this.collections = collections;
    columns = collections.stream().map(xs -> xs.items(algebra)).toList();
    algebra.steps().take((long) size() * columns.size());
  }

  public List<Value> collections() {
    return collections;
  }

  @Override
  public Value get(int at) {
    return Items.tuple(columns.stream().map(xs -> xs.get(at)).toList());
  }

  @Override
  public int size() {
    return columns.stream().mapToInt(List::size).min().orElseThrow();
  }
}
