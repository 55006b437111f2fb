package dev.loopless.project;

import dev.loopless.compiler.Options;
import dev.loopless.lang.matexpr.Linkage;
import dev.loopless.lang.matexpr.SourcePackage;
import dev.loopless.lang.matexpr.Sources;
import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The source index: files within the projects that their manifests describe. It reads and parses
 * each file once, so it shows one moment. Make another to see edits, and one for each thread.
 */
public final class ProjectSources implements Sources {
  private final Sources texts;
  private final ProjectReader projects = new ProjectReader(this);
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Map<SourceFile, MatexprSyntax> trees = new HashMap<>();
  private final Map<SourcePackage, Linkage> linkages = new HashMap<>();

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
  public MatexprSyntax parse(SourceFile file) {
    return trees.computeIfAbsent(file, texts::parse);
  }

  @Override
  public Optional<SourcePackage> packageOf(Path file) {
    return around(file.resolveSibling("")).map(SourcePackage.class::cast);
  }

  @Override
  public Linkage link(SourceFile file, SourcePackage home) {
    Linkage linkage = linkages.get(home);
    if (linkage == null || !linkage.serves(file)) {
      linkage = new Linkage(file, home, this);
      if (linkage.isShared()) {
        linkages.put(home, linkage);
      }
    }
    return linkage;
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
