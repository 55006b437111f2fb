package dev.loopless.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds a test's own C around what {@code compile} writes, in a folder. */
public record NativeProgram(Path folder) {
  /** Compiles a program as {@code k.mx}, and returns the header. */
  public String compile(String source, Object... flags) throws IOException {
    Cli compiled =
        Cli.run("compile", Files.writeString(folder.resolve("k.mx"), source), "-o", folder, flags);
    assertThat(compiled.exitCode()).as(compiled.err()).isZero();
    return Files.readString(folder.resolve("k.h"));
  }

  /**
   * What the body of a {@code main} prints, in a strict build with the sanitizer of undefined
   * behaviour.
   */
  public String printedBy(String body) throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("main.c"),
        "#include <math.h>\n#include <stdio.h>\n#include \"k.h\"\nint main(void) {\n"
            + body
            + "}\n");
    run(
        "gcc -std=c99 -march=native -Wall -Wextra -Wpedantic -Wshadow -Werror -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover main.c k.c -lm");
    return run(folder.resolve("a.out").toString());
  }

  /** The output of a command whose words are parted by spaces. It must succeed. */
  public String run(String command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command.split(" "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
