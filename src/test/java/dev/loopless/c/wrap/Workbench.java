package dev.loopless.c.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A folder in which a test types a user's commands. */
final class Workbench implements AutoCloseable {
  /** Installs the package in the folder for {@code PYTHONPATH=site}, with no network. */
  static final String PIP =
      "$PYTHON -m pip install -q --no-build-isolation --no-index --no-deps --target site .";

  final ScratchFolder folder = new ScratchFolder();

  /** Copies a resource here. */
  Path take(String name) {
    return folder.write(name, SourceFile.resource(Workbench.class, name).text());
  }

  /** Compiles into a folder here, without a warning. */
  void compile(Path source, String into, String flags) {
    Cli run = Cli.run("compile", source, "-o", folder.path(into), flags.strip().split(" +"));
    assertThat(run.err()).isEmpty();
    assertThat(run.exitCode()).isZero();
  }

  /** What a script prints, given that it succeeds. {@code $PYTHON} has NumPy and CasADi. */
  String shell(String script) {
    String settings =
        "cd \"$0\"; PYTHON=${PYTHON:-python3} STRICT='-Wall -Wextra -Wpedantic -Wshadow -Werror'\n";
    Finished run =
        folder.run(
            List.of("bash", "-ec", settings + script, folder.path("").toString()),
            Duration.ofMinutes(10));
    assertThat(run.succeeded()).as("%s%n%s%n%s", script, run.out(), run.err()).isTrue();
    return run.out();
  }

  @Override
  public void close() {
    folder.close();
  }
}
