package dev.loopless.cli;

import dev.loopless.classroom.Assignment;
import dev.loopless.classroom.Exercises;
import dev.loopless.classroom.Handout;
import dev.loopless.classroom.play.PlayServer;
import dev.loopless.classroom.play.Workbench;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.source.DiagnosticException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "play", description = "Work on an exercise in your browser, until Ctrl-C.")
final class ExercisePlayCommand implements Subcommand {
  private static final int LAST_PORT = 65_535;

  @Parameters(index = "0", paramLabel = "NAME", description = ExerciseCommand.NAME_OR_HANDOUT)
  String name;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE.g4",
      description =
          "The grammar to edit (default: the starter's name, in the handout's folder or else here).")
  @Nullable Path file;

  @Option(names = "--port", paramLabel = "N", description = "The port (default: any that is free).")
  int port;

  @Override
  public Outcome run(Console console) {
    if (port < 0 || port > LAST_PORT) {
      throw new DiagnosticException(null, "a port is a number from 0 to " + LAST_PORT);
    }
    Assignment assignment = Exercises.findAssignment(name);
    Path grammar = file == null ? usualFile(assignment) : file;
    try (PlayServer server =
        new PlayServer(new Workbench(assignment, grammar), port, console.err())) {
      console.println("Open " + server.url());
      console.println("The page saves to " + grammar + ". Press Ctrl-C here to stop.");
      console.out().flush();
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Outcome.SUCCESS;
  }

  private Path usualFile(Assignment assignment) {
    String starter = assignment.handedOut().name();
    Path named = Path.of(name);
    if (!Files.isDirectory(named)) {
      return named.resolveSibling(starter);
    }
    return assignment instanceof Handout || Files.exists(named.resolve(starter))
        ? named.resolve(starter)
        : Path.of(starter);
  }
}
