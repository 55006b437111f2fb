package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An array of cells, strings, structs or objects.
 *
 * @param items {@link Kind#width} of them for each element in turn
 */
public record Container(Kind kind, @Override Dims dims, List<Datum> items) implements Grid {
  /** What an element holds. */
  public enum Sort {
    /** Any value. */
    CELL,
    /** A char row. */
    STRING,
    /** A value for each field. */
    STRUCT,
    /** A value for each stored property. */
    OBJECT,
    /** An {@link Identity}. */
    HANDLE
  }

  /**
   * The class of a container, with its fields or stored properties.
   *
   * @param isShuffled whether run time decides the order of the fields, so that nothing may depend
   *     on it
   */
  public record Kind(Sort sort, String className, List<String> fields, boolean isShuffled) {
    public static final Kind CELL = new Kind(Sort.CELL, "cell", List.of());
    public static final Kind STRING = new Kind(Sort.STRING, "string", List.of());

    public Kind(Sort sort, String className, List<String> fields) {
      this(sort, className, fields, false);
    }

    public static Kind struct(List<String> fields) {
      return new Kind(Sort.STRUCT, "struct", List.copyOf(fields));
    }

    public int width() {
      return sort == Sort.STRUCT || sort == Sort.OBJECT ? fields.size() : 1;
    }

    /** The order of the fields does not count. */
    public boolean isLike(Kind other) {
      return sort == other.sort
          && className.equals(other.className)
          && (fields.equals(other.fields) || Set.copyOf(fields).equals(Set.copyOf(other.fields)));
    }
  }

  public static Container cells(Dims dims, List<? extends Datum> items) {
    return new Container(Kind.CELL, dims, List.copyOf(items));
  }

  /** One row of cells. */
  public static Container cells(List<? extends Datum> items) {
    return cells(Dims.of(1, items.size()), items);
  }

  public static Container string(String text) {
    return new Container(Kind.STRING, Dims.SCALAR, List.of(Numbers.chars(text)));
  }

  /** One struct, with the fields in the map's order. */
  public static Container struct(Map<String, ? extends Datum> fields) {
    return new Container(
        Kind.struct(List.copyOf(fields.keySet())), Dims.SCALAR, List.copyOf(fields.values()));
  }

  /** A value as a container of some sort, or null if it is none. */
  public static @Nullable Container as(Sort sort, Datum value) {
    return value instanceof Container container && container.kind.sort == sort ? container : null;
  }

  public boolean isObject() {
    return kind.sort == Sort.OBJECT || kind.sort == Sort.HANDLE;
  }

  public boolean hasField(String name) {
    return kind.fields.contains(name);
  }

  /** Of a field that it {@link #hasField has}. */
  public Datum field(int element, String name) {
    return items.get(element * kind.width() + kind.fields.indexOf(name));
  }

  /** With one element's field set. In the other elements a new field is []. */
  public Container withField(MatlabContext in, int element, String name, Datum value) {
    Container whole = withFieldsOf(in.algebra, List.of(name));
    List<Datum> changed = new ArrayList<>(whole.items);
    in.algebra.steps().take(changed.size() / 16);
    changed.set(element * whole.kind.width() + whole.kind.fields.indexOf(name), value);
    return new Container(whole.kind, dims, changed);
  }

  /** With those of some fields added that it lacks. */
  Container withFieldsOf(Algebra algebra, List<String> fields) {
    return kind.fields.containsAll(fields)
        ? this
        : withFields(
            algebra, Stream.concat(kind.fields.stream(), fields.stream()).distinct().toList());
  }

  /** With just these fields, in this order. New ones are []. */
  public Container withFields(Algebra algebra, List<String> fields) {
    return fields.equals(kind.fields) ? this : laidOut(fields, Numbers.empty(algebra));
  }

  private Container laidOut(List<String> fields, Datum missing) {
    List<Datum> laid = new ArrayList<>();
    for (int element = 0; element < dims.count(); element++) {
      for (String name : fields) {
        laid.add(hasField(name) ? field(element, name) : missing);
      }
    }
    return new Container(
        new Kind(kind.sort, kind.className, List.copyOf(fields), kind.isShuffled), dims, laid);
  }

  /** The items of a container of a like kind, in the order of this one's fields. */
  public List<Datum> itemsOf(Container other) {
    return kind.fields.equals(other.kind.fields)
        ? other.items
        : other.laidOut(kind.fields, Opaque.UNSET).items;
  }

  @Override
  public String className() {
    return kind.className;
  }

  @Override
  public Container rearranged(MatlabContext in, Dims target, IntUnaryOperator source) {
    int width = kind.width();
    in.algebra.steps().take((long) target.flat(in.algebra).size() * width);
    List<Datum> picked = new ArrayList<>();
    for (int at = 0; at < target.count(); at++) {
      int element = source.applyAsInt(at);
      picked.addAll(
          element < 0
              ? Collections.nCopies(width, filler(in))
              : items.subList(element * width, (element + 1) * width));
    }
    return new Container(kind, target, picked);
  }

  private Datum filler(MatlabContext in) {
    if (kind.sort != Sort.CELL && kind.sort != Sort.STRUCT) {
      throw in.algebra.error(
          "an array of " + kind.className + " cannot grow by elements that are not given",
          "assign its elements in order");
    }
    return Numbers.empty(in.algebra);
  }

  @Override
  public Optional<String> text() {
    return kind.sort == Sort.STRING && dims.isScalar() ? items.get(0).text() : Optional.empty();
  }

  @Override
  public boolean hasFormOf(Datum other) {
    return other instanceof Container that
        && dims.equals(that.dims)
        && kind.isLike(that.kind)
        && ((kind.sort != Sort.STRING && kind.sort != Sort.HANDLE)
            || IntStream.range(0, items.size())
                .allMatch(at -> items.get(at).hasFormOf(that.items.get(at))));
  }

  @Override
  public Value mergedAlike(Datum other, BinaryOperator<Value> choose) {
    List<Datum> others = itemsOf((Container) other);
    List<Datum> chosen = new ArrayList<>();
    for (Datum item : items) {
      Value either = choose.apply(item, others.get(chosen.size()));
      if (!(either instanceof Datum datum)) {
        return either;
      }
      chosen.add(datum);
    }
    return new Container(
        kind.equals(((Container) other).kind)
            ? kind
            : new Kind(kind.sort, kind.className, kind.fields, true),
        dims,
        chosen);
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Container(
        kind, dims, items.stream().map(item -> (Datum) change.apply(item)).toList());
  }

  @Override
  public Value fitted(Value merged, Algebra algebra) {
    Iterator<Datum> given =
        itemsOf((Container) Alternatives.inFormOf(this, (Datum) merged)).iterator();
    return mapParts(item -> item.fitted(given.next(), algebra));
  }
}
