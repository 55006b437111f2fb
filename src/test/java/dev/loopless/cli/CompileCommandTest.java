package dev.loopless.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
  @TempDir Path folder;

  private Cli compile(String source, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("model.mx"), source);
    return Cli.run("compile", file, "-o", folder, flags);
  }

  private String header() throws IOException {
    return Files.readString(folder.resolve("model.h")).replaceAll("\\s+", " ");
  }

  @Test
  void namesResultsAfterTheirVariablesAndFields() throws IOException {
    Cli compiled =
        compile(
            """
            "Scales a vector."
            @matexpr function scale(v::SVector{2}, k, on::Bool)
                on || return v, (size = 0, ok = false), k
                w = k * v
                return w, (size = 2, ok = true), k + 1
            end
            """);
    assertThat(compiled.out()).matches("scale: \\d+ operations\n");
    assertThat(header())
        .contains("Scales a vector.")
        .contains(
            "const double *v, double k, bool on, double *w, double *size, bool *ok, double *result4)");
  }

  @Test
  void aChoiceBetweenVariablesIsNamedOnlyByItsDeclaration() throws IOException {
    compile(
        """
        @matexpr function pick(a, b, P)
            @declare begin
                input(P, (2, 2), Symmetric())
                output(Q, Packed())
            end
            Q = 2P
            a > b ? (a, Q) : (b, P)
        end
        """);
    assertThat(header()).contains("const double *P, double *result1, double *Q)");
  }

  @Test
  void ignoresTopLevelExpressions() throws IOException {
    Cli compiled = compile("@matexpr f(x) = 2x\nprintln(f([1, 2] + 1))\n@assert f(1) == 3");
    assertThat(compiled).isEqualTo(new Cli(0, "f: 1 operation\n", ""));
  }

  @Test
  void aPrefixFreesANameThatCUses() throws IOException {
    assertThat(compile("@matexpr main(x) = x").err()).contains("--prefix");
    assertThat(compile("@matexpr main(x) = x", "--prefix", "my_").exitCode()).isZero();
    assertThat(header()).contains("void my_main(");
    assertThat(compile("@matexpr main(x) = x", "--prefix", "my-").err())
        .contains("cannot start a C name");
  }

  @Test
  void aRefusalLeavesEarlierOutputAlone() throws IOException {
    compile("@matexpr f(x) = x");
    String before = header();
    assertThat(compile("@matexpr g(x) = x\n@matexpr h(x) = x[2]").exitCode()).isEqualTo(2);
    assertThat(compile("g(x) = x").err()).contains("there is no kernel to compile");
    assertThat(header()).isEqualTo(before);
  }

  @Test
  void warnsOfAKernelThatCCompilersAreSlowOn() throws IOException {
    Cli compiled = compile("@matexpr f(A::SMatrix{23,23}, B::SMatrix{23,23}) = A * B");
    assertThat(compiled.err()).contains("model.mx:1:10: warning: f has 23805 operations");
    assertThat(compiled.exitCode()).isZero();
  }
}
