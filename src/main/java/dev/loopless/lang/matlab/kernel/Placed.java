package dev.loopless.lang.matlab.kernel;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.Identity;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.SourceCall;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A value with the path that leads to it, such as {@code links(2).m}. Ports, {@code --fixed} and
 * {@code --jacobian} all name values so.
 */
record Placed(String path, Datum value) {
  /** The fields of one struct or object, or else the elements of a container. */
  List<Placed> items(MatlabContext in) {
    if (!(value instanceof Container container)) {
      return List.of();
    } else if (hasFields(container)) {
      Container own =
          container.kind().sort() == Container.Sort.HANDLE
              ? identity(container).properties()
              : container;
      return own.kind().fields().stream()
          .map(field -> new Placed(path + "." + field, own.field(0, field)))
          .toList();
    }
    return IntStream.range(0, container.dims().count())
        .mapToObj(
            at ->
                hasBraces(container)
                    ? new Placed(path + "{" + (at + 1) + "}", container.items().get(at))
                    : new Placed(path + "(" + (at + 1) + ")", container.element(in, at)))
        .toList();
  }

  /** The value with other {@link #items}. A handle object becomes a new one. */
  Datum withItems(List<Datum> items) {
    if (!(value instanceof Container container)) {
      return value;
    }
    List<Datum> laid = items;
    if (hasFields(container) && container.kind().sort() == Container.Sort.HANDLE) {
      Identity old = identity(container);
      Slot slot = new Slot(0);
      slot.name = old.slot().name;
      slot.content =
          new Slot.Content(new Container(old.properties().kind(), Dims.SCALAR, items), null);
      laid = List.of(new Identity(old.className(), slot));
    } else if (!hasFields(container) && !hasBraces(container)) {
      laid = items.stream().flatMap(element -> ((Container) element).items().stream()).toList();
    }
    return new Container(container.kind(), container.dims(), laid);
  }

  private static boolean hasBraces(Container container) {
    return container.kind().sort() == Container.Sort.CELL
        || container.kind().sort() == Container.Sort.STRING;
  }

  private static boolean hasFields(Container container) {
    return container.dims().isScalar() && !hasBraces(container);
  }

  private static Identity identity(Container handle) {
    return (Identity) handle.items().get(0);
  }

  /** Changes the value, and then likewise each item of what it has become. */
  Placed map(MatlabContext in, Function<Placed, Datum> change) {
    in.algebra.steps().take(1);
    Placed changed = new Placed(path, change.apply(this));
    return new Placed(
        path,
        changed.withItems(
            changed.items(in).stream().map(item -> item.map(in, change).value).toList()));
  }

  /** Changes each array that C could pass: those that are neither text nor empty. */
  Placed mapArrays(MatlabContext in, BiFunction<String, Numbers, Numbers> change) {
    return map(
        in,
        each ->
            each.value instanceof Numbers numbers
                    && numbers.type() != NumberClass.CHAR
                    && !numbers.dims().isEmpty()
                ? change.apply(each.path, numbers)
                : each.value);
  }

  /** Those arrays by their paths, in order. */
  Map<String, Numbers> arrays(MatlabContext in) {
    Map<String, Numbers> arrays = new LinkedHashMap<>();
    mapArrays(
        in,
        (place, numbers) -> {
          arrays.put(place, numbers);
          return numbers;
        });
    return arrays;
  }

  /** All that compile time must know of it, as a text that is the same for values of one form. */
  String form(MatlabContext in) {
    if (value instanceof Numbers numbers) {
      return (numbers.type().isFloat() ? "float" : numbers.className())
          + numbers.dims()
          + (numbers.type() == NumberClass.CHAR ? numbers.characters() : "");
    }
    return (value instanceof FunctionHandle handle ? handle.spelling() : value.className())
        + value.dims()
        + items(in).stream()
            .map(item -> item.path.substring(path.length()) + "=" + item.form(in))
            .sorted()
            .toList();
  }

  /**
   * Adds the handle objects in it to some others. One that is met twice is refused, since C would
   * hold two copies of it, and so is a cycle.
   */
  void addHandles(MatlabContext in, Set<Identity> met) {
    if (value instanceof Alternatives several) {
      Set<Identity> before = Set.copyOf(met);
      for (Datum one : several.values()) {
        Set<Identity> own = new HashSet<>(before);
        new Placed(path, one).addHandles(in, own);
        met.addAll(own);
      }
    } else if (value instanceof Container one
        && hasFields(one)
        && one.kind().sort() == Container.Sort.HANDLE
        && !met.add(identity(one))) {
      throw in.algebra.error(
          path
              + " is a second reference to one "
              + one.className()
              + ", which a C struct cannot hold");
    }
    items(in).forEach(item -> item.addHandles(in, met));
  }

  /** As a wrapper sees it, given the paths of the arrays that have ports. */
  SourceCall.Part described(MatlabContext in, Set<String> passed) {
    Dims dims = value.dims();
    List<Integer> size = IntStream.range(0, dims.rank()).mapToObj(dims::extent).toList();
    if (!(value instanceof Numbers numbers)) {
      return new SourceCall.Group(
          path,
          value.className(),
          size,
          items(in).stream().map(item -> item.described(in, passed)).toList());
    }
    Map<Integer, Double> fixed = new TreeMap<>();
    Matrix data = numbers.data();
    IntStream.range(0, data.size())
        .filter(at -> !(data.cell(at) instanceof Cell.Entry))
        .forEach(at -> fixed.put(at, data.dtype().decode(data.cell(at).bits())));
    return new SourceCall.Array(path, value.className(), size, passed.contains(path), fixed);
  }
}
