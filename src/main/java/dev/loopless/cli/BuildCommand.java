package dev.loopless.cli;

import dev.loopless.compiler.Compilation;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.project.Build;
import dev.loopless.project.Input;
import dev.loopless.project.Inputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "build", description = "Compile a project's entry points.")
final class BuildCommand implements Subcommand {
  @Parameters(paramLabel = "ENTRY", description = "Entry points of loopless.toml (default: all).")
  List<String> names = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where to write (default: build, beside loopless.toml).")
  @Nullable Path folder;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    Inputs inputs = flags.inputs();
    List<Input> entries = inputs.entryPoints(names);
    Build build = new Build();
    List<Compilation> compilations = build.addAll(entries, folder, inputs.buildFolder());
    build.write();
    for (int i = 0; i < entries.size(); i++) {
      console.report(compilations.get(i).warnings());
      for (Compilation.Function function : compilations.get(i).functions()) {
        console.println(entries.get(i).stem() + ": " + function.summary());
      }
    }
    return Outcome.SUCCESS;
  }
}
