package dev.loopless.cli;

import dev.loopless.c.CFiles;
import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Outcome;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compile", description = "Write a file's kernels as STEM.c and STEM.h.")
final class CompileCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = "Matexpr (.mx, .jl).")
  Path path;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where to write (default: the current folder).")
  Path folder = Path.of("");

  @Mixin OptionFlags flags;

  @Override
  public Outcome run(Console console) {
    SourceFile file = SourceFile.read(path);
    if (!Driver.isMatexpr(file)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  null, "compile reads Matexpr, but " + path + " ends in neither .mx nor .jl")
              .withHelp("'loopless render' prints the C of a UIR file"));
    }
    Compilation compilation = new Compiler(flags.options()).compile(file);
    if (compilation.functions().isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(new Span(file, 0, 0), "there is no kernel to compile")
              .withHelp("put @matexpr before each function that C should call"));
    }
    String name = path.getFileName().toString();
    String stem = name.substring(0, name.lastIndexOf('.'));
    CFiles c = compilation.cFiles(stem);
    OutputFiles.write(
        new TreeMap<>(
            Map.of(
                folder.resolve(stem + ".h"),
                c.header(),
                folder.resolve(stem + c.extension()),
                c.source())));
    console.report(compilation.warnings());
    for (Compilation.Function function : compilation.functions()) {
      console.println(
          function.name()
              + ": "
              + function.operations()
              + (function.operations() == 1 ? " operation" : " operations"));
    }
    return Outcome.SUCCESS;
  }
}
