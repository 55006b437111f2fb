package dev.loopless.project;

import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A folder with a manifest, whose paths all exist and whose dependencies are all in order. */
final class Project implements SourcePackage {
  private final Path folder;
  private final Manifest description;
  private final SourceTree sources;
  private final Map<String, Project> dependencies;

  Project(
      Path folder, Manifest description, SourceTree sources, Map<String, Project> dependencies) {
    this.folder = folder;
    this.description = description;
    this.sources = sources;
    this.dependencies = dependencies;
  }

  Path folder() {
    return folder;
  }

  SourceTree sources() {
    return sources;
  }

  Manifest description() {
    return description;
  }

  @Override
  public String name() {
    return description.name();
  }

  @Override
  public SourceFile manifest() {
    return description.file();
  }

  @Override
  public List<Path> roots() {
    return sources.roots();
  }

  @Override
  public List<Member> members() {
    return sources.members();
  }

  @Override
  public Map<String, Project> dependencies() {
    return dependencies;
  }
}
