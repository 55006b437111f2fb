package dev.loopless.testing;

import dev.loopless.cli.Main;
import dev.loopless.front.api.Console;
import dev.loopless.source.DiagnosticPrinter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What one command line did, run inside the test's own JVM. */
public record Cli(int exitCode, String out, String err) {
  /** An array among the arguments stands for its elements. */
  public static Cli run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Main.run(
            new Console(new PrintWriter(out), new PrintWriter(err), DiagnosticPrinter.PLAIN),
            Arrays.stream(arguments)
                .flatMap(
                    each -> each instanceof Object[] many ? Arrays.stream(many) : Stream.of(each))
                .map(String::valueOf)
                .toArray(String[]::new));
    return new Cli(exitCode, out.toString(), err.toString());
  }

  /** The command that starts loopless in a JVM of its own. */
  public static List<String> inOwnJvm(List<String> javaOptions, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(javaOptions);
    command.addAll(
        List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName()));
    command.addAll(List.of(arguments));
    return command;
  }
}
