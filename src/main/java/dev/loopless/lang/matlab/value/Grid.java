package dev.loopless.lang.matlab.value;

import java.util.function.IntUnaryOperator;

/** A value whose elements can be rearranged. They are numbered by columns from 0. */
public sealed interface Grid extends Datum permits Numbers, Container {
  /**
   * An array of this class with the elements that {@code source} picks. A negative one is 0 or [].
   */
  Grid rearranged(MatlabContext in, Dims dims, IntUnaryOperator source);

  default Grid reshaped(MatlabContext in, Dims dims) {
    return dims.equals(dims()) ? this : rearranged(in, dims, at -> at);
  }

  default Grid element(MatlabContext in, int at) {
    return rearranged(in, Dims.SCALAR, only -> at);
  }
}
