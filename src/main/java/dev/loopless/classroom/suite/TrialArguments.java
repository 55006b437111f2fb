package dev.loopless.classroom.suite;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Arguments on which to compare two expressions: the same ones on every run. */
public final class TrialArguments {
  private static final int RANDOM_TRIALS = 300;
  private static final int MOST_COMBINATIONS = 1000;

  private TrialArguments() {}

  /** Mixtures of random and edge values by slot, and for a few scalars all their edge values. */
  public static List<Map<Integer, long[]>> of(List<Node> params) {
    List<Map<Integer, long[]>> trials = new ArrayList<>();
    List<long[]> edges = params.stream().map(param -> edges(param.dtype())).toList();
    double combinations =
        edges.stream().mapToDouble(values -> values.length).reduce(1, (x, y) -> x * y);
    for (int number = 0; number < combinations && combinations <= MOST_COMBINATIONS; number++) {
      Map<Integer, long[]> trial = new TreeMap<>();
      int digits = number;
      for (int at = 0; at < params.size(); at++) {
        long edge = edges.get(at)[digits % edges.get(at).length];
        digits /= edges.get(at).length;
        trial.put(
            Op.Param.slotOf(params.get(at)),
            LongStream.generate(() -> edge).limit(params.get(at).type().count()).toArray());
      }
      trials.add(trial);
    }
    Random random = new Random(0);
    for (int number = 0; number < RANDOM_TRIALS && !params.isEmpty(); number++) {
      Map<Integer, long[]> trial = new TreeMap<>();
      for (Node param : params) {
        trial.put(Op.Param.slotOf(param), values(param.dtype(), param.type().count(), random));
      }
      trials.add(trial);
    }
    return trials;
  }

  /** Values that are each an edge value or a small random one. */
  public static long[] values(DType dtype, int count, Random random) {
    long[] edges = edges(dtype);
    return LongStream.generate(
            () ->
                random.nextBoolean() || dtype == DType.BOOL
                    ? edges[random.nextInt(edges.length)]
                    : dtype.encode(random.nextGaussian() * 30))
        .limit(count)
        .toArray();
  }

  private static long[] edges(DType dtype) {
    if (dtype.isFloat()) {
      double tiny = dtype == DType.F32 ? Float.MIN_VALUE : Double.MIN_VALUE;
      double huge = dtype == DType.F32 ? Float.MAX_VALUE : Double.MAX_VALUE;
      return DoubleStream.of(0, 1, 0.1, 1e8, tiny, huge, Double.POSITIVE_INFINITY, Double.NaN)
          .flatMap(
              number ->
                  Double.isNaN(number) ? DoubleStream.of(number) : DoubleStream.of(number, -number))
          .mapToLong(dtype::encode)
          .toArray();
    }
    Interval full = Interval.full(dtype);
    return LongStream.of(
            0,
            1,
            -1,
            2,
            3,
            7,
            8,
            -7,
            -8,
            31,
            32,
            full.max() / 2 + 1,
            full.max() - 1,
            full.max(),
            full.min(),
            full.min() + 1)
        .filter(full::contains)
        .distinct()
        .toArray();
  }
}
