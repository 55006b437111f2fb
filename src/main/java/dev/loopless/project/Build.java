package dev.loopless.project;

import dev.loopless.c.CFiles;
import dev.loopless.c.CRenderer;
import dev.loopless.c.wrap.WrapJob;
import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Wrapping;
import dev.loopless.front.api.Language;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.lang.Languages;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compiles programs to C, and writes nothing until all of them have compiled. */
public final class Build {
  private final Map<Path, String> texts = new LinkedHashMap<>();
  private final List<Depfile> rules = new ArrayList<>();
  private final Set<Path> claimed = new HashSet<>();

  public Compilation add(Input input, Path folder, @Nullable Path depfile) {
    Compilation compilation = compile(input);
    WrapJob wrapped = new Wrapping(input.options()).files(compilation.functions(), input.stem());
    CFiles c = wrapped.cFiles();
    Path source = folder.resolve(input.stem() + c.extension());
    Path header = folder.resolve(input.stem() + ".h");
    String elsewhere = "move it away, or write to another folder with -o DIR";
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(source, c.source());
    files.put(header, c.header());
    wrapped.files().forEach((name, text) -> files.put(folder.resolve(name), text));
    files.keySet().forEach(path -> requireOurs(path, CRenderer::isGenerated, elsewhere));
    files.forEach(this::put);
    if (depfile != null) {
      Depfile rule =
          new Depfile(
              depfile,
              List.copyOf(files.keySet()),
              Prerequisites.of(compilation.inputs(), input.sources(), folder));
      requireOurs(depfile, Depfile::isGenerated, elsewhere + " or --depfile FILE");
      put(depfile, rule.text());
      rules.add(rule);
    }
    return compilation.withMoreWarnings(wrapped.warnings());
  }

  /** Adds each input, or refuses with the errors of them all. */
  public List<Compilation> addAll(List<Input> inputs, @Nullable Path folder, Path fallback) {
    List<Compilation> compilations = new ArrayList<>();
    Set<Diagnostic> errors = new LinkedHashSet<>();
    for (Input input : inputs) {
      try {
        compilations.add(add(input, input.folder(folder, fallback), input.depfile()));
      } catch (DiagnosticException e) {
        errors.addAll(e.diagnostics());
      }
    }
    if (!errors.isEmpty()) {
      throw new DiagnosticException(List.copyOf(errors));
    }
    return compilations;
  }

  public void write() {
    rules.forEach(Depfile::makeLinks);
    OutputFiles.write(texts);
    rules.forEach(Depfile::satisfy);
  }

  private static Compilation compile(Input input) {
    SourceFile file = input.file();
    MatrixLanguage language = Languages.compiled(file.name()).orElseThrow(() -> notCompiled(file));
    Compilation compilation = new Compiler(input.options(), input.sources()).compile(file);
    if (compilation.functions().isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(new Span(file, 0, 0), "there is no kernel to compile")
              .withHelp(language.howToWriteKernel()));
    }
    return compilation;
  }

  private static DiagnosticException notCompiled(SourceFile file) {
    String titles =
        Languages.COMPILED.stream().map(Language::title).collect(Collectors.joining(" and "));
    String extensions = String.join(" nor ", Languages.compiledExtensions());
    return new DiagnosticException(
        Diagnostic.error(
                null,
                "compile reads " + titles + ", but " + file + " ends in neither " + extensions)
            .withHelp("'loopless render' prints the C of any other language that has some"));
  }

  /** A user's own program often has the name of the kernels that it calls. */
  private static void requireOurs(Path path, Predicate<String> isGenerated, String advice) {
    if (Files.isRegularFile(path) && !isGenerated.test(SourceFile.read(path).text())) {
      throw new DiagnosticException(
          Diagnostic.error(null, "will not replace " + path + ", which loopless did not write")
              .withHelp(advice));
    }
  }

  private void put(Path path, String text) {
    if (!claimed.add(Sources.identity(path))) {
      throw new DiagnosticException(null, "two outputs would both be written to " + path);
    }
    texts.put(path, text);
  }
}
