package dev.loopless.cli;

import dev.loopless.compiler.Compilation;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.project.Build;
import dev.loopless.project.Input;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compile", description = "Write a file's kernels as STEM.c and STEM.h.")
final class CompileCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionFlags.PROGRAM)
  Path path;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where to write (default: the current folder).")
  @Nullable Path folder;

  @Option(
      names = "--depfile",
      paramLabel = "FILE",
      arity = "0..1",
      description = "List the files that were needed, for make or Ninja (default: DIR/STEM.d).")
  @Nullable Path depfile;

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    Input input = flags.input(path);
    Path place = input.folder(folder, Path.of(""));
    Build build = new Build();
    Compilation compilation = build.add(input, place, depfile(input, place));
    build.write();
    console.report(compilation.warnings());
    compilation.functions().forEach(function -> console.println(function.summary()));
    return Outcome.SUCCESS;
  }

  private @Nullable Path depfile(Input input, Path place) {
    if (depfile == null) {
      return input.depfile();
    }
    return depfile.toString().isEmpty() ? place.resolve(input.stem() + ".d") : depfile;
  }
}
