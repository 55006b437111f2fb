package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.abi.Storage;
import dev.loopless.c.name.CNames;
import dev.loopless.compiler.Host;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Finished;
import dev.loopless.verify.NativeFailure;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What callers see: names, documentation, and the refusal of wrong compiler flags. */
class HeaderTest {
  private static final List<String> AWKWARD_NAMES =
      List.of(
          "int",
          "int_",
          "class",
          "new",
          "I",
          "NAN",
          "sin",
          "signbit",
          "t0",
          "t1",
          "θ",
          "theta",
          "q̇",
          "ω₀",
          "_Bool",
          "__x",
          "ll_max_f64",
          "LOOPLESS_k_H",
          "k",
          "linux",
          "signgam",
          "size_t",
          "y1",
          "日本");
  private static final String AWKWARD_TEXT = "a */ b /* c /*/ d??/\ne\\\n/ \u202e %s ≈ \0*\\\n/";
  private static final String MAIN = "#include \"stem.h\"\nint main(void) { return 0; }\n";

  private final ScratchFolder workspace = new ScratchFolder();

  @AfterEach
  void removeFiles() {
    workspace.close();
  }

  @Test
  void anyNameAndDocstringCompileSilently() {
    CCompiler compiler = Agreement.strict(CCompiler.local()).with(Preamble.flags(Host.best()));
    List<Path> sources =
        List.of(
            write(awkward(Host.best())),
            workspace.write("main.c", "#include <complex.h>\n" + MAIN));
    assertThat(run(compiler, sources).succeeded()).isTrue();
  }

  @Tag("toolchain")
  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++"})
  void cppCallsTheKernel(String cpp) {
    String arguments = String.join(", ", Collections.nCopies(AWKWARD_NAMES.size(), "0.0"));
    String main =
        "#include \"stem.h\"\nint main() { double y = 1; k("
            + arguments
            + ", &y); return y != 0; }\n";
    Path object = CCompiler.local().compile(workspace, write(awkward(Target.PORTABLE)));
    CCompiler compiler = CCompiler.of(cpp).with(CCompiler.WARNINGS).with("-Werror");
    assertThat(run(compiler, List.of(workspace.write("main.cpp", main), object)).succeeded())
        .isTrue();
  }

  /** Every word of the system's headers that we allow is tried as a kernel and as an argument. */
  @Tag("toolchain")
  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang"})
  void everyNameThatTheHeadersUseIsKnown(String cc) {
    Path includes =
        workspace.write(
            "includes.c", "#include <math.h>\n#include <stdint.h>\n#include <stdlib.h>\n");
    String headers =
        workspace.run(List.of(cc, "-E", "-dD", includes.toString()), Duration.ofMinutes(1)).out();
    List<String> words =
        Pattern.compile("\\b[A-Za-z]\\w*")
            .matcher(headers)
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    assertThat(words).contains("M_PI", "lgamma");
    List<Export> exports = new ArrayList<>();
    for (String word : words) {
      String name = CNames.conflict(word).isEmpty() ? word : "kernel" + exports.size();
      exports.add(sineOfMaximum(name, Target.AVX2, List.of(word), ""));
    }
    Path source = write(CRenderer.files("stem", exports));
    CCompiler compiler = CCompiler.of(cc).with(CCompiler.WARNINGS).with("-Werror", "-fsyntax-only");
    List<String> command =
        compiler.with(Preamble.flags(Target.AVX2)).with(source.toString()).command();
    assertThat(workspace.run(command, Duration.ofMinutes(1)).err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "AVX2, -O0, -mavx2 -mfma",
    "AVX512, -O0, -mavx512vl",
    "PORTABLE, -ffast-math, -ffinite-math-only"
  })
  void wrongFlagsAreNamed(Target target, String flag, String advice) {
    List<Path> sources = List.of(write(awkward(target)));
    assertThatThrownBy(() -> CCompiler.local().with(flag).build(workspace, sources))
        .isInstanceOf(NativeFailure.class)
        .hasMessageContaining(advice);
  }

  @Test
  void indexFormulasAreRight() {
    List<Parameter> matrices =
        List.of(
            matrix(3, Structure.DENSE, Storage.COLUMNS),
            matrix(3, Structure.DENSE, Storage.ROWS),
            matrix(4, Structure.DIAGONAL, Storage.DIAGONAL),
            matrix(4, Structure.SYMMETRIC, Storage.UPPER),
            matrix(4, Structure.LOWER_TRIANGULAR, Storage.LOWER));
    KernelBuilder kernel = new KernelBuilder();
    matrices.forEach(matrix -> kernel.parameter("A", Role.INPUT, DType.F64, matrix.size()));
    Export export =
        new Export(kernel.build("k", Target.PORTABLE), new Signature("", matrices), null);
    List<String> formulas =
        Pattern.compile(" at \\w+\\[(.*)]")
            .matcher(CRenderer.files("stem", List.of(export)).header())
            .results()
            .map(match -> match.group(1))
            .toList();
    StringBuilder main = new StringBuilder("int main(void) { int i, j;\n");
    for (int m = 0; m < matrices.size(); m++) {
      for (int entry = 0; entry < matrices.get(m).shape().rows() * 4; entry++) {
        int offset = matrices.get(m).cell(entry / 4, entry % 4);
        if (offset >= 0) {
          main.append(
              "i = %s; j = %s; if (%s != %s) return 1;\n"
                  .formatted(entry / 4, entry % 4, formulas.get(m), offset));
        }
      }
    }
    assertThat(run(CCompiler.local(), List.of(workspace.write("main.c", main + "}\n"))).succeeded())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exp",
        "main",
        "class",
        "printf",
        "y1",
        "bool",
        "_x",
        "2x",
        "a-b",
        "ll_max_f32",
        "vld1q_f64"
      })
  void takenNamesAreRefused(String name) {
    assertThat(CNames.conflict(name)).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "θ, theta",
    "Δt, Deltat",
    "q̇, q_dot",
    "ω₀, omega0",
    "σ², sigma2",
    "step!, step",
    "ll_f, ll_f"
  })
  void otherNamesAreSpelledInAscii(String name, String spelled) {
    assertThat(CNames.identifier(name)).isEqualTo(spelled);
    assertThat(CNames.conflict(spelled)).isEmpty();
  }

  @Test
  void aStemThatCannotBeIncludedIsRefused() {
    assertThatThrownBy(() -> CRenderer.files("a\"b", List.of()))
        .isInstanceOf(DiagnosticException.class);
  }

  private static CFiles awkward(Target target) {
    return CRenderer.files(
        "stem", List.of(sineOfMaximum("k", target, AWKWARD_NAMES, AWKWARD_TEXT)));
  }

  private static Export sineOfMaximum(
      String name, Target target, List<String> arguments, String docstring) {
    KernelBuilder kernel = new KernelBuilder();
    Node maximum = kernel.graph.constant(DType.F64, 0);
    for (String argument : arguments) {
      Node value = kernel.graph.load(kernel.parameter(argument, Role.VALUE, DType.F64, 1), 0, 0);
      maximum = kernel.graph.apply(ScalarOp.MAX, maximum, value);
    }
    kernel.output(kernel.graph.apply(ScalarOp.SIN, maximum));
    UirFunction built = kernel.build(name, target);
    return new Export(built, new Signature(docstring, Signature.of(built).parameters()), null);
  }

  private static Parameter matrix(int rows, Structure structure, Storage storage) {
    var pattern = dev.loopless.matrix.Pattern.of(new Shape(rows, 4), structure);
    return new Parameter("A", Role.INPUT, DType.F64, pattern, structure, storage);
  }

  private Path write(CFiles files) {
    workspace.write("stem.h", files.header());
    return workspace.write("stem.c", files.source());
  }

  private Finished run(CCompiler compiler, List<Path> sources) {
    return workspace.run(compiler.build(workspace, sources), Duration.ofMinutes(1));
  }
}
