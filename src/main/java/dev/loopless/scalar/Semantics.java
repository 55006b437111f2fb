package dev.loopless.scalar;

/**
 * Computes scalar operations as {@link Scalars#apply} does, or on purpose a little otherwise: with
 * another libm, or with rounding errors of its own.
 */
public interface Semantics {
  /** Not a method reference, which would cost every run the linking of lambdas. */
  Semantics STANDARD =
      new Semantics() {
        @Override
        public long apply(ScalarOp op, DType dtype, long a, long b, long c) {
          return Scalars.apply(op, dtype, a, b, c);
        }
      };

  long apply(ScalarOp op, DType dtype, long a, long b, long c);
}
