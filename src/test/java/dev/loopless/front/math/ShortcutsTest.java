package dev.loopless.front.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lower.Lowered;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.LoopBudget;
import dev.loopless.uir.Target;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random matrices take each shortcut, and whichever path a difficult matrix takes, its residual is
 * that of the careful method. A residual needs no second solver to check.
 */
class ShortcutsTest {
  private enum Job {
    INVERSE("inv(A)", 2, 1, 0),
    SOLVE("A \\ b", 5, 1, 0),
    FIT("qr(A) \\ b", 2, 2, 0),
    SHORTEST_FIT("[A; 0 * b'] \\ [b; 0]", 2, 2, 0),
    EIGEN("(eigvecs(Symmetric(A)), eigvals(Symmetric(A)), eigvecs(Symmetric(A)))", 3, 30, 10),
    SVD("(svd(A).U, svd(A).S, svd(A).V)", 3, 30, 10);

    final String body;

    /** The first size that has a shortcut. */
    final int smallest;

    /** The residual may be so many roundings for each row. */
    final int ulps;

    /** The turns of its loops beyond 3×3. The careful path takes more. */
    final int turns;

    Job(String body, int smallest, int ulps, int turns) {
      this.body = body;
      this.smallest = smallest;
      this.ulps = ulps;
      this.turns = turns;
    }
  }

  private enum Kind {
    RANDOM,
    ILL_CONDITIONED,
    NEARLY_RANK_ONE,
    CLUSTERED,
    BADLY_SCALED,
    SMALL_PIVOT,
    HUGE_OR_TINY
  }

  @ParameterizedTest
  @CsvSource({
    "INVERSE, 4, AVX2, F64, 95",
    "INVERSE, 3, PORTABLE, F32, 70",
    "SOLVE, 5, NEON, F32, 330",
    "SOLVE, 8, AVX512, F64, 350",
    "FIT, 3, AVX2, F64, 160",
    "EIGEN, 3, PORTABLE, F64, 350",
    "EIGEN, 4, AVX2, F32, 600",
    "SVD, 3, PORTABLE, F32, 480"
  })
  void oneOfEach(Job job, int n, Target target, DType dtype, int mostOperations) {
    Trial trial = Trial.of(job, n, target, dtype);
    trial.check(10);
    assertThat(trial.lowered.operations()).isLessThan(mostOperations);
  }

  @Test
  void minorsThatUnderflowAreNoticed() {
    Trial trial = Trial.of(Job.INVERSE, 4, Target.PORTABLE, DType.F64);
    Doubles a = trial.uniform(4, 4);
    for (int partner = 1; partner < 4; partner++) {
      int other = partner;
      Doubles scales =
          Doubles.of(4, 1, (i, j) -> i == 0 || i == other ? 0x1p-528 : 0x1p500).diagonalMatrix();
      Doubles inverse = trial.run(a.times(scales), trial.uniform(4, 1), new LoopBudget()).get(0);
      assertThat(Trial.backwardError(a, scales.times(inverse), Doubles.identity(4)))
          .isLessThan(1e-15);
    }
  }

  @Tag("toolchain")
  @ParameterizedTest
  @EnumSource
  void moreSizes(Job job) {
    for (int n = job.smallest; n < job.smallest + (job == Job.INVERSE ? 3 : 5); n++) {
      Target target = List.of(Target.PORTABLE, Target.AVX2, Target.AVX512).get(n % 3);
      Trial.of(job, n, target, n % 2 == 1 ? DType.F64 : DType.F32).check(20);
    }
  }

  private record Trial(Job job, int n, DType dtype, Lowered lowered, Random random) {
    static Trial of(Job job, int n, Target target, DType dtype) {
      Options options = Options.DEFAULTS.withFloatType(dtype).withTarget(target);
      String source =
          "@matexpr f(A::SMatrix{%1$d,%1$d}, b::SVector{%1$d}) = %2$s".formatted(n, job.body);
      Lowered lowered =
          new Stages(options)
              .lowered(new Compiler(options).elaborate(new SourceFile("test.mx", source)).get(0));
      return new Trial(job, n, dtype, lowered, new Random(n));
    }

    void check(int draws) {
      int careful = 0;
      for (int draw = 0; draw < draws; draw++) {
        for (Kind kind : Kind.values()) {
          LoopBudget budget = new LoopBudget();
          checkResidual(kind, (draw + 1.0) / draws, budget);
          careful += kind == Kind.RANDOM && budget.turns() > (n > 3 ? job.turns : 0) ? 1 : 0;
        }
      }
      assertThat(careful).as("random matrices on the careful path").isLessThanOrEqualTo(draws / 10);
      for (double spoiler : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
        Doubles a = uniform(n, n);
        a.entries()[a.shape().entry(0, n - 1)] = spoiler;
        LoopBudget budget = new LoopBudget();
        run(a, uniform(n, 1), budget);
        assertThat(budget.turns()).as("turns for %s", spoiler).isPositive();
      }
      if (job == Job.INVERSE || job == Job.SOLVE) {
        Doubles some = uniform(n, n);
        Doubles singular = Doubles.of(n, n, (i, j) -> some.get(i % (n - 1), j));
        Doubles consistent = Doubles.of(n, 1, (i, j) -> singular.get(i, 0));
        assertThat(run(singular, consistent, new LoopBudget()).get(0).norm())
            .matches(norm -> !Double.isFinite(norm), "singular");
      }
    }

    private void checkResidual(Kind kind, double severity, LoopBudget budget) {
      int range = (int) (severity * (dtype == DType.F32 ? 110 : 1000));
      double scale =
          kind == Kind.HUGE_OR_TINY ? Math.scalb(1.0, random.nextBoolean() ? range : -range) : 1;
      Doubles drawn = sample(kind, Math.pow(1000 * dtype.ulp(1), severity));
      Doubles a =
          Doubles.of(
              Doubles.of(
                      n, n, (i, j) -> job == Job.EIGEN && i > j ? drawn.get(j, i) : drawn.get(i, j))
                  .as(dtype));
      Doubles b = Doubles.of(a.times(uniform(n, 1)).as(dtype));
      List<Doubles> found = run(a.map(x -> x * scale), b.map(x -> x * scale), budget);
      Doubles first = found.get(0);
      double error =
          switch (job) {
            case INVERSE -> backwardError(a, first.map(x -> x * scale), Doubles.identity(n));
            case SOLVE, FIT, SHORTEST_FIT -> backwardError(a, first, b);
            case EIGEN, SVD ->
                spectralError(a, first, found.get(1).map(x -> x / scale), found.get(2));
          };
      assertThat(error)
          .as("%s, %s, size %d, severity %s, %s", job, kind, n, severity, dtype)
          .isLessThanOrEqualTo(job.ulps * n * dtype.ulp(1));
    }

    private static double backwardError(Doubles a, Doubles x, Doubles b) {
      return a.times(x).minus(b).norm() / (a.norm() * x.norm());
    }

    private double spectralError(Doubles a, Doubles left, Doubles values, Doubles right) {
      assertThat(values.map(x -> job == Job.SVD ? -x : x).entries()).isSorted();
      return left.times(values.diagonalMatrix()).times(right.transposed()).minus(a).norm()
              / a.norm()
          + left.transposed().times(left).minus(Doubles.identity(n)).norm()
          + right.transposed().times(right).minus(Doubles.identity(n)).norm();
    }

    private Doubles sample(Kind kind, double small) {
      Doubles a = uniform(n, n);
      return switch (kind) {
        case RANDOM, HUGE_OR_TINY -> a;
        case ILL_CONDITIONED ->
            withSpectrum(Doubles.of(n, 1, (i, j) -> Math.pow(small, i / (n - 1.0))));
        case NEARLY_RANK_ONE ->
            withSpectrum(Doubles.of(n, 1, (i, j) -> i == 0 ? 1 : small * (n + i)));
        case CLUSTERED -> withSpectrum(Doubles.of(n, 1, (i, j) -> 1 + i % 2 + i * small / 1000));
        case BADLY_SCALED ->
            Doubles.of(n, n, (i, j) -> a.get(i, j) * Math.pow(small, (2 * n - i - j) / (2.0 * n)));
        case SMALL_PIVOT -> Doubles.of(n, n, (i, j) -> a.get(i, j) * (i == 0 && j < 2 ? small : 1));
      };
    }

    private Doubles withSpectrum(Doubles values) {
      Doubles left = reflection();
      return left.times(values.diagonalMatrix()).times(job == Job.EIGEN ? left : reflection());
    }

    private Doubles reflection() {
      Doubles v = uniform(n, 1);
      return Doubles.identity(n)
          .minus(v.times(v.transposed()).map(x -> 2 * x / (v.norm() * v.norm())));
    }

    private Doubles uniform(int rows, int cols) {
      return Doubles.of(rows, cols, (i, j) -> 2 * random.nextDouble() - 1);
    }

    private List<Doubles> run(Doubles a, Doubles b, LoopBudget budget) {
      List<Values> arguments = Stream.of(a, b).map(each -> each.as(dtype)).toList();
      List<long[]> cells =
          Interpreter.run(
              lowered.kernel(), lowered.signature().pack(arguments), Semantics.STANDARD, budget);
      return lowered.signature().unpack(cells).stream().map(Doubles::of).toList();
    }
  }
}
