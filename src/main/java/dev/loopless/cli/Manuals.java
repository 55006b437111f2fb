package dev.loopless.cli;

import dev.loopless.source.OutputFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the man page and the shell completion from the commands' own descriptions. */
public final class Manuals {
  private Manuals() {}

  /** The one argument is the {@code share} folder of an installation. */
  public static void main(String[] arguments) {
    Path share = Path.of(arguments[0]);
    CommandLine line = Commands.forArguments();
    Map<Path, String> files = new TreeMap<>();
    files.put(share.resolve("man/man1/loopless.1"), ManPage.of(line.getCommandSpec()));
    offerLowerCase(line.getCommandSpec());
    files.put(
        share.resolve("bash-completion/completions/loopless"), AutoComplete.bash("loopless", line));
    OutputFiles.write(files);
  }

  /** An enum's values are offered as users write them, not as Java does. */
  private static void offerLowerCase(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.type().isEnum()) {
        List<String> values =
            Stream.of(option.type().getEnumConstants())
                .map(value -> value.toString().toLowerCase(Locale.ROOT))
                .toList();
        command.remove(option).addOption(option.toBuilder().completionCandidates(values).build());
      }
    }
    command.subcommands().values().forEach(each -> offerLowerCase(each.getCommandSpec()));
  }
}
