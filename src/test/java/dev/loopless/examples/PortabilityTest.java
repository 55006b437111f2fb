package dev.loopless.examples;

import static dev.loopless.examples.Examples.loopless;
import static dev.loopless.examples.Examples.silently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.uir.Target;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples' C under other compilers, languages and processors. */
@Tag("toolchain")
class PortabilityTest {
  @ParameterizedTest
  @CsvSource({
    "PORTABLE, gcc, clang",
    "AVX2, x86_64-linux-gnu-gcc, clang --target=x86_64-linux-gnu",
    "AVX512, x86_64-linux-gnu-gcc, clang --target=x86_64-linux-gnu",
    "NEON, aarch64-linux-gnu-gcc, clang --target=aarch64-linux-gnu"
  })
  void compilesSilently(Target target, String gcc, String clang) throws IOException {
    for (String floatType : List.of("f64", "f32")) {
      try (ScratchFolder workspace = new ScratchFolder()) {
        for (String stem : Examples.stems()) {
          loopless(
              "compile",
              Examples.source(stem),
              "-o",
              workspace.path(""),
              "--target",
              target,
              "--float",
              floatType);
          Path source = workspace.path(stem + ".c");
          for (String name : List.of(gcc, clang)) {
            CCompiler compiler = CCompiler.of(name).exactFor(target).with(CCompiler.WARNINGS);
            silently(workspace, compiler.command(), "-S", source, "-o", workspace.path("out.s"));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++"})
  void isCallableFromCxx(String cxx) throws IOException {
    try (ScratchFolder workspace = new ScratchFolder()) {
      StringBuilder includes = new StringBuilder();
      List<String> command = new ArrayList<>(List.of(cxx, "-std=c++11"));
      command.addAll(CCompiler.WARNINGS);
      for (String stem : Examples.stems()) {
        loopless("compile", Examples.source(stem), "-o", workspace.path(""));
        Path object = workspace.path(stem + ".o");
        silently(workspace, List.of("gcc", "-c"), workspace.path(stem + ".c"), "-o", object);
        command.add(object.toString());
        includes.append("#include \"").append(stem).append(".h\"\n");
      }
      String caller =
          """
          #include <iostream>
          int main() {
            double x[4] = {}, P[16] = {}, z[2] = {1, 1}, twist[6] = {1, 2, 3}, T[16], J[36], Ja[36], Jb[36];
            double A[16], B[4], K[4], R[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1}, M[4] = {1, 0, 0, 1};
            double X[8] = {0, 0, 1, 0, 1, 1, 0, 1}, U[8] = {}, energy, forces[8], stiffness[64];
            double state[3] = {}, landmark[2] = {1, 0};
            bool accepted;
            kalman(x, P, z, 0.1, 1, 1, x, P);
            linearize(x, 0, 0.1, x, A, B);
            riccati(A, B, P, P, 1, K, P);
            pose_exp(twist, T, J);
            between(T, T, T, J, twist, Ja, Jb);
            quadrilateral(X, U, 1, 1, &energy, forces, stiffness);
            ekf_update(state, R, z, M, landmark, 9.21, state, R, &accepted);
            std::cout << T[14] << ' ' << twist[0] << ' ' << energy << ' ' << accepted;
          }
          """;
      Path program = workspace.path("program");
      silently(workspace, command, workspace.write("caller.cpp", includes + caller), "-o", program);
      assertThat(silently(workspace, List.of(program.toString()))).isEqualTo("3 -1 0 1");
    }
  }

  @Test
  void singlePrecisionNeedsNoDoublesOnACortexM4() throws IOException {
    CCompiler compiler =
        CCompiler.of("arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16")
            .with("-std=c11", "-O2", "-c")
            .with(CCompiler.WARNINGS);
    try (ScratchFolder workspace = new ScratchFolder()) {
      for (String stem : Examples.stems()) {
        loopless("compile", Examples.source(stem), "-o", workspace.path(""), "--float", "f32");
        Path object = workspace.path(stem + ".o");
        silently(workspace, compiler.command(), workspace.path(stem + ".c"), "-o", object);
        String needed = silently(workspace, List.of("arm-none-eabi-nm", "-u", "-j"), object);
        assertThat(needed.lines())
            .as("what %s needs from libraries", stem)
            .allMatch(symbol -> symbol.matches("[a-z0-9]+f|memset|memcpy"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"native, f64, row", "avx2, f32, col", "neon, f64, col"})
  void theFilterPassesVerifyOnVectorTargets(String target, String floatType, String layout) {
    assertThat(
            loopless(
                "verify",
                Examples.source("ekf"),
                "--target",
                target,
                "--float",
                floatType,
                "--layout",
                layout))
        .doesNotContain("NOT CHECKED")
        .endsWith("no mismatch\n");
  }
}
