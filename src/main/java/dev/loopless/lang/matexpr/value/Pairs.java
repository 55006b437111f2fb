package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What {@code kwargs...} collects and {@code pairs} gives: a named tuple whose items come with
 * their names.
 */
public record Pairs(Items named) implements Value {
  public static Items tupleOf(Map<String, Value> entries) {
    return Items.named(List.copyOf(entries.values()), List.copyOf(entries.keySet()));
  }

  /** The names and values of a named tuple or of pairs. */
  public static Map<String, Value> entries(Algebra algebra, Value value) {
    if (!((value instanceof Pairs pairs ? pairs.named : value) instanceof Items tuple)
        || tuple.names().size() != tuple.values().size()) {
      throw algebra.error("expected a named tuple, but this is " + value.describe());
    }
    algebra.steps().take(tuple.names().size());
    Map<String, Value> entries = new LinkedHashMap<>();
    tuple.names().forEach(name -> entries.put(name, tuple.values().get(entries.size())));
    return entries;
  }

  @Override
  public List<Value> items(Algebra algebra) {
    return entries(algebra, named).entrySet().stream()
        .<Value>map(
            entry -> Items.tuple(List.of(new Value.Word(entry.getKey(), true), entry.getValue())))
        .toList();
  }

  @Override
  public boolean holdsValues() {
    return true;
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Pairs((Items) named.mapParts(change));
  }

  @Override
  public String describe() {
    return "pairs of names and values";
  }
}
