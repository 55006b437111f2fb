package dev.loopless.project;

import dev.loopless.matexpr.SourcePackage;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A folder with a manifest, whose paths all exist and whose dependencies are all in order. */
final class Project implements SourcePackage {
  private final Path folder;
  private final Manifest description;
  private final List<Member> members;
  private final Map<String, Project> dependencies;

  Project(
      Path folder, Manifest description, List<Member> members, Map<String, Project> dependencies) {
    this.folder = folder;
    this.description = description;
    this.members = members;
    this.dependencies = dependencies;
  }

  Path folder() {
    return folder;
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
  public List<Member> members() {
    return members;
  }

  @Override
  public Map<String, Project> dependencies() {
    return dependencies;
  }
}
