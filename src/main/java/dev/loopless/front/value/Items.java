package dev.loopless.front.value;

import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A tuple, or an array of things that are not all scalars.
 *
 * @param names one for each item of a named tuple, else none
 */
public record Items(
    Kind kind, List<Value> values, List<String> names, Shape shape, Aliasing aliasing)
    implements Value {

  /** The sorts of collection. */
  public enum Kind {
    TUPLE,
    /** What {@code size} gives: a tuple that goes on with ones, because n×1 is a vector. */
    SIZE,
    /** One value, kept whole in a dotted call. */
    REF,
    LIST,
    GENERATOR
  }

  public static Items tuple(List<? extends Value> values) {
    return of(Kind.TUPLE, values, new Shape(values.size(), 1));
  }

  public static Items named(List<Value> values, List<String> names) {
    return new Items(Kind.TUPLE, values, names, new Shape(values.size(), 1), Aliasing.NONE);
  }

  public static Items of(Kind kind, List<? extends Value> values, Shape shape) {
    Aliasing aliasing = kind == Kind.LIST || kind == Kind.REF ? Aliasing.fresh() : Aliasing.NONE;
    return new Items(kind, List.copyOf(values), List.of(), shape, aliasing);
  }

  @Override
  public boolean isTuple() {
    return kind == Kind.TUPLE || kind == Kind.REF || kind == Kind.SIZE;
  }

  @Override
  public boolean holdsValues() {
    return true;
  }

  @Override
  public boolean isList() {
    return kind == Kind.LIST;
  }

  /** The values, and for a size the ones that follow them, up to a count and two dimensions. */
  public List<Value> padded(int count) {
    if (kind != Kind.SIZE) {
      return values;
    }
    List<Value> padded = new ArrayList<>(values);
    while (padded.size() < Math.min(2, count)) {
      padded.add(Matrix.integer(1));
    }
    return padded;
  }

  public Items with(List<Value> newValues, Aliasing newAliasing) {
    return new Items(kind, newValues, names, shape, newAliasing);
  }

  @Override
  public Items shared(Aliasing other) {
    return with(values, other);
  }

  /** A value and all that it holds, however deep. */
  public static List<Value> parts(Value value, StepBudget steps) {
    List<Value> parts = new ArrayList<>(List.of(value));
    for (int at = 0; at < parts.size(); at++) {
      steps.take(1);
      if (parts.get(at).holdsValues()) {
        parts
            .get(at)
            .mapParts(
                part -> {
                  parts.add(part);
                  return part;
                });
      }
    }
    return parts;
  }

  /** A value with every matrix in it replaced, however deep. */
  public static Value mapMatrices(Value value, UnaryOperator<Matrix> change, StepBudget steps) {
    steps.take(1);
    if (value instanceof Matrix matrix) {
      return change.apply(matrix);
    }
    return value.holdsValues() ? value.mapParts(item -> mapMatrices(item, change, steps)) : value;
  }

  @Override
  public List<Value> items(Algebra algebra) {
    return values;
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return with(values.stream().map(change).toList(), aliasing);
  }

  @Override
  public @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    if (!(other instanceof Items that)
        || isTuple() != that.isTuple()
        || !shape.equals(that.shape)
        || !names.equals(that.names)) {
      return null;
    }
    List<Value> chosen =
        IntStream.range(0, values.size())
            .mapToObj(i -> choose.apply(values.get(i), that.values.get(i)))
            .toList();
    return chosen.stream()
        .filter(Value.Conflict.class::isInstance)
        .findFirst()
        .orElse(with(chosen, aliasing.or(that.aliasing)));
  }

  @Override
  public String describe() {
    String count = values.size() + (values.size() == 1 ? " item" : " items");
    return switch (kind) {
      case TUPLE, SIZE -> (names.isEmpty() ? "a tuple of " : "a named tuple of ") + count;
      case REF -> "a Ref";
      case LIST -> "a list of " + count;
      case GENERATOR -> "a generator";
    };
  }
}
