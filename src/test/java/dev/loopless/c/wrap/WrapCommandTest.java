package dev.loopless.c.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --wrap} writes and refuses. {@link ConsumersTest} uses what it writes. */
class WrapCommandTest {
  private static final String BOWL =
      """
      @matexpr function bowl(x::SVector{2}, a)
          r = (x .- a) .^ 2
          return r, deriv(r, x)
      end
      """;

  private final Workbench bench = new Workbench();
  private final Path out = bench.folder.path("out");

  @AfterEach
  void close() {
    bench.close();
  }

  private Cli compile(String source, Object... flags) {
    return Cli.run("compile", bench.folder.write("cost.mx", source), "-o", out, flags);
  }

  @Test
  void aManifestAsksForThemAll() throws IOException {
    bench.folder.write("cost.mx", BOWL);
    bench.folder.write(
        "loopless.toml",
        """
        package.name = "p"
        sources.roots = ["."]
        entrypoints.all = { path = "cost.mx", wrap = ["python", "casadi", "mex", "eigen", "ceres"] }
        entrypoints.one = { path = "cost.mx", wrap = "eigen" }
        """);
    for (int again = 0; again < 2; again++) {
      assertThat(Cli.run("build", "--project", bench.folder.path(""), "-o", out).err()).isEmpty();
    }
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder(
            ("all.c all.h all.hpp all_casadi.c all_ceres.hpp bowl_mex.c all_python.c"
                    + " all_python_kernels.c all-stubs setup.py pyproject.toml one.c one.h one.hpp")
                .split(" "));
    assertThat(Files.readString(out.resolve("all.h")))
        .contains("\nvoid bowl(const double *x, double a, double *r, double *result2);");
  }

  @ParameterizedTest
  @ValueSource(strings = {"python", "mex", "eigen"})
  void theCStaysAsItWas(String wrapper) throws IOException {
    compile(BOWL);
    String before =
        Files.readString(out.resolve("cost.h")) + Files.readString(out.resolve("cost.c"));
    assertThat(compile(BOWL, "--wrap", wrapper).exitCode()).isZero();
    assertThat(Files.readString(out.resolve("cost.h")) + Files.readString(out.resolve("cost.c")))
        .isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"python, setup.py", "python, pyproject.toml", "eigen, cost.hpp", "mex, bowl_mex.c"})
  void aUsersOwnFileIsNotReplaced(String wrapper, String name) throws IOException {
    Files.writeString(Files.createDirectory(out).resolve(name), "mine");
    Cli run = compile(BOWL, "--wrap", wrapper);
    assertThat(run.err()).contains("will not replace", name);
    assertThat(out.toFile().list()).containsExactly(name);
    assertThat(out.resolve(name)).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ceres  | f(x) = 2x | f: it does not return a residual and its Jacobians
          ceres  | f(x) = x^2, 3x | f: result2 is not a derivative of result1
          ceres  | f(x) = x^2, deriv(x^3, x) | f: result2 is not a derivative of result1
          ceres  | f(x::SVector{2}) = (r = x .^ 2; (r, deriv(r, x[1]))) | f: it returns only a part
          ceres  | f(x) = (d = 0.0; r = x + d; (r, deriv(r, d))) | f: result2 is a derivative by d,
          ceres  | f(x) = (y = x; r = x * y; (r, deriv(r, y))) | f: result2 is a derivative by y,
          ceres  | f(x, cost::@NamedTuple{w::Float64}) = x, deriv(x, x) | f: the name f_cost of a struct
          casadi | jac_bowl(x) = x | jac_bowl: the name jac_bowl is not free
          casadi | bowl_release(x) = x | bowl_release: the name
          casadi | a__b(x) = x | a__b: the name
          eigen  | Eigen(x) = x | Eigen: the name
          eigen  | f(A::SMatrix{200,200}) = A[1] | f: A is too large
          mex    | mexFunction(x) = x | mexFunction: the name
          """)
  void aKernelThatCannotBeExpressedIsNamed(String wrapper, String kernel, String reason) {
    Cli run = compile(BOWL + "@matexpr " + kernel, "--wrap", wrapper);
    assertThat(run.err()).contains("cost.mx:5:", "--wrap " + wrapper + " cannot express " + reason);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(Cli.run("check", bench.folder.path("cost.mx"), "--wrap", wrapper)).isEqualTo(run);
    assertThat(out).doesNotExist();
  }

  @Test
  void anUnchangedWrapperGetsNewerThanItsSourceForMake() {
    compile(BOWL, "--wrap=eigen", "--depfile");
    assertThat(out.resolve("cost.hpp").toFile().setLastModified(1000)).isTrue();
    assertThat(compile(BOWL, "--wrap=eigen", "--depfile").err()).isEmpty();
    assertThat(out.resolve("cost.hpp").toFile().lastModified()).isGreaterThan(1000);
  }

  @Test
  void aGpuIsRefused() {
    assertThat(compile(BOWL, "--wrap=python", "--target=cuda").err()).contains("not a GPU");
    assertThat(out).doesNotExist();
  }

  @Test
  void aDerivativeThatIsTooLargeIsLeftOutWithAWarning() {
    Cli run =
        compile("@matexpr f(A::SMatrix{4,4}) = sin.(A * A)", "--wrap=casadi", "--max-ops=20000");
    assertThat(run.err()).contains("CasADi will not have the derivative jac_jac_f");
    assertThat(out.resolve("cost_casadi.c"))
        .content()
        .contains(" adj1_f(")
        .doesNotContain("jac_jac_f");
  }

  @Test
  void cAndAcadosCallOneLibrary() {
    bench.compile(
        bench.folder.write("cost.mx", "@matexpr bowl(x::SVector{2}, a) = (x .- a) .^ 2"),
        "",
        "--wrap casadi");
    bench.take("like_acados.c");
    assertThat(bench.shell("gcc -std=c99 $STRICT -Dcasadi_int=int *.c -lm; ./a.out"))
        .isEqualTo("4 9; 3 2 0 0; 0 6 8; 2 2 0 1 2 0 1");
  }
}
