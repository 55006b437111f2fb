package dev.loopless.lang.matexpr.value;

import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A tuple, or an array of things that are not all scalars.
 *
 * @param names one for each item of a named tuple, else none
 */
public record Items(Kind kind, List<Value> values, List<String> names, Shape shape, Sharing sharing)
    implements Value {

  /** The sorts of collection. */
  public enum Kind {
    TUPLE,
    /** What {@code size} gives: a tuple that goes on with ones, because n×1 is a vector. */
    SIZE,
    LIST,
    GENERATOR
  }

  public static Items tuple(List<? extends Value> values) {
    return of(Kind.TUPLE, values, new Shape(values.size(), 1));
  }

  public static Items named(List<Value> values, List<String> names) {
    return new Items(Kind.TUPLE, values, names, new Shape(values.size(), 1), Sharing.NONE);
  }

  public static Items of(Kind kind, List<? extends Value> values, Shape shape) {
    Sharing sharing = kind == Kind.LIST ? Sharing.fresh() : Sharing.NONE;
    return new Items(kind, List.copyOf(values), List.of(), shape, sharing);
  }

  public boolean isTuple() {
    return kind == Kind.TUPLE || kind == Kind.SIZE;
  }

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

  public Items with(List<Value> newValues, Sharing newSharing) {
    return new Items(kind, newValues, names, shape, newSharing);
  }

  /** A value with every matrix in it replaced, however deep. */
  public static Value mapMatrices(Value value, UnaryOperator<Matrix> change, Steps steps) {
    steps.take(1);
    if (value instanceof Matrix matrix) {
      return change.apply(matrix);
    } else if (value instanceof Items items) {
      List<Value> changed = new ArrayList<>();
      items.values.forEach(item -> changed.add(mapMatrices(item, change, steps)));
      return items.with(changed, items.sharing);
    }
    return value;
  }

  @Override
  public String describe() {
    String count = values.size() + (values.size() == 1 ? " item" : " items");
    return switch (kind) {
      case TUPLE, SIZE -> (names.isEmpty() ? "a tuple of " : "a named tuple of ") + count;
      case LIST -> "a list of " + count;
      case GENERATOR -> "a generator";
    };
  }
}
