package dev.loopless.lower.roll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.c.CodeFootprint;
import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.validate.Miscompilation;
import dev.loopless.lower.validate.RolledValidator;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import dev.loopless.testing.Kernels;
import dev.loopless.testing.NativeProgram;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.rolled.Procedure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large products on vector targets. Each compilation is validated, also as a call in place. */
class BlocksTest {
  private static final Path BLOCKS =
      Path.of("src/test/resources/dev/loopless/lower/roll/blocks.mx");
  private static final Options AVX2 = Options.DEFAULTS.withTarget(Target.AVX2);

  private static final String PREDICT =
      """
      @matexpr function predict(F::SMatrix{%1$d,%1$d}, P, Q)
          @declare begin
              input(P, (%1$d, %1$d), Symmetric())
              input(Q, (%1$d, %1$d), Symmetric())
          end
          F * P * F' + Q
      end
      """;

  @TempDir Path folder;

  @Test
  void everyKindOfOperandAndResultGetsBlocks() {
    Options options = Options.DEFAULTS.withTarget(Target.AVX512).withLayout(Layout.ROW);
    assertThat(new Compiler(options).compile(SourceFile.read(BLOCKS)).functions())
        .allMatch(function -> function.export().kernel().isRolled());
  }

  @Test
  @Tag("toolchain")
  void soItDoesForOtherVectors() {
    for (Target target : List.of(Target.AVX512, Target.NEON)) {
      Options options = Options.DEFAULTS.withTarget(target).withFloatType(DType.F32);
      assertThat(new Compiler(options).compile(SourceFile.read(BLOCKS)).functions())
          .allMatch(function -> function.export().kernel().isRolled());
    }
  }

  @Test
  @Tag("toolchain")
  void theirCAgreesWithTheReferenceAlsoInPlace() throws IOException {
    Path file = Files.writeString(folder.resolve("k.mx"), PREDICT.formatted(19));
    Cli run = Cli.run("verify", file, "--target=native", "--samples=2", "--batch");
    assertThat(run.exitCode()).as(run.err()).isZero();
  }

  @Test
  @Tag("toolchain")
  void compilersHaveNothingToSay() throws IOException, InterruptedException {
    NativeProgram program = new NativeProgram(folder);
    program.compile(Files.readString(BLOCKS), "--target=native");
    for (String compiler : List.of("gcc -std=c99", "clang -x c++ -std=c++20")) {
      assertThat(
              program.run(
                  compiler + " -march=native -Wall -Wextra -Wpedantic -Wshadow -fsyntax-only k.c"))
          .isEmpty();
    }
  }

  @Test
  void blocksShareTheirCodeAndSkipATriangle() {
    Compilation.Function function = compile(PREDICT.formatted(32), AVX2);
    long vectors = 32 * 8 + 4 * (8 * 9 / 2);
    assertThat(function.operations()).isLessThanOrEqualTo(2 * 32 * vectors);
    CodeFootprint footprint = CodeFootprint.of(function.export().kernel());
    assertThat(footprint.codeBytes()).isLessThan(32 * 1024);
    assertThat(Procedure.straightParts(function.export().kernel()))
        .allMatch(block -> CodeFootprint.of(block).spills() == 0);
  }

  @Test
  void theLastRowsOfSeveralColumnsShareAVector() {
    long threeVectorsAColumn = 2 * 20 * (20 * 3 + 8 + 16 + 12);
    assertThat(compile(PREDICT.formatted(20), AVX2.withTarget(Target.AVX512)).operations())
        .isLessThan(threeVectorsAColumn * 9 / 10);
  }

  @Test
  void aLoadThatSeveralTermsShareStaysInItsRegister() {
    String source = "@matexpr f(A::SMatrix{4,4}, B::SMatrix{4,%d}) = A * B";
    assertThat(
            new Compiler(AVX2).compile(new SourceFile("k.mx", source.formatted(3))).selfContained())
        .contains("ll_held_f64x4(ll_load_f64x4(&A[4]))");
    assertThat(
            new Compiler(AVX2).compile(new SourceFile("k.mx", source.formatted(1))).selfContained())
        .doesNotContain("ll_held");
  }

  @Test
  void smallAndSparseProductsStayStraight() {
    assertThat(compile(PREDICT.formatted(6), AVX2).export().kernel().isRolled()).isFalse();
    String banded =
        "@matexpr f(A::SMatrix{40,40}, B::SMatrix{40,40}) = triu(tril(A, 1)) * Diagonal(B)";
    assertThat(compile(banded, AVX2).export().kernel().isRolled()).isFalse();
  }

  @Test
  void aStructuralZeroStillWipesOutNaN() {
    Kernel kernel =
        Kernels.elaborate(
            "@matexpr f(A::SMatrix{22,22}, B::SMatrix{22,22}) = LowerTriangular(A) * B");
    double[] ones = new double[22 * 22];
    Arrays.fill(ones, 1);
    double[] spoiled = ones.clone();
    spoiled[5] = Double.NaN;
    List<Values> arguments =
        List.of(
            Kernels.values(new Shape(22, 22), ones), Kernels.values(new Shape(22, 22), spoiled));
    assertThat(new Stages(AVX2).lowered(kernel).kernel().isRolled()).isTrue();
    assertThat(Arrays.copyOf(Kernels.entries(new Stages(AVX2).evaluate(kernel, arguments)), 7))
        .containsExactly(1, 2, 3, 4, 5, Double.NaN, Double.NaN);
  }

  @Test
  void validationSeesAMissingDetour() {
    Kernel kernel = new Stages(AVX2).simplified(Kernels.elaborate(PREDICT.formatted(16)));
    Lowered lowered = new Stages(AVX2).lowerSimplified(kernel);
    Procedure procedure = Objects.requireNonNull(lowered.kernel().procedure());
    UirFunction direct =
        Procedure.function(
            "predict",
            Target.AVX2,
            procedure.parameters(),
            lowered.kernel().parameters().stream().map(BufferParameter::role).toList(),
            procedure.body(),
            List.of());
    assertThatThrownBy(() -> RolledValidator.check(kernel, lowered.signature(), direct, Map.of()))
        .isInstanceOf(Miscompilation.class);
  }

  private static Compilation.Function compile(String source, Options options) {
    return new Compiler(options).compile(new SourceFile("k.mx", source)).functions().get(0);
  }
}
