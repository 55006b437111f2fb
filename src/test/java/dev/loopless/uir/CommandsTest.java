package dev.loopless.uir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on UIR files that are unusual in their form or their size. */
class CommandsTest {
  private static final String STORE_OUT =
      "%b = buffer 1 dtype=i32 slot=0\n%cell = shrink %b 0 shape=[]\n%s = store %cell %out\n%b1 = after %b %s\n";

  @TempDir Path folder;

  @Test
  void markLineEndsTabsAndAccentsChangeNothing() throws IOException {
    Cli run = run("run", "\uFEFF# é 😀\r\n\t%a=add\t1 2 # ü\r\n\r\n%t = assert %a 4");
    assertThat(run.err()).startsWith("assert failed: %t\n").contains(":4:6: note: the left is 3");
  }

  @Test
  void aCommentEndsWithItsLineWhereLinesEndInCarriageReturns() throws IOException {
    assertThat(run("run", "# old\r%t = assert 1 2\r").err()).startsWith("assert failed: %t\n");
    assertThat(run("run", "# stray \r%t = assert 1 2\n").exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "simplify", "render", "check", "explain"})
  void everyCommandCallsAStaticErrorInvalid(String command) throws IOException {
    Cli run = run(command, "%out = add 1 true\n");
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith("invalid: " + folder.resolve("test.uir") + ":1:14: error: ");
  }

  @Test
  void simplifyNeedsAnOutAndRenderNeedsBoundParams() throws IOException {
    assertThat(run("simplify", "%x = const 1").err()).contains("a statement named %out");
    assertThat(run("render", "%out = param 0 dtype=i32\n" + STORE_OUT).err())
        .contains("no value outside a call");
  }

  @Test
  void renderRefusesAKernelNameThatIsNotC() throws IOException {
    assertThat(run("render", "dialect extended\nkernel \"f(); int g\"").err())
        .contains(":2:1: error: the kernel's name is not a C identifier");
  }

  @Test
  void simplifyKeepsNamesAndAvoidsThem() throws IOException {
    Cli run = run("simplify", "%1 = param 0 dtype=f32\n%out = recip %1\n%unused = mul %out 2.0\n");
    assertThat(run.out()).isEqualTo("%1 = param 0 dtype=f32\n%out = recip %1\n");
    assertThat(
            run(
                    "simplify",
                    "%2 = param 0 dtype=i32\n%p = param 1 dtype=i32\n%f = mul %p %p\n%g = xor %f 1\n%out = call %g 0 %2")
                .out())
        .isEqualTo("%2 = param 0 dtype=i32\n%1 = mul %2 %2\n%out = xor %1 1\n");
  }

  @Test
  void jsonGivesTheLastVersions() {
    assertThat(Cli.run("run", "--json", "examples/uir/swap.uir").out())
        .isEqualTo("{\"kernel\":\"kernel\",\"buffer\":\"b0\",\"dtype\":\"i32\",\"data\":[2,1]}\n");
  }

  @Test
  void theDrawingShowsWhatAStoreWaitsFor() {
    assertThat(Cli.run("explain", "--dot", "examples/uir/swap.uir").out())
        .startsWith("digraph")
        .contains("%s = store %left %y", "[style=dashed]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "simplify", "render"})
  void deepChainsOfOpsAndCallsNeedNoStack(String command) throws IOException {
    int depth = 20_000;
    String text =
        "%f0 = param 0 dtype=i32\n"
            + lines(
                depth,
                n -> "%g" + n + " = call %f" + (n - 1) + " %f0\n%f" + n + " = add %g" + n + " 1")
            + "%out = call %f"
            + depth
            + " 0\n%t = assert %out "
            + depth
            + "\n"
            + STORE_OUT;
    assertThat(run(command, text).exitCode()).isZero();
  }

  @Test
  void aStoreCostsNoMoreInALargeBuffer() throws IOException {
    int stores = 5000;
    String text =
        "%b0 = buffer "
            + Limits.ELEMENTS
            + " dtype=i32 slot=0\n"
            + lines(
                stores,
                n ->
                    "%cN = shrink %bP N shape=[]\n%sN = store %cN N\n%bN = after %bP %sN\n%vN = load %bN\n%xN = index %vN N\n%tN = assert %xN N"
                        .replace("N", "" + n)
                        .replace("P", "" + (n - 1)));
    assertThat(run("run", text)).isEqualTo(new Cli(0, "", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "render"})
  void exponentialCallsAreRefusedByTheirLimit(String command) throws IOException {
    String text =
        "%x = param 0 dtype=i32\n%f0 = add %x 1\n"
            + lines(60, n -> "%f" + n + " = call %f" + (n - 1) + " %f" + (n - 1))
            + "%out = call %f60 0\n%t = assert %out 0\n"
            + STORE_OUT;
    assertThat(run(command, text).err())
        .startsWith("invalid: ")
        .contains(":63:8: error: ", "calls passes the limit of");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "render"})
  void copyingTooManyLanesIsRefused(String command) throws IOException {
    String text =
        "%a = buffer N dtype=f32 slot=0\n%b = buffer N dtype=f32 slot=1\n%x = load %a\n%s = store %b %x\n%b1 = after %b %s\n%y = load %b1\n%t = assert %x %y";
    assertThat(run(command, text.replace("N", "" + Limits.ELEMENTS)).err())
        .contains("the limit of " + Limits.LANES + " lanes");
  }

  @Test
  void aChainRendersInAHeapThatIsTooSmallToSimplifyIt() throws IOException {
    String text =
        "%b = buffer 1 dtype=i32 slot=0\n%cell = shrink %b 0 shape=[]\n%x0 = load %cell\n"
            + lines(40_000, n -> "%x" + n + " = mul %x" + (n - 1) + " %x0")
            + "%s = store %cell %x40000\n%b1 = after %b %s\n%out = add %x40000 1\n";
    Path file = Files.writeString(folder.resolve("chain.uir"), text);
    assertThat(inSmallHeap("render", file).out()).endsWith("}\n");
    Finished refused = inSmallHeap("simplify", file);
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("more memory than Java was given", "LOOPLESS_JAVA_OPTS");
  }

  private static Finished inSmallHeap(String command, Path file) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      return workspace.run(
          Cli.inOwnJvm(List.of("-Xmx22m"), command, file.toString()), Duration.ofMinutes(5));
    }
  }

  @Test
  void aHopelessFileGetsABoundedReport() throws IOException {
    String report = run("run", lines(5000, n -> "not a statement")).err();
    assertThat(report.lines().filter(line -> line.startsWith("invalid:"))).hasSize(25);
    assertThat(report).endsWith("note: checking stops after 25 errors\n");
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(line)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private Cli run(String command, String text) throws IOException {
    return Cli.run(command, Files.writeString(folder.resolve("test.uir"), text));
  }
}
