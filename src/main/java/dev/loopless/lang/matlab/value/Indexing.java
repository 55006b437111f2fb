package dev.loopless.lang.matlab.value;

import dev.loopless.front.flow.RunTimeIndex;
import dev.loopless.front.flow.RunTimeSelection;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads the elements of an array that some subscripts select. */
public final class Indexing {
  private Indexing() {}

  /** {@code array(subscripts)}. The text {@code ':'} is a colon, as in MATLAB. */
  public static Datum read(MatlabContext in, Grid array, List<Datum> subscripts) {
    Datum plainly = subscripts.isEmpty() ? array : Selected.read(in, array, subscripts);
    return plainly != null
        ? plainly
        : settled(
            in,
            array,
            subscripts,
            false,
            plain -> {
              if (plain.stream().anyMatch(each -> isRunTime(in, each))) {
                RunTimeSelection selection = atRunTime(in, array, plain);
                Dims dims =
                    plain.size() == 1
                        ? ofLinear(array.dims(), plain.get(0).dims())
                        : Dims.of(selection.shape());
                Numbers numbers = (Numbers) array;
                return Numbers.of(selection.read(in.algebra, numbers.data()), numbers.type())
                    .reshaped(in, dims);
              }
              return known(in, array, plain);
            });
  }

  private static Grid known(MatlabContext in, Grid array, List<Datum> subscripts) {
    Dims seen = array.dims().seenBy(subscripts.size());
    List<KnownIndex> indices = KnownIndex.of(in, subscripts, seen);
    for (int axis = 0; axis < indices.size(); axis++) {
      indices.get(axis).requireWithin(in, seen.extent(axis), array);
    }
    KnownIndex first = indices.get(0);
    Dims dims =
        indices.size() > 1
            ? KnownIndex.block(indices)
            : first.isColon() ? first.dims() : ofLinear(array.dims(), first.dims());
    return indices.stream().allMatch(KnownIndex::isColon)
        ? array.reshaped(in, dims)
        : array.rearranged(in, dims, KnownIndex.elements(indices, seen));
  }

  /** A vector of a vector lies as its source does. Anything else has the size of the index. */
  private static Dims ofLinear(Dims array, Dims index) {
    return array.significant().length == 1 && index.significant().length == 1
        ? array.with(array.leadingAxis(), index.count())
        : index;
  }

  /** The size of the block that subscripts select, even past the array's end. */
  public static Dims block(MatlabContext in, Grid array, List<Datum> subscripts) {
    Dims seen = array.dims().seenBy(subscripts.size());
    return Dims.of(
        IntStream.range(0, subscripts.size())
            .map(
                axis -> {
                  Datum subscript = subscripts.get(axis);
                  return isKnown(in, subscript)
                      ? KnownIndex.of(in, subscript, seen.extent(axis)).count()
                      : subscript.dims().count();
                })
            .toArray());
  }

  /** False if an assignment at some subscripts would grow an array. */
  public static boolean isInside(MatlabContext in, Grid array, List<Datum> subscripts) {
    Dims seen = array.dims().seenBy(subscripts.size());
    return IntStream.range(0, subscripts.size())
        .allMatch(
            axis ->
                !isKnown(in, subscripts.get(axis))
                    || KnownIndex.of(in, subscripts.get(axis), seen.extent(axis)).reach()
                        <= seen.extent(axis));
  }

  private static boolean isKnown(MatlabContext in, Datum subscript) {
    return !subscript.isUndecided() && !isRunTime(in, subscript);
  }

  static boolean isRunTime(MatlabContext in, Datum subscript) {
    return subscript instanceof Numbers numbers
        && !numbers.data().isConstant()
        && in.algebra.known(numbers.data()) == null;
  }

  /**
   * Does some work with subscripts that are known, or that {@link #atRunTime} takes. Any other is
   * split into the cases that it can be.
   */
  static Datum settled(
      MatlabContext in,
      Datum array,
      List<Datum> subscripts,
      boolean needsKnown,
      Function<List<Datum>, Datum> work) {
    boolean selects =
        !needsKnown
            && subscripts.size() <= 2
            && array instanceof Numbers numbers
            && numbers.type() != NumberClass.CHAR;
    for (int axis = 0; axis < subscripts.size(); axis++) {
      Datum subscript = subscripts.get(axis);
      List<Alternatives.Case> cases = null;
      if (subscript.isUndecided()) {
        cases = in.cases(subscript);
      } else if (subscript instanceof Numbers index && isRunTime(in, index)) {
        cases =
            index.type() == NumberClass.LOGICAL
                ? in.cases(Masks.found(in, index, Integer.MAX_VALUE))
                : selects
                    ? null
                    : candidates(in, index, array.dims().seenBy(subscripts.size()).extent(axis));
      }
      if (cases != null) {
        int position = axis;
        return in.each(
                cases,
                value -> {
                  List<Datum> narrowed = new ArrayList<>(subscripts);
                  narrowed.set(position, value);
                  return List.of(settled(in, array, narrowed, needsKnown, work));
                })
            .get(0);
      }
    }
    return work.apply(subscripts);
  }

  private static List<Alternatives.Case> candidates(MatlabContext in, Numbers index, int extent) {
    if (!index.dims().isScalar()) {
      throw in.refusal(
          "an index of several elements must be known at compile time here", List.of(index.data()));
    }
    RunTimeIndex checked = checked(in, index, extent);
    return checked
        .candidates(0)
        .mapToObj(
            at ->
                new Alternatives.Case(
                    checked.isAt(in.algebra, 0, at), Numbers.of(in.algebra, at + 1)))
        .toList();
  }

  /** What one or two subscripts select from numbers. */
  static RunTimeSelection atRunTime(MatlabContext in, Grid array, List<Datum> subscripts) {
    Shape grid = array.dims().seenBy(subscripts.size()).flat(in.algebra);
    RunTimeIndex rows = axis(in, array, subscripts.get(0), grid.rows());
    RunTimeIndex cols =
        axis(
            in,
            array,
            subscripts.size() == 1 ? Numbers.of(in.algebra, 1) : subscripts.get(1),
            grid.cols());
    return new RunTimeSelection(
        grid, rows, cols, in.algebra.shape(rows.positions().size(), cols.positions().size()));
  }

  private static RunTimeIndex axis(MatlabContext in, Grid array, Datum subscript, int extent) {
    if (isRunTime(in, subscript)) {
      return checked(in, (Numbers) subscript, extent);
    }
    KnownIndex index = KnownIndex.of(in, subscript, extent);
    index.requireWithin(in, extent, array);
    return RunTimeIndex.of(
        in.algebra, new Selection(new Shape(index.count(), 1), index.positions()::get, false));
  }

  private static RunTimeIndex checked(MatlabContext in, Numbers index, int extent) {
    Algebra algebra = in.algebra;
    Matrix positions = WholeIndex.of(algebra, index.data());
    if (extent == 0
        || algebra.ranges().of(positions, algebra.checks().facts()).stream()
            .anyMatch(range -> range.min() > extent)) {
      throw in.refusal(
          "this index of run time lies past the "
              + extent
              + " that the array has, and an array can grow only at indices that compile time knows",
          List.of(index.data()));
    }
    return RunTimeIndex.checked(algebra, positions, extent, "index");
  }
}
