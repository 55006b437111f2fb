package dev.loopless.c.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The examples that use a wrapper, from their source to their answer. */
@Tag("toolchain")
class WrappedExamplesTest {
  private final Workbench bench = new Workbench();

  @AfterEach
  void close() {
    bench.close();
  }

  private void take(String example) throws IOException {
    Path file = Path.of("examples", example);
    Files.copy(file, bench.folder.path(file.getFileName().toString()));
  }

  /** The number at the end of a line that starts so. */
  private static double figure(String printed, String start) {
    String line = printed.lines().filter(each -> each.startsWith(start)).findAny().orElseThrow();
    return Double.parseDouble(line.replaceAll(".*: | pixels", ""));
  }

  @Test
  void theReadmeLeadsToAPythonCall() throws IOException {
    String[] parts = Files.readString(Path.of("README.md")).split("(?m)^```\\w*\n", -1);
    bench.folder.write("spring.mx", parts[1]);
    String commands =
        """
        loopless() { '%s' "$@" >/dev/null; }
        pip() { (cd "$2" && %s); }
        python() { PYTHONPATH=package/site command $PYTHON "$@"; }
        """
            .formatted(Path.of("bin/loopless").toAbsolutePath(), Workbench.PIP);
    assertThat(parts[3]).endsWith("# " + bench.shell(commands + parts[3]));
  }

  @Test
  void bundleAdjustmentEndsAtTheNoise() throws IOException {
    bench.compile(Path.of("examples/bundle_adjustment/reprojection.mx"), "", "--wrap ceres");
    take("bundle_adjustment/adjust.cpp");
    String printed =
        bench.shell(
            """
            gcc -c reprojection.c
            g++ -std=c++17 $STRICT -isystem /usr/include/eigen3 adjust.cpp reprojection.o -lceres -lglog
            ./a.out
            """);
    assertThat(figure(printed, "error before")).isGreaterThan(10);
    assertThat(figure(printed, "error after")).isBetween(0.4, 0.5);
  }

  @Test
  void theAttitudeFilterEndsWhereOctaveDoes() throws IOException {
    String commands =
        Files.readString(Path.of("docs/examples.md"))
            .split("cd examples/attitude\n|```\n\n## In other", -1)[1];
    String printed =
        bench.shell(
            """
            loopless() { '%s' "$@" >/dev/null; }
            cp -R '%s'/. .
            %s
            cd src && octave-cli --eval "
              for k = 1:2000, [q, bias] = attitude_step([0.01; 0; 0], 9.81 * [0; sin(0.3); cos(0.3)], 0.01); end
              printf('roll %%.9f, bias %%.9f', 2 * atan2(q(2), q(1)), bias(1))" 2>/dev/null
            """
                .formatted(
                    Path.of("bin/loopless").toAbsolutePath(),
                    Path.of("examples/attitude").toAbsolutePath(),
                    commands));
    assertThat(printed.lines()).hasSize(2).containsOnly(printed.lines().findFirst().orElseThrow());
    assertThat(printed).startsWith("roll 0.300");
  }

  @Test
  void thePoleSwingsUp() throws IOException {
    bench.compile(Path.of("examples/swing_up/cartpole.mx"), "", "--wrap casadi");
    take("swing_up/swing_up.py");
    String printed =
        bench.shell(
            "gcc $STRICT -shared -fPIC cartpole_casadi.c -o libcartpole.so -lm; $PYTHON swing_up.py");
    assertThat(figure(printed, "angle")).isLessThan(1e-3);
  }

  @Test
  void theParticlesFindTheRobot() throws IOException {
    bench.compile(Path.of("examples/particles.mx"), "", "--wrap python");
    take("particle_filter.py");
    String printed = bench.shell(Workbench.PIP + "; PYTHONPATH=site $PYTHON particle_filter.py");
    assertThat(figure(printed, "mean error")).isLessThan(0.25);
    assertThat(bench.folder.path("particle_filter.png")).isNotEmptyFile();
  }
}
