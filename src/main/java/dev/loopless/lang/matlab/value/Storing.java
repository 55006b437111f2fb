package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.flow.RunTimeSelection;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Assigns to the elements of an array that some subscripts select, or deletes them. */
public final class Storing {
  private Storing() {}

  /**
   * The array after {@code target(subscripts) = value}. It keeps its class, unless it had no value.
   */
  public static Datum write(MatlabContext in, Datum target, List<Datum> subscripts, Datum given) {
    Datum selected = Selected.write(in, target, subscripts, given);
    return selected != null
        ? selected
        : in.split(
            given,
            one -> {
              Grid value = in.grid(one, "what is assigned to elements");
              boolean isNew =
                  target == Opaque.UNSET
                      || (Numbers.isBlank(target) && !(value instanceof Numbers));
              Grid old =
                  isNew
                      ? value.rearranged(in, Dims.EMPTY, at -> at)
                      : in.grid(target, "what is indexed");
              Grid array =
                  old instanceof Container structs
                          && value instanceof Container more
                          && structs.kind().sort() == Container.Sort.STRUCT
                      ? structs.withFieldsOf(in.algebra, more.kind().fields())
                      : old;
              Grid part = converted(in, value, array);
              if (subscripts.isEmpty()) {
                throw in.error("an assignment needs an index between its parentheses");
              }
              Datum masked = underMask(in, array, subscripts, part);
              return masked != null
                  ? masked
                  : Indexing.settled(
                      in,
                      array,
                      Indexing.growing(in, array, subscripts),
                      Indexing.Use.WRITE,
                      plain ->
                          plain.stream().anyMatch(each -> Indexing.isRunTime(in, each))
                              ? atRunTime(in, (Numbers) array, plain, (Numbers) part)
                              : known(in, array, plain, part));
            });
  }

  private static Grid converted(MatlabContext in, Grid value, Grid array) {
    if (array instanceof Container container) {
      boolean needsCell =
          container.kind().equals(Container.Kind.CELL)
              && Container.as(Container.Sort.CELL, value) == null;
      return Joining.like(in, container, needsCell ? Container.cells(List.of(value)) : value);
    }
    return Casts.to(
            in, in.numbers(value, "what is assigned into numbers"), ((Numbers) array).type())
        .sparse(in.algebra);
  }

  /** One number that goes wherever a mask of run time says is one choice for each element. */
  private static @Nullable Datum underMask(
      MatlabContext in, Grid array, List<Datum> subscripts, Grid value) {
    Dims seen = array.dims().seenBy(subscripts.size());
    for (int axis = 0; axis < subscripts.size(); axis++) {
      if (subscripts.get(axis) instanceof Numbers mask
          && Masks.isRunTime(in, mask)
          && mask.dims().count() <= seen.extent(axis)
          && value.dims().isScalar()
          && array instanceof Numbers old
          && old.type() != NumberClass.CHAR) {
        List<Datum> everywhere = new ArrayList<>(subscripts);
        everywhere.set(axis, Numbers.chars(":"));
        if (write(in, array, everywhere, value) instanceof Numbers changed
            && changed.dims().equals(old.dims())) {
          int along = axis;
          Matrix hit =
              mask.rearranged(
                      in,
                      old.dims(),
                      at ->
                          seen.position(at, along) < mask.dims().count()
                              ? seen.position(at, along)
                              : -1)
                  .data();
          return old.with(in.algebra.map(WHERE, hit, changed.data(), old.data()));
        }
      }
    }
    return null;
  }

  private static Datum atRunTime(
      MatlabContext in, Numbers array, List<Datum> subscripts, Numbers value) {
    RunTimeSelection selection = Indexing.atRunTime(in, array, subscripts, Indexing.Use.WRITE);
    requireFit(in, Dims.of(selection.shape()), value.dims(), subscripts.size());
    return array.with(
        selection.write(
            in.algebra, array.data(), at -> value.data().cell(at % value.data().size())));
  }

  private static Datum known(MatlabContext in, Grid array, List<Datum> subscripts, Grid value) {
    Dims seen = array.dims().seenBy(subscripts.size());
    List<KnownIndex> indices = KnownIndex.of(in, subscripts, seen);
    if (array.dims().equals(Dims.EMPTY) && indices.size() > 1) {
      indices = withColonsOf(in, indices, value.dims());
    }
    Dims block = KnownIndex.block(indices);
    requireFit(in, block, value.dims(), indices.size());
    Dims dims = grown(in, array.dims(), indices);
    IntUnaryOperator targets = KnownIndex.elements(indices, dims.seenBy(indices.size()));
    int step = value.dims().isScalar() ? 0 : 1;
    if (!dims.equals(array.dims())) {
      in.growths.add(in.place());
    }
    if (array instanceof Numbers old && dims.equals(old.dims())) {
      Matrix data = ((Numbers) value).data();
      Selection selection = new Selection(block.flat(in.algebra), targets, false);
      return block.count() == dims.count()
              && step == 1
              && indices.stream().allMatch(KnownIndex::isColon)
          ? value.reshaped(in, dims)
          : old.with(selection.write(in.algebra, old.data(), at -> data.cell(at * step)));
    } else if (array instanceof Container old && dims.equals(old.dims())) {
      List<Datum> items = new ArrayList<>(old.items());
      in.algebra.steps().take(items.size() / 64);
      int width = old.kind().width();
      for (int at = 0; at < block.count() * width; at++) {
        items.set(
            targets.applyAsInt(at / width) * width + at % width,
            ((Container) value).items().get(at / width * step * width + at % width));
      }
      return new Container(old.kind(), dims, items);
    }
    int[] sources = new int[dims.flat(in.algebra).size()];
    Arrays.setAll(sources, at -> array.dims().counterpart(dims, at));
    for (int at = 0; at < block.count(); at++) {
      sources[targets.applyAsInt(at)] = array.dims().count() + at * step;
    }
    return Joining.end(in, List.of(array, value)).rearranged(in, dims, at -> sources[at]);
  }

  /** In an array that has no size yet, each colon takes its extent from the value. */
  private static List<KnownIndex> withColonsOf(
      MatlabContext in, List<KnownIndex> indices, Dims value) {
    long open = indices.stream().filter(index -> index.isColon() || index.count() != 1).count();
    Dims extents = open >= value.rank() ? value : Dims.of(value.significant());
    List<KnownIndex> sized = new ArrayList<>();
    int next = 0;
    for (KnownIndex index : indices) {
      sized.add(index.isColon() ? KnownIndex.all(in, extents.extent(next)) : index);
      next += index.isColon() || index.count() != 1 ? 1 : 0;
    }
    return sized;
  }

  private static void requireFit(MatlabContext in, Dims block, Dims value, int subscripts) {
    boolean fits =
        (subscripts == 1 || block.isEmpty())
            ? block.count() == value.count()
            : Arrays.equals(block.significant(), value.significant());
    if (!fits && !value.isScalar()) {
      throw in.error(
          "cannot assign a "
              + value
              + " array to "
              + (subscripts == 1 ? block.count() : block)
              + " of another's elements");
    }
  }

  private static Dims grown(MatlabContext in, Dims old, List<KnownIndex> indices) {
    Dims seen = old.seenBy(indices.size());
    Dims needed =
        Dims.of(
            IntStream.range(0, indices.size())
                .map(axis -> Math.max(seen.extent(axis), indices.get(axis).reach()))
                .toArray());
    if (needed.equals(seen)) {
      return old;
    } else if (indices.size() >= old.rank()) {
      return needed;
    } else if (indices.size() == 1 && old.isMatrix() && old.rows() <= 1) {
      return Dims.of(1, needed.rows());
    } else if (indices.size() == 1 && old.significant().length == 1) {
      return old.with(old.leadingAxis(), needed.rows());
    }
    throw in.error("a " + old + " array cannot grow by fewer indices than it has dimensions");
  }

  /** The array after {@code array(subscripts) = []}. */
  public static Datum delete(MatlabContext in, Grid array, List<Datum> subscripts) {
    List<Datum> named = subscripts.stream().filter(each -> !KnownIndex.isColon(each)).toList();
    if (named.size() == 1 && named.get(0) instanceof Numbers mask && Masks.isRunTime(in, mask)) {
      // Reading what a mask leaves takes a case for each count, and not for each subset.
      int axis = subscripts.indexOf(mask);
      int extent = array.dims().seenBy(subscripts.size()).extent(axis);
      if (extent == mask.dims().count()
          && (subscripts.size() > 1
              ? subscripts.size() >= array.dims().rank()
              : array.dims().isVector() && extent > 1)) {
        List<Datum> others = new ArrayList<>(subscripts);
        others.set(axis, mask.with(in.algebra.map(NOT, mask.data())));
        return Indexing.read(in, array, others);
      }
    }
    return Indexing.settled(
        in,
        array,
        subscripts,
        Indexing.Use.DELETE,
        plain -> {
          Dims seen = array.dims().seenBy(plain.size());
          List<KnownIndex> indices = KnownIndex.of(in, plain, seen);
          int axis = deletedAxis(in, indices, seen);
          KnownIndex gone = indices.get(axis);
          if (gone.count() == 0 && !gone.isColon()) {
            return array;
          }
          gone.requireWithin(in, seen.extent(axis), array);
          Set<Integer> positions = Set.copyOf(gone.positions());
          List<Integer> kept =
              IntStream.range(0, seen.extent(axis))
                  .boxed()
                  .filter(at -> !positions.contains(at))
                  .toList();
          List<KnownIndex> rest =
              new ArrayList<>(
                  KnownIndex.of(in, Collections.nCopies(plain.size(), Numbers.chars(":")), seen));
          rest.set(axis, new KnownIndex(Dims.of(kept.size(), 1), kept, false));
          boolean staysUpright =
              plain.size() > 1 || (array.dims().isColumn() && !array.dims().isScalar());
          Dims dims =
              plain.size() == 1 && gone.isColon()
                  ? Dims.EMPTY
                  : staysUpright ? KnownIndex.block(rest) : Dims.of(1, kept.size());
          return array.rearranged(in, dims, KnownIndex.elements(rest, seen));
        });
  }

  /** The one axis whose index leaves something out, or one that deletes nothing. */
  private static int deletedAxis(MatlabContext in, List<KnownIndex> indices, Dims seen) {
    List<Integer> named =
        IntStream.range(0, indices.size())
            .boxed()
            .filter(axis -> !indices.get(axis).isColon())
            .toList();
    List<Integer> partial =
        named.stream()
            .filter(axis -> Set.copyOf(indices.get(axis).positions()).size() != seen.extent(axis))
            .toList();
    if (indices.isEmpty()
        || (partial.size() > 1
            && partial.stream().allMatch(axis -> indices.get(axis).count() > 0))) {
      throw in.error("a deletion needs a colon for every index but one");
    }
    return partial.stream()
        .min(Comparator.comparingInt(axis -> indices.get(axis).count()))
        .orElse(named.isEmpty() ? 0 : named.get(0));
  }
}
