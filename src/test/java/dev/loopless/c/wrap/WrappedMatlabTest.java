package dev.loopless.c.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MATLAB functions with state, structs and integers, in the tools that they are wrapped for. */
@Tag("toolchain")
class WrappedMatlabTest {
  private static final Path FOLDER =
      Path.of("src/test/resources/dev/loopless/lang/matlab/kernel").toAbsolutePath();
  private static final String MIXED =
      "struct('p', [1.5 2]), struct('m', {2.5, 0.5}), ones(2, 3, 2) / 3, 'twice', coder.Constant(2), @sin, int32([1 2]), {false}";

  private final Workbench bench = new Workbench();

  @AfterEach
  void close() {
    bench.close();
  }

  private void compile(String name, String arguments, String... flags) {
    Cli run =
        Cli.run(
            "compile",
            FOLDER.resolve(name + ".m"),
            "--args",
            arguments,
            "-o",
            bench.folder.path(""),
            flags);
    assertThat(run.err()).isEmpty();
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void gatewaysDoWhatTheFunctionsDoInOctave() {
    compile("tracker", "[0; 0], 0", "--wrap=mex");
    compile("lag_kept", "[0; 0]", "--wrap=mex");
    compile("mixed", MIXED, "--wrap=mex", "--nargout=5", "--layout=row");
    bench.shell(
        """
        for gateway in *_mex.c; do CFLAGS=$STRICT mkoctfile --mex $gateway ${gateway%%_mex.c}.c; done
        octave-cli --norc --path '%s' --eval against_mex
        """
            .formatted(FOLDER));
  }

  @Test
  void pythonAndCasadiReturnTheNextState() {
    compile("lag_kept", "[0; 0]", "--wrap=python,casadi");
    bench.folder.write(
        "use.py",
        """
        import casadi, lag_kept
        _, state = lag_kept.lag_kept([4, 8], lag_kept.lag_kept_init())
        print(*lag_kept.lag_kept([4, 8], state)[0])
        print(casadi.external("lag_kept", "./lag_casadi.so")([4, 8], 1, [2, 4])[0])
        """);
    assertThat(
            bench.shell(
                Workbench.PIP
                    + "\ngcc -shared -fPIC lag_kept_casadi.c lag_kept.c -o lag_casadi.so\nPYTHONPATH=site $PYTHON use.py"))
        .isEqualTo("3.0 6.0\n[3, 6]\n");
  }

  @Test
  void eigenUpdatesAnObjectInPlace() {
    compile("lag_given", "Lag(0.5), [0; 0]", "--wrap=eigen");
    bench.folder.write(
        "use.cpp",
        """
        #include "lag_given.hpp"
        int main() {
          lag_given_lag lag = lag_given_init();
          lag_given(lag, {4, 8});
          return lag_given(lag, {4, 8}) != Eigen::Vector2d(3, 6);
        }
        """);
    bench.shell(
        "gcc $STRICT -c lag_given.c; g++ $STRICT -isystem /usr/include/eigen3 use.cpp lag_given.o; ./a.out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tracker | --args=[1.5;2],0.5 --jacobian=y:u --target=native --shared=gain",
        "tracker | --args=single([1.5;2]),single(0.5) --optimize=size --batch",
        "newton | --jacobian=x:a --jacobian=x:model(1) --float=f32"
      })
  void verifies(String name, String flags) {
    Cli run = Cli.run("verify", FOLDER.resolve(name + ".m"), "--samples=7", flags.split(" ", -1));
    assertThat(run.out()).as(run.err()).endsWith("no mismatch\n");
  }
}
