package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A debug build takes at most four times the stack that {@code explain} names. */
class UnoptimizedStackTest {
  private static final String SOURCE =
      """
      @matexpr function k(A::SMatrix{6,6}, B::SMatrix{6,6})
          C = A \\ (B * A')
          max.(C, B), [norm(C[:, j]) for j in 1:6]
      end
      """;

  @ParameterizedTest
  @ValueSource(strings = {"portable", "native"})
  void asGccMeasuresIt(String target, @TempDir Path folder) throws Exception {
    NativeProgram program = new NativeProgram(folder);
    program.compile(SOURCE, "--target", target);
    program.run("gcc -O0 -march=native -Wall -Wextra -Wshadow -Werror -fstack-usage -c k.c");
    long kernel = 0;
    long helper = 0;
    for (String line : Files.readAllLines(folder.resolve("k.su"))) {
      long bytes = Long.parseLong(line.split("\t", -1)[1]);
      kernel += line.contains(":k\t") ? bytes : 0;
      helper = Math.max(helper, line.contains(":k\t") ? 0 : bytes);
    }
    Matcher figure =
        Pattern.compile("and ([0-9,]+) of stack")
            .matcher(Cli.run("explain", folder.resolve("k.mx"), "--target", target).out());
    assertThat(figure.find()).isTrue();
    long named = Long.parseLong(figure.group(1).replace(",", ""));
    assertThat(kernel + helper).isBetween(named / 2, 4 * named);
  }
}
