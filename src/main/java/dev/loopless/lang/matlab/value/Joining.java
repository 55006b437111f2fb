package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Joins arrays along an axis, as brackets and {@code cat} do. */
public final class Joining {
  private Joining() {}

  /** The axis counts from 0. Empty parts that do not fit are left out. */
  public static Datum along(MatlabContext in, int axis, List<Datum> parts) {
    return in.splitAll(parts, plain -> List.of(join(in, axis, plain))).get(0);
  }

  private static Datum join(MatlabContext in, int axis, List<Datum> parts) {
    boolean hasCells =
        parts.stream().anyMatch(part -> Container.as(Container.Sort.CELL, part) != null);
    List<Datum> given = parts.stream().filter(part -> !Numbers.isBlank(part)).toList();
    if (given.isEmpty()) {
      return Numbers.empty(in.algebra);
    }
    if (!hasCells && parts.contains(Opaque.RUN_TIME_TEXT)) {
      return Opaque.RUN_TIME_TEXT;
    }
    if (parts.size() == 1) {
      return parts.get(0) instanceof Numbers numbers ? numbers.sparse(in.algebra) : parts.get(0);
    }
    List<Grid> grids =
        hasCells
            ? asCells(given)
            : alike(in, parts.stream().allMatch(Numbers.class::isInstance) ? parts : given);
    List<Grid> kept = fitting(in, axis, grids);
    Dims dims =
        kept.get(0)
            .dims()
            .with(
                axis,
                (int)
                    Math.min(
                        Integer.MAX_VALUE,
                        kept.stream().mapToLong(part -> part.dims().extent(axis)).sum()));
    Grid all = end(in, kept);
    if (dims.from(axis + 1) == 1) {
      return all.reshaped(in, dims);
    }
    // Each part gives one run of elements to each slab of the result.
    int[] sources = new int[dims.flat(in.algebra).size()];
    int slab = dims.stride(axis + 1);
    int start = 0;
    int offset = 0;
    for (Grid part : kept) {
      int run = part.dims().stride(axis + 1);
      for (int at = 0; at < part.dims().count(); at++) {
        sources[at / run * slab + offset + at % run] = start++;
      }
      offset += run;
    }
    return all.rearranged(in, dims, at -> sources[at]);
  }

  private static List<Grid> asCells(List<Datum> parts) {
    return parts.stream()
        .filter(
            part ->
                !(part instanceof Numbers)
                    || !part.dims().equals(Dims.EMPTY)
                    || part.text().isPresent())
        .<Grid>map(
            part ->
                Objects.requireNonNullElseGet(
                    Container.as(Container.Sort.CELL, part), () -> Container.cells(List.of(part))))
        .toList();
  }

  /** Arrays converted to the class that they are joined in. */
  private static List<Grid> alike(MatlabContext in, List<Datum> parts) {
    Container model =
        parts.stream()
            .filter(Container.class::isInstance)
            .map(Container.class::cast)
            .findFirst()
            .orElse(null);
    if (model != null) {
      return parts.stream().<Grid>map(part -> like(in, model, part)).toList();
    }
    List<Numbers> arrays =
        parts.stream().map(part -> in.numbers(part, "what brackets join")).toList();
    NumberClass type =
        arrays.stream().map(Numbers::type).reduce(NumberClass::joinedWith).orElseThrow();
    return arrays.stream().<Grid>map(part -> Casts.to(in, part, type).sparse(in.algebra)).toList();
  }

  /** A value as elements for a container, with their fields in its order. */
  static Container like(MatlabContext in, Container model, Datum value) {
    if (value instanceof Container other && model.kind().isLike(other.kind())) {
      return new Container(model.kind(), other.dims(), model.itemsOf(other));
    } else if (model.kind().equals(Container.Kind.STRING) && value.text().isPresent()) {
      return Container.string(value.text().get());
    } else if (model.kind().sort() == Container.Sort.STRUCT
        && value.className().equals(model.className())) {
      throw in.error("the structs of one array must have the same fields");
    }
    throw in.algebra.error("an array of " + model.className() + " cannot hold " + value.describe());
  }

  private static List<Grid> fitting(MatlabContext in, int axis, List<Grid> parts) {
    Grid model =
        parts.stream()
            .filter(part -> !part.dims().isEmpty())
            .findFirst()
            .or(() -> parts.stream().filter(part -> !part.dims().equals(Dims.EMPTY)).findFirst())
            .orElse(parts.get(0));
    List<Grid> kept = new ArrayList<>();
    for (Grid part : parts) {
      if (part.dims().with(axis, 1).equals(model.dims().with(axis, 1))) {
        kept.add(part);
      } else if (!part.dims().isEmpty()) {
        throw in.error(
            "cannot put a "
                + part.dims()
                + " array "
                + (axis == 0 ? "below" : axis == 1 ? "beside" : "behind")
                + " a "
                + model.dims()
                + " one");
      }
    }
    return kept;
  }

  /** The elements of arrays of one class, end to end in a column. */
  static Grid end(MatlabContext in, List<Grid> parts) {
    Dims column =
        Dims.of(in.algebra.shape(parts.stream().mapToLong(part -> part.dims().count()).sum(), 1));
    if (parts.get(0) instanceof Container first) {
      return new Container(
          first.kind(),
          column,
          parts.stream().flatMap(part -> ((Container) part).items().stream()).toList());
    }
    List<Cell> cells = new ArrayList<>();
    for (Grid part : parts) {
      Matrix data = ((Numbers) part).data();
      IntStream.range(0, data.size()).forEach(at -> cells.add(data.cell(at)));
    }
    Numbers first = (Numbers) parts.get(0);
    return new Numbers(
        in.algebra.table(column.flat(in.algebra), first.data().dtype(), cells::get),
        column,
        first.type());
  }
}
