package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLT;

import dev.loopless.front.math.Reductions;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;

/** Logical indices. How many elements one selects may be known only at run time. */
public final class Masks {
  private Masks() {}

  /** The size of the positions of a mask's true elements, of which there are so many. */
  public static Dims dimsOfFound(Dims mask, int count) {
    if (mask.equals(Dims.EMPTY) || mask.isScalar()) {
      return Dims.of(count, count);
    }
    return mask.significant().length == 1
        ? mask.with(mask.leadingAxis(), count)
        : Dims.of(count, 1);
  }

  /** Whether a subscript is a mask that only run time knows. */
  static boolean isRunTime(MatlabContext in, Numbers subscript) {
    return subscript.type() == NumberClass.LOGICAL && Indexing.isRunTime(in, subscript);
  }

  /** A subscript, which if it is a mask of run time is replaced by what is {@link #found} in it. */
  public static Datum foundIfRunTime(MatlabContext in, Datum subscript, int most) {
    return subscript instanceof Numbers mask && isRunTime(in, mask)
        ? found(in, mask, most)
        : subscript;
  }

  /**
   * The positions of the first true elements of a mask of run time, with an alternative for each
   * count up to {@code most}.
   */
  public static Datum found(MatlabContext in, Numbers mask, int most) {
    Algebra algebra = in.algebra;
    int length = mask.dims().count();
    int greatest = Math.min(most, length);
    if (greatest >= Alternatives.MOST) {
      throw in.refusal(
          "run time decides how many of these "
              + length
              + " elements are selected, which is supported for fewer than "
              + Alternatives.MOST,
          List.of(mask.data()));
    }
    List<Matrix> counts = new ArrayList<>();
    for (int at = 0; at < length; at++) {
      Matrix one = algebra.cast(mask.data().entry(at), DType.I64);
      counts.add(at == 0 ? one : algebra.map(ADD, counts.get(at - 1), one));
    }
    // The k-th true element lies after all those at which fewer than k have been counted.
    Matrix before =
        Concatenation.scalars(algebra, counts.subList(0, length - 1), new Shape(length - 1, 1));
    List<Matrix> positions = new ArrayList<>();
    List<Alternatives.Case> cases = new ArrayList<>();
    for (int count = 0; count <= greatest; count++) {
      if (count > 0) {
        positions.add(
            algebra.map(
                ADD,
                Matrix.integer(1),
                Reductions.sum(algebra, algebra.map(CMPLT, before, Matrix.integer(count)))));
      }
      Dims dims = dimsOfFound(mask.dims(), count);
      Matrix found = algebra.floats(Concatenation.scalars(algebra, positions, dims.flat(algebra)));
      cases.add(
          new Alternatives.Case(
              algebra.map(CMPEQ, counts.get(length - 1), Matrix.integer(count)),
              new Numbers(found, dims, NumberClass.DOUBLE)));
    }
    return Alternatives.of(cases);
  }
}
