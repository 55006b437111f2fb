package dev.loopless.lower.roll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.abi.Signature;
import dev.loopless.c.CodeFootprint;
import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Optimization;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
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
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Counter;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import dev.loopless.uir.rolled.Procedure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --optimize size} gives. A share of the generated models use it too. */
class RollingTest {
  private static final Path LOOPS = Path.of("src/test/resources/dev/loopless/lower/roll/loops.mx");
  private static final Options SIZE = Options.DEFAULTS.withOptimization(Optimization.SIZE);

  @TempDir Path folder;

  @Test
  void everyKindOfLoopAgreesWithTheReferenceAndWithItsC() {
    Cli run = Cli.run("verify", LOOPS, "--optimize=size", "--samples=4");
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(new Compiler(SIZE).compile(SourceFile.read(LOOPS)).functions())
        .allMatch(function -> function.export().kernel().isRolled());
  }

  @Test
  @Tag("toolchain")
  void soDoBatchesOfRowsOfFloatsOnAVectorTarget() throws IOException {
    String source =
        """
        struct Gain
            K::SMatrix{4,4}
            limit::Float64
        end
        @matexpr function limited(g::Gain, A::SMatrix{4,4}, s)
            s < g.limit || error("too large")
            return Gain(g.K * A, s)
        end
        @matexpr scaled(A::SMatrix{4,4}, s) = s * A * A'
        """;
    Path file = Files.writeString(folder.resolve("k.mx"), source);
    Cli run =
        Cli.run(
            "verify",
            file,
            "--optimize=size",
            "--samples=3",
            "--target=native",
            "--float=f32",
            "--layout=row",
            "--shared=g,s");
    assertThat(run.exitCode()).as(run.err()).isZero();
  }

  @Test
  @Tag("toolchain")
  void compilersHaveNothingToSay() throws IOException, InterruptedException {
    NativeProgram program = new NativeProgram(folder);
    program.compile(Files.readString(LOOPS), "--optimize=size", "--float=f32", "--batch");
    for (String compiler : List.of("gcc -std=c99 -Os", "clang -x c++ -std=c++17")) {
      assertThat(
              program.run(
                  compiler + " -Wall -Wextra -Wpedantic -Wshadow -Wdouble-promotion -c k.c"))
          .isEmpty();
    }
  }

  @Test
  void aHundredStatesTakeLittleCodeAndStack() {
    Compilation compilation =
        compile(
            """
            @matexpr function step(x::SVector{100}, P, F::SMatrix{100,100}, Q, H::SMatrix{10,100}, R, z::SVector{10})
                @declare begin
                    input(P, (100, 100), Symmetric())
                    input(Q, (100, 100), Diagonal())
                    input(R, (10, 10), Diagonal())
                end
                x, P = F * x, F * P * F' + Q
                K = P * H' / cholesky(H * P * H' + R)
                A = I - K * H
                return x + K * (z - H * x), A * P * A' + K * R * K'
            end
            """);
    assertThat(compilation.warnings()).isEmpty();
    CodeFootprint footprint = CodeFootprint.of(compilation.functions().get(0).export().kernel());
    assertThat(footprint.codeBytes()).isLessThan(4096);
    assertThat(footprint.stackBytes()).isLessThan(4 * 100 * 100 * Double.BYTES);
  }

  @Test
  void zerosAndSymmetrySaveWork() {
    Path predict = Path.of("src/bench/small/ins_predict24.mx");
    long denseProduct = 2 * 24 * 24 * 24;
    assertThat(new Compiler(SIZE).compile(SourceFile.read(predict)).functions().get(0).operations())
        .isLessThan(denseProduct / 5);
    assertThat(compile("@matexpr gram(A::SMatrix{24,24}) = A' * A").functions().get(0).operations())
        .isEqualTo(2 * 24 * (24 * 25 / 2));
  }

  @Test
  void moreTurnsOfAForTakeHardlyMoreCode() {
    String source =
        """
        @matexpr function swing(x::SVector{2}, u::SVector{%1$d})
            angle, rate = x
            for k in 1:%1$d
                rate += 0.01 * (u[k] - 9.81sin(angle) - 0.1rate * abs(rate))
                angle += 0.01rate
            end
            return angle, rate
        end
        """;
    assertThat(codeBytes(source.formatted(400))).isLessThan(codeBytes(source.formatted(40)) + 400);
  }

  @Test
  void aJacobianKeepsItsMatricesWhole() {
    String source =
        """
        @matexpr slopes(V::SMatrix{4,24}, W::SMatrix{24,24}, U::SMatrix{24,8}, x::SVector{8}) =
            jacobian(V * tanh.(W * tanh.(U * x)), x)
        """;
    assertThat(codeBytes(source)).isLessThan(2048);
  }

  @Test
  void whatDoesNotPayToRollStaysStraight() {
    String source = "@matexpr f(a::SVector{3}, b::SVector{3}) = cross(a, b)";
    assertThat(compile(source).selfContained())
        .isEqualTo(
            new Compiler(Options.DEFAULTS).compile(new SourceFile("k.mx", source)).selfContained());
  }

  @Test
  void aStructuralZeroStillWipesOutNaN() {
    Kernel kernel =
        Kernels.elaborate(
            "@matexpr f(A::SMatrix{8,8}, B::SMatrix{8,8}) = (LowerTriangular(A) * B, inv(LowerTriangular(B)))");
    double[] entries =
        IntStream.range(0, 64).mapToDouble(at -> at == 1 ? Double.NaN : 1 + at % 7).toArray();
    List<Values> arguments = Collections.nCopies(2, Kernels.values(new Shape(8, 8), entries));
    assertThat(new Stages(SIZE).lowered(kernel).kernel().isRolled()).isTrue();
    assertThat(nans(new Stages(SIZE).evaluate(kernel, arguments)))
        .isEqualTo(nans(Kernels.STAGES.evaluate(kernel, arguments)))
        .contains(true, false);
  }

  @Test
  void validationSeesAWrongOffsetAndAnInputLostInPlace() {
    Kernel kernel =
        new Stages(SIZE).simplified(Kernels.elaborate("@matexpr f(x::SVector{9}) = reverse(x)"));
    Signature signature = Signature.of(kernel, Layout.COL);
    Area x = Area.parameter("x", DType.F64, 9);
    Area out = Area.parameter("out", DType.F64, 9);
    Area aside = Area.scratch(DType.F64, 9);
    Offset up = Counter.ROW.times(1);
    Offset down = Counter.ROW.times(-1).plus(8);
    Consumer<List<Action>> check =
        body ->
            RolledValidator.check(
                kernel,
                signature,
                Procedure.function(
                    "f",
                    Target.PORTABLE,
                    List.of(x, out),
                    List.of(Role.INPUT, Role.OUTPUT),
                    body,
                    List.of()),
                Map.of());
    check.accept(List.of(copy(aside.at(up), x.at(down)), copy(out.at(up), aside.at(up))));
    assertThatThrownBy(() -> check.accept(List.of(copy(out.at(up), x.at(up)))))
        .isInstanceOf(Miscompilation.class);
    assertThatThrownBy(() -> check.accept(List.of(copy(out.at(up), x.at(down)))))
        .isInstanceOf(Miscompilation.class);
  }

  @Test
  void theManifestChoosesItAndTheWarningNamesIt() throws IOException {
    Files.createDirectory(folder.resolve("src"));
    Path source =
        Files.writeString(folder.resolve("src/k.mx"), "@matexpr square(A::SMatrix{22,22}) = A * A");
    Files.writeString(
        folder.resolve("loopless.toml"),
        "[package]\nname = 'p'\n[entrypoints.k]\npath = 'src/k.mx'\noptimize = 'size'\n");
    assertThat(Cli.run("explain", "k", "--project", folder, "--stage=c").out()).contains("for (");
    assertThat(Cli.run("check", source).err()).contains("--optimize size");
  }

  private static Action copy(Cell to, Cell from) {
    return new Action.Loop(
        Counter.ROW, Offset.of(0), Offset.of(9), List.of(new Action.Assign(to, from)));
  }

  private static List<Boolean> nans(List<Values> results) {
    return Arrays.stream(Kernels.entries(results)).mapToObj(Double::isNaN).toList();
  }

  private static long codeBytes(String source) {
    return CodeFootprint.of(compile(source).functions().get(0).export().kernel()).codeBytes();
  }

  private static Compilation compile(String source) {
    return new Compiler(SIZE).compile(new SourceFile("k.mx", source));
  }
}
