package dev.loopless.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.lower.validate.Miscompilation;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.DiagnosticPrinter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;

/** The entry point: turns arguments into a command, and whatever happens into an exit code. */
public final class Main {
  /** Parsers and the elaborator recurse up to their stated nesting limits, which this covers. */
  static final long STACK_BYTES = 1L << 30;

  private Main() {}

  public static void main(String[] arguments) {
    Console console =
        new Console(
            new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
            new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Boolean.getBoolean("loopless.colour")
                ? DiagnosticPrinter.COLOURED
                : DiagnosticPrinter.PLAIN);
    Rehearsal rehearsal = new Rehearsal();
    Runnable command = () -> System.exit(run(console, arguments, rehearsal::await));
    try {
      new Thread(null, command, "loopless", STACK_BYTES).start();
    } catch (OutOfMemoryError noThread) {
      Outcome refusal =
          refuse(console, "cannot start a thread with its stack: raise ulimit -v, -d or -u");
      console.err().flush();
      System.exit(refusal.exitCode());
    }
    rehearsal.perform(arguments);
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Console console, String... arguments) {
    return run(console, arguments, () -> {});
  }

  private static int run(Console console, String[] arguments, Runnable beforeCommand) {
    Outcome outcome = outcome(console, arguments, beforeCommand);
    if (console.out().checkError()) {
      outcome = refuse(console, "cannot write to standard output");
    }
    console.err().flush();
    return outcome.exitCode();
  }

  private static Outcome outcome(Console console, String[] arguments, Runnable beforeCommand) {
    try {
      return dispatch(console, arguments, beforeCommand);
    } catch (CommandLine.ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      console.report(
          List.of(
              Diagnostic.error(null, String.valueOf(e.getMessage()))
                  .withHelp("see '" + command + " --help'")));
      return Outcome.BAD_INPUT;
    } catch (DiagnosticException e) {
      console.report(e.diagnostics());
      return Outcome.BAD_INPUT;
    } catch (OutOfMemoryError e) {
      console.report(
          List.of(
              Diagnostic.error(null, "the input needs more memory than Java was given")
                  .withHelp("give it more with LOOPLESS_JAVA_OPTS, such as -Xmx4g")));
      return Outcome.BAD_INPUT;
    } catch (Miscompilation e) {
      console.report(
          List.of(
              Diagnostic.error(null, "validation failed: " + e.getMessage())
                  .withNote(null, "this is a bug in loopless; please report it")));
      return Outcome.INTERNAL_ERROR;
    } catch (RuntimeException | Error e) {
      console.err().print("internal error: this is a bug in loopless; please report it\n");
      e.printStackTrace(console.err());
      return Outcome.INTERNAL_ERROR;
    }
  }

  private static Outcome dispatch(Console console, String[] arguments, Runnable beforeCommand) {
    CommandLine line = Commands.forArguments(arguments).setOut(console.out());
    CommandLine.ParseResult parsed = line.parseArgs(arguments);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return Outcome.SUCCESS;
    }
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine last = path.get(path.size() - 1);
    if (last.getCommand() instanceof Subcommand command) {
      beforeCommand.run();
      return command.run(console);
    }
    last.usage(console.err());
    return Outcome.BAD_INPUT;
  }

  private static Outcome refuse(Console console, String message) {
    console.report(List.of(Diagnostic.error(null, message)));
    return Outcome.BAD_INPUT;
  }
}
