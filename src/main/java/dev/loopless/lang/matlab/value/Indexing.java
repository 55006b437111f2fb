package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.flow.RunTimeIndex;
import dev.loopless.front.flow.RunTimeSelection;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Reads the elements of an array that some subscripts select. */
public final class Indexing {
  /** The most values of a subscript of several elements for which work is done one by one. */
  private static final int MOST_COMBINATIONS = 256;

  /** What is done with the elements that subscripts select. */
  enum Use {
    READ,
    WRITE,
    DELETE
  }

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
            Use.READ,
            plain -> {
              if (plain.stream().anyMatch(each -> isRunTime(in, each))) {
                RunTimeSelection selection = atRunTime(in, array, plain, Use.READ);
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

  /**
   * The subscripts of an assignment, with an alternative for each value of an index of run time
   * that is meant to grow the array: the array is empty, or has grown at this place before. Any
   * other must lie inside, or the kernel fails.
   */
  public static List<Datum> growing(MatlabContext in, Grid array, List<Datum> subscripts) {
    Dims seen = array.dims().seenBy(subscripts.size());
    return IntStream.range(0, subscripts.size())
        .mapToObj(
            axis ->
                subscripts.get(axis) instanceof Numbers index
                        && index.type() != NumberClass.LOGICAL
                        && isRunTime(in, index)
                    ? growing(in, index, seen.extent(axis))
                    : subscripts.get(axis))
        .toList();
  }

  private static Datum growing(MatlabContext in, Numbers index, int extent) {
    if (extent > 0 && !in.growths.contains(in.place())) {
      return index;
    }
    Algebra algebra = in.algebra;
    Matrix positions = WholeIndex.of(algebra, index.data());
    List<Interval> ranges = algebra.ranges().of(positions, algebra.checks().facts());

    if (ranges.stream().allMatch(range -> range.max() <= extent)) {
      return index;
    } else if (ranges.size() > 1
        || ranges.get(0).max() > Integer.MAX_VALUE
        || ranges.get(0).max() - Math.max(1, ranges.get(0).min()) >= Alternatives.MOST) {
      throw in.refusal(
          "this index of run time goes past the "
              + extent
              + " that the array has, and an array can grow only to a few sizes that compile time knows",
          List.of(index.data()));
    }
    RunTimeIndex checked =
        RunTimeIndex.checked(algebra, positions, (int) ranges.get(0).max(), "index");
    return Alternatives.of(positions(algebra, checked, position -> Numbers.of(algebra, position)));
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
      Use use,
      Function<List<Datum>, Datum> work) {
    for (int axis = 0; axis < subscripts.size(); axis++) {
      Datum subscript = subscripts.get(axis);
      List<Alternatives.Case> cases = null;
      if (subscript.isUndecided()) {
        cases = in.cases(subscript);
      } else if (subscript instanceof Numbers index && isRunTime(in, index)) {
        boolean selects =
            use != Use.DELETE
                && subscripts.size() <= 2
                && array instanceof Numbers numbers
                && numbers.type() != NumberClass.CHAR
                && (use == Use.READ || isInside(in, numbers, subscripts));
        boolean isMask = index.type() == NumberClass.LOGICAL;
        int extent = array.dims().seenBy(subscripts.size()).extent(axis);
        cases =
            !selects
                ? candidates(in, index, extent, use)
                : isMask ? in.cases(Masks.found(in, index, Integer.MAX_VALUE)) : null;
      }
      if (cases != null) {
        int position = axis;
        return in.each(
                cases,
                value -> {
                  List<Datum> narrowed = new ArrayList<>(subscripts);
                  narrowed.set(position, value);
                  return List.of(settled(in, array, narrowed, use, work));
                })
            .get(0);
      }
    }
    return work.apply(subscripts);
  }

  /** A subscript with each value that the first of its unknown elements can have. */
  private static List<Alternatives.Case> candidates(
      MatlabContext in, Numbers index, int extent, Use use) {
    Algebra algebra = in.algebra;
    boolean isMask = index.type() == NumberClass.LOGICAL;
    int[] unknown =
        IntStream.range(0, index.dims().count())
            .filter(at -> isRunTime(in, index.element(in, at)))
            .toArray();
    if (unknown.length > 1 && Math.pow(isMask ? 2 : extent, unknown.length) > MOST_COMBINATIONS) {
      throw in.refusal(
          "an index of so many elements must be known at compile time here", List.of(index.data()));
    }
    Numbers first = index.element(in, unknown[0]);
    IntFunction<Datum> with =
        value ->
            index.with(
                index.data().with(unknown[0], Matrix.number(index.data().dtype(), value).cell(0)));
    if (isMask) {
      return List.of(
          new Alternatives.Case(first.data(), with.apply(1)),
          new Alternatives.Case(algebra.map(NOT, first.data()), with.apply(0)));
    }
    return positions(algebra, checked(in, first, extent, use), with);
  }

  /** A case for each position, counting from 1, that one index can have. */
  private static List<Alternatives.Case> positions(
      Algebra algebra, RunTimeIndex index, IntFunction<Datum> value) {
    return index
        .candidates(0)
        .mapToObj(at -> new Alternatives.Case(index.isAt(algebra, 0, at), value.apply(at + 1)))
        .toList();
  }

  /** What one or two subscripts select from numbers. */
  static RunTimeSelection atRunTime(MatlabContext in, Grid array, List<Datum> subscripts, Use use) {
    Shape grid = array.dims().seenBy(subscripts.size()).flat(in.algebra);
    RunTimeIndex rows = axis(in, array, subscripts.get(0), grid.rows(), use);
    RunTimeIndex cols =
        axis(
            in,
            array,
            subscripts.size() == 1 ? Numbers.of(in.algebra, 1) : subscripts.get(1),
            grid.cols(),
            use);
    return new RunTimeSelection(
        grid, rows, cols, in.algebra.shape(rows.positions().size(), cols.positions().size()));
  }

  private static RunTimeIndex axis(
      MatlabContext in, Grid array, Datum subscript, int extent, Use use) {
    if (isRunTime(in, subscript)) {
      return checked(in, (Numbers) subscript, extent, use);
    }
    KnownIndex index = KnownIndex.of(in, subscript, extent);
    index.requireWithin(in, extent, array);
    return RunTimeIndex.of(
        in.algebra, new Selection(new Shape(index.count(), 1), index.positions()::get, false));
  }

  private static RunTimeIndex checked(MatlabContext in, Numbers index, int extent, Use use) {
    Algebra algebra = in.algebra;
    Matrix positions = WholeIndex.of(algebra, index.data());
    if (extent == 0
        || algebra.ranges().of(positions, algebra.checks().facts()).stream()
            .anyMatch(range -> range.min() > extent)) {
      String problem = "this index of run time lies past the " + extent + " that the array has";
      throw use == Use.WRITE
          ? in.refusal(
              problem + ", and an array can grow only at indices that compile time knows",
              List.of(index.data()))
          : in.error(problem);
    }
    return RunTimeIndex.checked(algebra, positions, extent, "index");
  }
}
