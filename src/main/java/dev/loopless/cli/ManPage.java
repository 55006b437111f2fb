package dev.loopless.cli;

import dev.loopless.source.SourceFile;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The man page, in roff: a fixed frame around a section for each command. */
final class ManPage {
  private final StringBuilder commands = new StringBuilder();

  private ManPage() {}

  static String of(CommandSpec root) {
    ManPage page = new ManPage();
    root.subcommands().values().forEach(command -> page.describe(command.getCommandSpec()));
    return SourceFile.resource(ManPage.class, "loopless.1")
        .text()
        .replace("@VERSION@", root.version()[0])
        .replace("@COMMANDS@\n", page.commands);
  }

  private void describe(CommandSpec command) {
    String operands =
        command.positionalParameters().stream()
            .map(operand -> " " + synopsis(operand))
            .collect(Collectors.joining());
    macro(".SS", command.qualifiedName() + operands);
    text(command.usageMessage().description());
    command.positionalParameters().forEach(operand -> item(operand.paramLabel(), operand));
    for (OptionSpec option : command.options()) {
      if (!option.hidden() && !option.usageHelp() && !option.versionHelp()) {
        String value = option.arity().max() == 0 ? "" : " " + synopsis(option);
        item(String.join(", ", option.names()) + value, option);
      }
    }
    command.subcommands().values().stream()
        .map(CommandLine::getCommandSpec)
        .forEach(this::describe);
  }

  private static String synopsis(ArgSpec argument) {
    boolean repeats = argument.isPositional() && argument.isMultiValue();
    String label = argument.paramLabel() + (repeats ? "..." : "");
    return argument.arity().min() == 0 ? "[" + label + "]" : label;
  }

  private void item(String term, ArgSpec argument) {
    macro(".TP\n.B", term);
    text(argument.description());
  }

  private void macro(String name, String argument) {
    commands.append(name).append(" \"").append(escaped(argument)).append("\"\n");
  }

  /** The zero-width character keeps a line that starts with a dot from being a request. */
  private void text(String[] lines) {
    commands.append("\\&").append(escaped(String.join(" ", lines))).append('\n');
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-").replace("\"", "\\(dq");
  }
}
