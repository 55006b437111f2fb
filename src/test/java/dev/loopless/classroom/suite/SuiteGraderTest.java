package dev.loopless.classroom.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Grades shell scripts that stand for students' compilers, each with one typical fault. */
class SuiteGraderTest {
  private static final String FAILS = "# expect: assert_fail\n%t = assert 1 2\n";
  private static final String INVALID = "# expect: invalid\n%t = assert 1\n";
  private static final String PARAM = "%x = param 0 dtype=f32\n";
  private static final String PLUS_ZERO = "# simplify: max_ops=1\n" + PARAM + "%out = add %x 0.0\n";
  private static final String FILL =
      "# render\n%b = buffer 1 dtype=i32 slot=0\n%v = stack 7\n%s = store %b %v\n%b1 = after %b %s\n";

  @TempDir Path folder;

  static Stream<Arguments> attempts() {
    return Stream.of(
        Arguments.of(FAILS, "echo 'assert failed: %t' >&2; exit 1", "1 passed, 0 failed"),
        Arguments.of(FAILS, "exit 0", "run exited with 0, but must exit with 1 (assert_fail)"),
        Arguments.of(FAILS, "yes", "run printed more than 128 MB"),
        Arguments.of(FILL, "exit 0", "render printed no function called kernel"),
        Arguments.of(
            FILL,
            "echo 'void kernel(int *b) { b[0] = 7; b[1] = 0; }'",
            "writes b0[1], which is past"),
        Arguments.of(
            FILL,
            "echo 'void kernel(int *); void up(int *b) { ++*b; kernel(b); } void kernel(int *b) { if (*b < 7) up(b); }'",
            "not loopless: up calls itself"),
        Arguments.of(
            FILL,
            "echo 'int f(int); int f(int x) { int f = x; return f + (1); } void kernel(int *b) { *b = f(f(5)); }'",
            "1 passed, 0 failed"),
        Arguments.of(
            FAILS, "echo 'assert failed: %u' >&2; exit 1", "the one line 'assert failed: %t'"),
        Arguments.of(FAILS, "sleep 60", "run ran past the time limit of 1 s"),
        Arguments.of(INVALID, "echo oops >&2; exit 2", "a line that starts 'invalid:'"),
        Arguments.of(PLUS_ZERO, "cat \"$2\"", "1 passed, 0 failed"),
        Arguments.of(
            PLUS_ZERO,
            "echo '%out = param 0 dtype=f32'",
            "must be 0.0, but is -0.0\n    with %x = -0.0"),
        Arguments.of(PLUS_ZERO, "echo '%out = const 1'", "%out must stay f32, but became i32"),
        Arguments.of(
            PLUS_ZERO,
            "echo '%out = param 1 dtype=f32'",
            "a param that the original does not have"),
        Arguments.of(PLUS_ZERO, "echo nonsense", "simplify printed an invalid program"),
        Arguments.of(
            PLUS_ZERO,
            "echo '" + PARAM + "%y = add %x 0.0\n%out = mul %y 1.0'",
            "still needs 2 operations"),
        Arguments.of(
            FILL, "echo '/* for */ void kernel(int *b) { *b = 7; }'", "1 passed, 0 failed"),
        Arguments.of(
            FILL, "echo 'void kernel(int *b) { while (*b < 7) ++*b; }'", "it has the word 'while'"),
        Arguments.of(
            FILL, "echo 'void kernel(int *b) { *b = 8; }'", "b0[0] must be 7, but the C leaves 8"),
        Arguments.of(
            FILL, "echo 'void kernel(int *b) { *b = 7 << (*b - 32); }'", "the compiled C exited"),
        Arguments.of(
            "# expect: pass\n%t = assert 1 2\n",
            "exit 0", "the test is wrong: it expects pass, but the result is assert_fail"),
        Arguments.of(
            "# simplify: max_ops=0\n" + PARAM,
            "exit 0",
            "the test is wrong: it has no value named %out"),
        Arguments.of("%t = assert 1 1\n", "exit 0", "the test is wrong: it needs a comment"));
  }

  @ParameterizedTest
  @MethodSource("attempts")
  void saysWhatIsWrong(String test, String script, String report) throws IOException {
    Files.writeString(folder.resolve("one.uir"), test);
    Path compiler = Files.writeString(folder.resolve("my compiler.sh"), script);
    String limit = script.startsWith("sleep") ? "1" : "60";
    Cli graded = Cli.run("test", folder, "--compiler", "sh '" + compiler + "'", "--timeout", limit);
    boolean passes = report.startsWith("1 passed");
    assertThat(graded.out())
        .contains(report)
        .endsWith(passes ? "1 passed, 0 failed\n" : "0 passed, 1 failed\n");
    assertThat(graded.exitCode()).isEqualTo(passes ? 0 : 1);
  }

  @Test
  void refusesAnEmptyFolderAndAMissingCompiler() throws IOException {
    assertThat(Cli.run("test", folder).err()).contains("there is no .uir file in");
    Files.writeString(folder.resolve("one.uir"), FAILS);
    Cli graded = Cli.run("test", folder, "--compiler", folder.resolve("absent"));
    assertThat(graded.exitCode()).isEqualTo(2);
    assertThat(graded.err()).contains("cannot run");
  }
}
