package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.project.Template;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Make a project that builds and runs.")
final class InitCommand implements Subcommand {
  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description = "Its folder, which also names it (default: the current folder).")
  Path folder = Path.of("");

  @Override
  public Outcome run(Console console) {
    Template.write(folder).forEach(path -> console.println("wrote " + path));
    console.println("in that project, try 'loopless run main' and 'loopless build'");
    return Outcome.SUCCESS;
  }
}
