package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Values;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code whole(mask)} for a mask of run time with as many elements. It stands for {@link
 * Alternatives} of each length, but work on each element is done on the whole, so {@code x(m) = 2 *
 * x(m)} is one choice for each element.
 */
public record Selected(Numbers mask, Numbers whole) implements Datum {
  /** {@code find(mask)}. */
  public static Datum positions(MatlabContext in, Numbers mask) {
    return mask.dims().isScalar()
        ? Masks.found(in, mask, 1)
        : new Selected(mask, Numbers.of(in.algebra, mask.dims(), at -> at + 1));
  }

  /**
   * The one subscript of some numbers as selected positions, if those are known to differ and to
   * lie inside.
   */
  private static @Nullable Selected asIndex(MatlabContext in, Datum array, List<Datum> subscripts) {
    if (subscripts.size() != 1
        || !(array instanceof Numbers numbers)
        || numbers.type() == NumberClass.CHAR) {
      return null;
    }
    Datum subscript = subscripts.get(0);
    boolean isMask = subscript instanceof Numbers mask && Masks.isRunTime(in, mask);
    if (!((isMask ? positions(in, (Numbers) subscript) : subscript) instanceof Selected index)
        || !index.whole.data().isConstant()
        || index.whole.type() != NumberClass.DOUBLE) {
      return null;
    }
    Values known = in.known(index.whole, "an index");
    int count = known.shape().size();
    return IntStream.range(0, count)
                .mapToDouble(known::number)
                .filter(at -> at >= 1 && at <= array.dims().count() && at % 1 == 0)
                .distinct()
                .count()
            == count
        ? index
        : null;
  }

  /** {@code array(subscripts)}, if that is a selection. */
  static @Nullable Selected read(MatlabContext in, Grid array, List<Datum> subscripts) {
    Selected index = asIndex(in, array, subscripts);
    if (index == null) {
      return null;
    }
    // The positions in a matrix are a column.
    Dims dims = index.whole.dims();
    Numbers all = index.whole.reshaped(in, Masks.dimsOfFound(dims, dims.count()));
    Numbers part = (Numbers) Indexing.read(in, array, List.of(all));
    return new Selected(index.mask, part);
  }

  /** The array after {@code array(subscripts) = value}, if both sides have one mask. */
  static @Nullable Datum write(MatlabContext in, Datum array, List<Datum> subscripts, Datum value) {
    Selected index =
        value instanceof Selected || subscripts.stream().anyMatch(Selected.class::isInstance)
            ? asIndex(in, array, subscripts)
            : null;
    Numbers given =
        value instanceof Numbers number && number.dims().isScalar()
            ? number
            : value instanceof Selected other && index != null && index.hasMaskOf(other)
                ? other.whole
                : null;
    if (index == null || given == null) {
      return null;
    }
    Numbers old = (Numbers) Indexing.read(in, (Grid) array, List.of(index.whole));
    Numbers fresh =
        Casts.to(in, given.dims().isScalar() ? given : given.reshaped(in, old.dims()), old.type());
    return Storing.write(
        in,
        array,
        List.of(index.whole),
        old.with(
            in.algebra.map(
                WHERE, index.mask.reshaped(in, old.dims()).data(), fresh.data(), old.data())));
  }

  public boolean hasMaskOf(Selected other) {
    int count = mask.dims().count();
    return count == other.mask.dims().count()
        && IntStream.range(0, count)
            .allMatch(at -> mask.data().cell(at).equals(other.mask.data().cell(at)));
  }

  /** The whole, with some number in place of each element that is left out. */
  public Numbers filled(MatlabContext in, double number) {
    Dims column = Dims.of(mask.dims().count(), 1);
    Numbers filler = Casts.to(in, Numbers.of(in.algebra, number), whole.type());
    return new Numbers(
        in.algebra.map(
            WHERE,
            mask.reshaped(in, column).data(),
            whole.reshaped(in, column).data(),
            filler.data()),
        column,
        whole.type());
  }

  /** A case for each length. */
  List<Alternatives.Case> cases(MatlabContext in) {
    return Alternatives.cases(
            in.algebra, Masks.found(in, mask.reshaped(in, whole.dims()), Integer.MAX_VALUE))
        .stream()
        .map(
            each ->
                new Alternatives.Case(
                    each.condition(), Indexing.read(in, whole, List.of(each.value()))))
        .toList();
  }

  @Override
  public boolean isUndecided() {
    return true;
  }

  @Override
  public Dims dims() {
    throw Alternatives.undecided(mask.data(), this);
  }

  @Override
  public String className() {
    return whole.className();
  }

  @Override
  public boolean hasFormOf(Datum other) {
    return other instanceof Selected that
        && mask.hasFormOf(that.mask)
        && whole.hasFormOf(that.whole);
  }

  @Override
  public Value mergedAlike(Datum other, BinaryOperator<Value> choose) {
    Selected that = (Selected) other;
    return new Selected(
        (Numbers) choose.apply(mask, that.mask), (Numbers) choose.apply(whole, that.whole));
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Selected((Numbers) change.apply(mask), (Numbers) change.apply(whole));
  }

  @Override
  public Value fitted(Value merged, Algebra algebra) {
    return Alternatives.inFormOf(this, (Datum) merged);
  }

  @Override
  public String describe() {
    return "up to " + mask.dims().count() + " elements of class " + className();
  }
}
