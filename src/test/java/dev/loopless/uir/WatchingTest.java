package dev.loopless.uir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run --trace} and {@code run --values}. */
class WatchingTest {
  @TempDir Path folder;

  private Cli run(String flag, String program) throws IOException {
    return Cli.run("run", flag, Files.writeString(folder.resolve("a.uir"), program));
  }

  @Test
  void aTraceHoldsOnlyWhatTheAssertsNeedAndEndsAtTheFirstFailure() throws IOException {
    Cli run = run("--trace", "%unused = div 1 0\n%a = add 1 2\n%t = assert %a 4\n%u = assert 1 1");
    assertThat(run.out()).isEqualTo("%a = add 1 2 → 3\n%t = assert %a 4 → fails\n");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void aProgramWithoutAssertsIsTracedWhole() throws IOException {
    assertThat(
            run(
                    "--trace",
                    """
                    %b = buffer 2 dtype=i32 slot=0
                    %cell = shrink %b 1 shape=[]
                    %s = store %cell 7
                    %b1 = after %b %s
                    """)
                .out())
        .isEqualTo(
            """
            %b = buffer 2 dtype=i32 slot=0 → [0 0]
            %cell = shrink %b 1 shape=[] → 0
            %s = store %cell 7
            %b1 = after %b %s → [0 7]
            # final values
            buffer %b = [0 7]
            """);
  }

  @Test
  void anErrorInOneCallLeavesTheOtherValuesRight() throws IOException {
    assertThat(
            run(
                "--values",
                """
                %x = param 0 dtype=i32
                %q = div 12 %x
                %bad = call %q 0
                %worse = add %bad 1
                %good = call %q 4
                %same = call %q 4
                """))
        .isEqualTo(
            new Cli(
                0,
                """
                %x has no value outside a call
                %q has no value outside a call
                %bad has no value: division by zero in %q
                %worse has no value: division by zero in %q
                %good = 3
                %same = 3
                """,
                ""));
  }

  @Test
  void valuesArePrintedAfterAFailedAssertAndLongVectorsAreCut() throws IOException {
    Cli run = run("--values", "%b = buffer 17 dtype=i32 slot=0\n%v = load %b\n%t = assert 1 2");
    String zeros = "0 ".repeat(16);
    assertThat(run.out()).isEqualTo("%v = [" + zeros + "…]\nbuffer %b = [" + zeros + "0]\n");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void flagsThatDoNotApplyAreRefused() throws IOException {
    assertThat(Cli.run("run", "--trace", "examples/kalman.mx").err()).contains("not for Matexpr");
    assertThat(Cli.run("run", "--values", "examples/let/fold.let").err()).contains("is for UIR");
    assertThat(Cli.run("run", "--trace", "--json", "examples/uir/swap.uir").exitCode())
        .isEqualTo(2);
  }
}
