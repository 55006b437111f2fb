package dev.loopless.front.math;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lower.Lowered;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * LAPACK's own test: residuals and the loss of orthogonality are at most 30 n ε. What is unique is
 * also held to Julia's answers, which {@code src/test/julia/factorizations.jl} wrote.
 */
class FactorizationAccuracyTest {
  private static final Path ANSWERS = Path.of("src/test/resources/matexpr/factorizations.txt");

  private static final String SOURCE =
      """
      @matexpr function factors(S::SMatrix{N,N}, A::SMatrix{N,N}, T::SMatrix{M,N}, unit)
          values, vectors = eigen(Symmetric(S))
          F, G, W = svd(A), svd(T), polar(T)
          Q, R = qr(T)
          E = lu(A)
          (; values, vectors, square = F.S, squareU = F.U, squareV = F.V, tall = G.S, tallU = G.U, tallV = G.V,
             turn = W.U, stretch = W.H, Q, R, L = E.L, U = E.U, P = E.P, count = rank(T),
             fit = T \\ (unit * (1:M)), shortest = T' \\ (unit * (1:N)), exponential = exp(A) * (1:N))
      end
      """;

  private enum Kind {
    RANDOM,
    GRADED,
    CLUSTERED,
    RANK_DEFICIENT,
    ZERO,
    HUGE,
    TINY
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void smallSizes(int n) throws IOException {
    inBothPrecisions(n);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7, 8, 9, 10, 11, 12})
  void largeSizes(int n) throws IOException {
    inBothPrecisions(n);
  }

  private static void inBothPrecisions(int n) throws IOException {
    Map<String, Doubles> julia = new HashMap<>();
    for (String line : Files.readAllLines(ANSWERS)) {
      String[] words = line.split(" ", -1);
      julia.put(
          String.join(" ", words[0], words[1], words[2]),
          Doubles.of(words.length - 3, 1, (i, j) -> Double.parseDouble(words[i + 3])));
    }
    for (DType dtype : List.of(DType.F64, DType.F32)) {
      Options options =
          Options.DEFAULTS.withFloatType(dtype).withTarget(n == 3 ? Target.AVX2 : Target.PORTABLE);
      String source =
          SOURCE.replace("N", String.valueOf(n)).replaceAll("\\bM\\b", String.valueOf(n + 2));
      Kernel kernel = new Compiler(options).elaborate(new SourceFile("test.mx", source)).get(0);
      Lowered lowered = new Stages(options).lowered(kernel);
      for (Kind kind : Kind.values()) {
        new Trial(kernel, lowered, dtype, kind, n, julia).check();
      }
      new Trial(kernel, lowered, dtype, Kind.RANDOM, n, julia).checkWith(Double.NaN);
      new Trial(kernel, lowered, dtype, Kind.RANDOM, n, julia).checkWith(Double.POSITIVE_INFINITY);
    }
  }

  private record Trial(
      Kernel kernel, Lowered lowered, DType dtype, Kind kind, int n, Map<String, Doubles> julia) {
    void check() {
      Doubles s = sample(n, true);
      Doubles a = sample(n, false);
      Doubles t = sample(n + 2, false);
      Function<String, Doubles> ours = run(s, a, t);
      Function<String, Doubles> scaledBack = name -> ours.apply(name).map(x -> x / scale());
      for (String name : List.of("vectors", "squareU", "squareV", "tallU", "tallV", "turn", "Q")) {
        Doubles q = ours.apply(name);
        assertNear(name, q.transposed().times(q), Doubles.identity(n), 1);
      }
      checkSpectrum(
          "eigenvalues",
          s,
          ours.apply("vectors"),
          scaledBack.apply("values"),
          ours.apply("vectors"));
      checkSpectrum(
          "square", a, ours.apply("squareU"), scaledBack.apply("square"), ours.apply("squareV"));
      checkSpectrum("tall", t, ours.apply("tallU"), scaledBack.apply("tall"), ours.apply("tallV"));
      assertNear("polar", ours.apply("turn").times(scaledBack.apply("stretch")), t, t.norm());
      assertNear("qr", ours.apply("Q").times(scaledBack.apply("R")), t, t.norm());
      assertNear(
          "lu", ours.apply("L").times(scaledBack.apply("U")), ours.apply("P").times(a), a.norm());
      if (scale() == 1) {
        Doubles wanted = answer("exponential");
        assertNear("exp", ours.apply("exponential"), wanted, wanted.norm() * Math.max(1, a.norm()));
      }
      // A graded matrix has no clear rank, and so no clear solution.
      if (kind != Kind.GRADED) {
        assertNear("rank", ours.apply("count"), answer("rank"), 0);
        int rank = (int) answer("rank").get(0, 0);
        double condition =
            rank == 0 ? 0 : answer("tall").get(0, 0) / answer("tall").get(rank - 1, 0);
        for (String name : List.of("fit", "shortest")) {
          assertNear(
              name, ours.apply(name), answer(name), answer(name).norm() * condition * condition);
        }
      }
    }

    /** One entry that is not finite spoils every number of an iteration's results. */
    void checkWith(double spoiler) {
      List<Doubles> spoilt = List.of(sample(n, true), sample(n, false), sample(n + 2, false));
      spoilt.forEach(matrix -> matrix.entries()[matrix.shape().entry(0, n - 1)] = spoiler);
      Function<String, Doubles> ours = run(spoilt.get(0), spoilt.get(1), spoilt.get(2));
      for (String name :
          List.of(
              "values",
              "vectors",
              "square",
              "squareU",
              "tall",
              "tallV",
              "turn",
              "fit",
              "shortest")) {
        assertThat(Arrays.stream(ours.apply(name).entries())).as(name).allMatch(x -> x.isNaN());
      }
      assertThat(Arrays.stream(ours.apply("exponential").entries())).noneMatch(Double::isFinite);
    }

    private void checkSpectrum(
        String name, Doubles matrix, Doubles left, Doubles values, Doubles right) {
      assertNear(name, values, answer(name), matrix.norm());
      assertNear(
          name + " residual",
          left.times(values.diagonalMatrix()).times(right.transposed()),
          matrix,
          matrix.norm());
    }

    private void assertNear(String what, Doubles found, Doubles wanted, double size) {
      assertThat(found.minus(wanted).norm())
          .as("%s, %s, size %d, %s", what, kind, n, dtype)
          .isLessThanOrEqualTo(30 * n * dtype.ulp(1) * size);
    }

    private Doubles answer(String name) {
      return Objects.requireNonNull(julia.get(kind + " " + n + " " + name));
    }

    private double scale() {
      int exponent = dtype == DType.F32 ? 120 : 1000;
      return Math.scalb(1.0, kind == Kind.HUGE ? exponent : kind == Kind.TINY ? -exponent : 0);
    }

    private Function<String, Doubles> run(Doubles s, Doubles a, Doubles t) {
      List<Values> arguments =
          Stream.of(s, a, t, Doubles.identity(1))
              .map(x -> x.map(y -> y * scale()).as(dtype))
              .toList();
      List<Values> results =
          lowered
              .signature()
              .unpack(Interpreter.run(lowered.kernel(), lowered.signature().pack(arguments)));
      List<String> names = kernel.outputs().stream().map(Kernel.Port::name).toList();
      return name -> Doubles.of(results.get(names.indexOf(name)));
    }

    private Doubles sample(int rows, boolean symmetric) {
      Random random = new Random(1000 * rows + 10 * n + (symmetric ? 1 : 0));
      BiFunction<Integer, Integer, Doubles> draw =
          (height, width) -> Doubles.of(height, width, (i, j) -> 2 * random.nextDouble() - 1);
      Doubles a =
          switch (kind) {
            case RANDOM, HUGE, TINY -> draw.apply(rows, n);
            case ZERO -> Doubles.of(rows, n, (i, j) -> 0);
            case GRADED ->
                Doubles.of(
                    rows, n, (i, j) -> Math.scalb(2 * random.nextDouble() - 1, -2 * (i + j)));
            case CLUSTERED -> {
              Doubles left = reflection(draw.apply(rows, 1));
              yield left.times(
                      Doubles.of(rows, n, (i, j) -> i.equals(j) ? 1 + i % 2 + i * 0x1p-48 : 0))
                  .times(symmetric ? left : reflection(draw.apply(n, 1)));
            }
            case RANK_DEFICIENT -> {
              Doubles left = draw.apply(rows, n / 2).map(x -> Math.rint(4 * x));
              yield left.times(
                  symmetric ? left.transposed() : draw.apply(n / 2, n).map(x -> Math.rint(4 * x)));
            }
          };
      return symmetric ? Doubles.of(n, n, (i, j) -> a.get(Math.min(i, j), Math.max(i, j))) : a;
    }

    private static Doubles reflection(Doubles v) {
      return Doubles.identity(v.shape().rows())
          .minus(v.times(v.transposed()).map(x -> 2 * x / (v.norm() * v.norm())));
    }
  }
}
