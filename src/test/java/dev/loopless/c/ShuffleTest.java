package dev.loopless.c;

import dev.loopless.lower.Lowering;
import dev.loopless.scalar.DType;
import dev.loopless.testing.RandomMatrices;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.verify.CCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** C compilers have their own faults in shuffles, so many patterns are run for real. */
class ShuffleTest {
  private static final int SEEDS = 9;

  @ParameterizedTest
  @MethodSource("dev.loopless.c.OperationsTest#runnable")
  void theLocalCompilerMovesLanesAsTheInterpreterDoes(Target target) {
    check(CCompiler.local(), target);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @MethodSource("dev.loopless.c.OperationsTest#runnable")
  void soDoesClang(Target target) {
    check(CCompiler.of("clang"), target);
  }

  private static void check(CCompiler compiler, Target target) {
    List<UirFunction> kernels = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      DType dtype = seed % 3 == 0 ? DType.F32 : DType.F64;
      kernels.add(
          Lowering.lower(
                  new RandomMatrices(seed, dtype).kernel, "random" + seed, target, Layout.COL)
              .kernel());
      if (target.hasVectors()) {
        kernels.add(shuffles(seed, dtype, target));
      }
    }
    Agreement.check(
        compiler.with(CCompiler.WARNINGS).with("-Werror"), Agreement.randomCalls(kernels, 2));
  }

  private static UirFunction shuffles(int seed, DType dtype, Target target) {
    Random random = new Random(seed);
    KernelBuilder builder = new KernelBuilder();
    int block = Target.NARROWEST_VECTOR_BITS / dtype.bits();
    for (int from = block; from <= target.lanes(dtype); from *= 2) {
      Node first = builder.input(dtype, from);
      Node second = builder.input(dtype, from);
      for (int to = block; to <= target.lanes(dtype); to *= 2) {
        for (int kind = 0; kind < 7; kind++) {
          List<Integer> lanes = pattern(kind, random, block, from, to);
          builder.output(
              builder.graph.shuffle(first, random.nextBoolean() ? first : second, lanes));
        }
      }
    }
    return builder.build("shuffles" + seed, target);
  }

  /** Patterns that have an instruction of their own, and near misses of those. */
  private static List<Integer> pattern(int kind, Random random, int block, int from, int to) {
    List<Integer> lanes = new ArrayList<>();
    int[] dice = random.ints(to, 0, 2 * from).toArray();
    for (int lane = 0; lane < to; lane++) {
      int start = lane % from / block * block;
      lanes.add(
          switch (kind) {
            case 0 -> dice[lane];
            case 1 -> lane % from + dice[lane] % 2 * from;
            case 2 -> dice[lane / block] / block * block + lane % block;
            case 3 -> start + dice[lane] % block + lane % 2 * from;
            case 4 -> start + dice[lane % block] % block + lane % block / 2 * from;
            case 5 -> start + dice[0] % 2 * block / 2 + lane % block / 2 + lane % 2 * from;
            default -> (start + dice[lane] % block + (lane == dice[0] % to ? block : 0)) % from;
          });
    }
    return lanes;
  }
}
