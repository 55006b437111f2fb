package dev.loopless.project;

import dev.loopless.compiler.GivenOptions;
import dev.loopless.compiler.Options;
import dev.loopless.project.Manifest.EntryPoint;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the files and entry points that a command line names. */
public final class Inputs {
  private final ProjectSources sources = new ProjectSources();
  private final Path folder;
  private final GivenOptions flags;

  /** Entry points are those of the project around a folder. Flags come before their options. */
  public Inputs(Path folder, GivenOptions flags) {
    this.folder = folder;
    this.flags = flags;
  }

  /** An entry point comes before a file of its name, which is often the program built from it. */
  public Input named(Path argument) {
    String name = argument.toString();
    Optional<Project> project =
        ManifestReader.isEntryName(name) ? sources.around(folder) : Optional.empty();
    if (project.isPresent() && (find(project.get(), name).isPresent() || !Files.exists(argument))) {
      return entryPoint(project.get(), name);
    }
    return file(argument);
  }

  /** The entry points of these names, or all of them if none is named. */
  public List<Input> entryPoints(List<String> names) {
    Project project = project();
    List<String> wanted = names.isEmpty() ? names(project) : names;
    if (wanted.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(new Span(project.manifest(), 0, 0), "there is no entry point to build")
              .withHelp("add [entrypoints.main] with path = \"src/main.mx\""));
    }
    return wanted.stream().distinct().map(name -> entryPoint(project, name)).toList();
  }

  /** Every entry point, then each source file that is not one. */
  public List<Input> wholeProject() {
    Project project = project();
    List<Input> inputs = new ArrayList<>();
    names(project).forEach(name -> inputs.add(entryPoint(project, name)));
    List<SourceFile> entries = inputs.stream().map(Input::file).toList();
    project.members().stream()
        .map(member -> file(member.path()))
        .filter(input -> !entries.contains(input.file()))
        .forEach(inputs::add);
    return inputs;
  }

  public Path buildFolder() {
    return project().folder().resolve("build");
  }

  private Project project() {
    if (!Files.isDirectory(folder)) {
      throw new DiagnosticException(null, folder + " is not a folder");
    }
    String message = "there is no " + Manifest.FILE_NAME + " in " + folder.toAbsolutePath();
    return sources
        .around(folder)
        .orElseThrow(
            () ->
                new DiagnosticException(
                    Diagnostic.error(null, message + " or above it")
                        .withHelp("'loopless init DIR' makes a project")));
  }

  private Input file(Path path) {
    SourceFile file = sources.read(path);
    String name = path.getFileName().toString();
    String stem = name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
    return new Input(file, flags.over(Options.DEFAULTS), sources, stem, null, null);
  }

  private Input entryPoint(Project project, String name) {
    EntryPoint entry = find(project, name).orElseThrow(() -> unknown(project, name));
    Path home = project.folder();
    return new Input(
        sources.read(home.resolve(entry.file().path())),
        flags.over(entry.choices().over(Options.DEFAULTS)),
        sources,
        name,
        entry.output() == null ? null : home.resolve(entry.output().path()),
        entry.depfile() == null ? null : home.resolve(entry.depfile().path()));
  }

  private static Optional<EntryPoint> find(Project project, String name) {
    return project.description().entryPoints().stream()
        .filter(entry -> entry.name().equals(name))
        .findFirst();
  }

  private static List<String> names(Project project) {
    return project.description().entryPoints().stream().map(EntryPoint::name).toList();
  }

  private static DiagnosticException unknown(Project project, String name) {
    List<String> names = names(project);
    String known = names.isEmpty() ? "it has none" : "it has " + String.join(", ", names);
    String message = project.manifest().name() + " has no entry point " + name + "; " + known;
    return new DiagnosticException(Spelling.suggest(Diagnostic.error(null, message), name, names));
  }
}
