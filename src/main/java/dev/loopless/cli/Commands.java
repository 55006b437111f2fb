package dev.loopless.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The table of commands. */
@Command(
    name = "loopless",
    description = "Compiles small matrix mathematics, with its derivatives, to straight-line C.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Commands.Version.class)
final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          CompileCommand.class,
          RunCommand.class,
          SimplifyCommand.class,
          RenderCommand.class,
          CheckCommand.class,
          ExplainCommand.class,
          VerifyCommand.class,
          InitCommand.class,
          BuildCommand.class,
          TestCommand.class,
          ExerciseCommand.class,
          HighlightCommand.class,
          LspCommand.class);

  static {
    // picocli would search every jar for Groovy, and load converters for types that no flag has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
  }

  /** Reflecting on a command is slow, so only the one that the arguments name is set up. */
  static CommandLine forArguments(String... arguments) {
    List<Class<?>> needed = ALL;
    for (Class<?> command : ALL) {
      if (arguments.length > 0
          && command.getAnnotation(Command.class).name().equals(arguments[0])) {
        needed = List.of(command);
        break;
      }
    }
    CommandLine line = new CommandLine(new Commands());
    for (Class<?> command : needed) {
      line.addSubcommand(command);
    }
    return line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  /** Reads the version that Maven wrote into the jar. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"loopless " + Commands.class.getPackage().getImplementationVersion()};
    }
  }
}
