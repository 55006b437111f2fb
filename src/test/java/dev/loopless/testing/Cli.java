package dev.loopless.testing;

import dev.loopless.cli.Main;
import dev.loopless.compiler.Console;
import dev.loopless.source.DiagnosticPrinter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What one command line did, run inside the test's own JVM. */
public record Cli(int exitCode, String out, String err) {
  public static Cli run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.run(
            new Console(new PrintWriter(out), new PrintWriter(err), DiagnosticPrinter.PLAIN),
            Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Cli(exitCode, out.toString(), err.toString());
  }
}
