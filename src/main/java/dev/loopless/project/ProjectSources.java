package dev.loopless.project;

import dev.loopless.compiler.Options;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The source index: files within the projects that their manifests describe. It reads and parses
 * each file once, so it shows one moment. Make another to see edits, and one for each thread.
 */
public final class ProjectSources implements Sources {
  private final Sources texts;
  private final ProjectReader projects = new ProjectReader(this);
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Map<SourceFile, Object> trees = new HashMap<>();
  private final Map<Class<?>, Object> caches = new HashMap<>();

  public ProjectSources() {
    this(Sources.DISK);
  }

  /** Reads every file, manifests too, through other sources: an editor's unsaved texts. */
  public ProjectSources(Sources texts) {
    this.texts = texts;
  }

  @Override
  public SourceFile read(Path path) {
    return files.computeIfAbsent(Sources.identity(path), unused -> texts.read(path));
  }

  @Override
  public List<String> list(Path folder) {
    return texts.list(folder);
  }

  @Override
  public <T> T parse(SourceFile file, Class<T> tree, Function<SourceFile, T> parser) {
    return tree.cast(trees.computeIfAbsent(file, unused -> texts.parse(file, tree, parser)));
  }

  @Override
  public Optional<SourcePackage> packageOf(Path file) {
    return around(file.resolveSibling("")).map(SourcePackage.class::cast);
  }

  @Override
  public <T> T cache(Class<T> type, Supplier<T> empty) {
    return type.cast(caches.computeIfAbsent(type, unused -> empty.get()));
  }

  /** The different options of the entry points that compile a file, in the manifest's order. */
  public List<Options> entryOptions(Path file) {
    Path identity = Sources.identity(file);
    return around(file.resolveSibling("")).stream()
        .flatMap(
            project ->
                project.description().entryPoints().stream()
                    .filter(
                        entry ->
                            Sources.identity(project.folder().resolve(entry.file().path()))
                                .equals(identity)))
        .map(entry -> entry.choices().over(Options.DEFAULTS))
        .distinct()
        .toList();
  }

  Optional<Project> around(Path folder) {
    return projects.around(folder);
  }
}
