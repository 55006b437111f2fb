package dev.loopless.structure;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What is known of a matrix that passes into or out of a subroutine. Only its <em>free</em> entries
 * are passed, as one column: not its zeros, its constants, or the mirror image of its triangle.
 *
 * @param known the constants among the entries that are present, by entry
 */
record Compaction(DType dtype, Pattern present, Map<Integer, Long> known, boolean symmetric) {
  static Compaction of(Expr matrix, Facts facts) {
    Pattern present = matrix.pattern();
    Map<Integer, Long> known = new HashMap<>();
    for (int at = 0; at < matrix.shape().size(); at++) {
      OptionalLong value = facts.constants().value(matrix, at);
      if (present.has(at) && value.isPresent() && isExact(matrix.dtype(), value.getAsLong())) {
        known.put(at, value.getAsLong());
      }
    }
    return new Compaction(
        matrix.dtype(),
        present,
        known,
        facts.symmetry().holds(matrix) && present.equals(present.transposed()));
  }

  /** {@link Constants} may hold an f32 with the range of an f64. */
  private static boolean isExact(DType dtype, long value) {
    return dtype != DType.F32 || dtype.encode(dtype.decode(value)) == value;
  }

  /** Nothing is known. */
  static Compaction none(Expr matrix) {
    return new Compaction(matrix.dtype(), Pattern.dense(matrix.shape()), Map.of(), false);
  }

  /** The zeros and the symmetry that two matrices have in common. */
  Compaction meet(Compaction other) {
    Pattern either = Pattern.of(present.shape(), at -> present.has(at) || other.present.has(at));
    return new Compaction(dtype, either, Map.of(), symmetric && other.symmetric);
  }

  /** Whether there is anything to pass. */
  boolean isPassed() {
    return free().length > 0;
  }

  /** That of what is passed. */
  Shape shape() {
    int count = free().length;
    return count == present.shape().size() ? present.shape() : new Shape(count, 1);
  }

  Expr pack(Graph graph, Expr matrix) {
    int[] free = free();
    return graph.assemble(dtype, shape(), at -> new Entry(matrix, free[at]));
  }

  /**
   * The whole matrix. {@code packed} is asked only if something {@linkplain #isPassed is passed}.
   */
  Expr unpack(Graph graph, Supplier<Expr> packed) {
    Shape shape = present.shape();
    int[] free = free();
    Expr constants =
        graph.node(
            new Op.Constant(
                new Values(shape, dtype, at -> known.getOrDefault(at, 0L)),
                Pattern.of(shape, known::containsKey)));
    Expr passed = free.length == 0 ? constants : packed.get();
    return graph.assemble(
        dtype,
        shape,
        at -> {
          int source = symmetric ? Math.max(at, shape.mirror(at)) : at;
          int cell = Arrays.binarySearch(free, source);
          return cell >= 0 ? new Entry(passed, cell) : new Entry(constants, source);
        });
  }

  private int[] free() {
    Shape shape = present.shape();
    return IntStream.range(0, shape.size())
        .filter(at -> present.has(at) && !known.containsKey(at))
        .filter(at -> !symmetric || at >= shape.mirror(at))
        .toArray();
  }
}
