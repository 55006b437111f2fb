package dev.loopless.c.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each wrapper inside the real tool, which checks the kernels by its own arithmetic. */
@Tag("toolchain")
class ConsumersTest {
  /** The opposite of each default. */
  private static final String OTHER = "--float f32 --layout row --target native";

  private final Workbench bench = new Workbench();

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @CsvSource({"'', float64", OTHER + " --prefix my_, float32"})
  void numpy(String flags, String dtype) {
    bench.compile(bench.take("model.mx"), "", "--wrap python " + flags);
    bench.take("in_numpy.py");
    bench.shell("CFLAGS='-Wall -Wextra -Werror' " + Workbench.PIP);
    bench.shell("PYTHONPATH=site $PYTHON -W error in_numpy.py " + dtype);
  }

  @ParameterizedTest
  @CsvSource({"'', 1e-12", OTHER + ", 1e-4"})
  void casadi(String flags, String tolerance) {
    bench.compile(bench.take("model.mx"), "", "--wrap casadi " + flags);
    bench.take("in_casadi.py");
    bench.shell("gcc $STRICT -march=native -shared -fPIC model.c model_casadi.c -o model.so -lm");
    bench.shell("$PYTHON in_casadi.py " + tolerance);
  }

  @ParameterizedTest
  @CsvSource({"'', double", OTHER + ", single"})
  void octave(String flags, String type) {
    bench.compile(bench.take("model.mx"), "", "--wrap mex " + flags);
    bench.take("in_octave.m");
    bench.shell(
        """
        gcc -march=native -fPIC -c model.c
        for gateway in *_mex.c; do CFLAGS=$STRICT mkoctfile --mex $gateway model.o; done
        octave-cli --norc --eval "real_type = '%s'; in_octave"
        """
            .formatted(type));
  }

  /** All in one program, because Eigen's and Ceres's headers take long to compile. */
  @Test
  void eigenAndCeres() {
    Path model = bench.take("model.mx");
    Path residuals = bench.take("residuals.mx");
    bench.compile(model, "double", "--wrap eigen");
    bench.compile(residuals, "double", "--wrap ceres");
    bench.compile(model, "float", "--wrap eigen --prefix f_ " + OTHER);
    bench.compile(residuals, "float", "--wrap ceres --prefix f_ " + OTHER);
    bench.take("in_cxx.cpp");
    String complaints =
        bench.shell(
            """
            for source in */*.c; do gcc $STRICT -march=native -c $source -o $source.o; done
            g++ -std=c++17 $STRICT -isystem /usr/include/eigen3 in_cxx.cpp */*.o -lceres -lglog
            ./a.out
            """);
    assertThat(complaints).isEmpty();
  }
}
