package dev.loopless.project;

import dev.loopless.lang.Languages;
import dev.loopless.matexpr.Sources;
import dev.loopless.project.Manifest.Dependency;
import dev.loopless.project.Manifest.Location;
import dev.loopless.project.Manifest.Version;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds manifests, follows their dependencies, and checks them against the disk. */
final class ProjectReader {
  /** The longest chain of packages that depend on each other. */
  private static final int MAX_DEPTH = 100;

  private static final Path DEFAULT_ROOT = Path.of("src");

  private final Sources texts;
  private final Map<Path, Project> projects = new HashMap<>();

  /** The name of each package that is waiting for its dependencies, by its real folder. */
  private final Map<Path, String> open = new LinkedHashMap<>();

  ProjectReader(Sources texts) {
    this.texts = texts;
  }

  /** The project of the nearest manifest in a folder or above it. */
  Optional<Project> around(Path folder) {
    for (Path at = Sources.identity(folder); at != null; at = at.getParent()) {
      if (hasManifest(at)) {
        return Optional.of(read(spelledLike(folder, at)));
      }
    }
    return Optional.empty();
  }

  static boolean hasManifest(Path folder) {
    return Files.isRegularFile(folder.resolve(Manifest.FILE_NAME));
  }

  /** A real path, relative if the one that led to it was, so that messages stay short. */
  private static Path spelledLike(Path given, Path real) {
    return given.isAbsolute() ? real : Sources.identity(Path.of("")).relativize(real);
  }

  private Project read(Path folder) {
    Path real = Sources.identity(folder);
    Project project = projects.get(real);
    if (project == null) {
      Manifest manifest = ManifestReader.read(texts.read(folder.resolve(Manifest.FILE_NAME)));
      for (Manifest.EntryPoint entry : manifest.entryPoints()) {
        checkEntry(folder, entry.file());
        entry.searchPath().forEach(searched -> existingFolder(folder, searched));
      }
      Map<String, Project> dependencies = new LinkedHashMap<>();
      open.put(real, manifest.name());
      try {
        manifest.dependencies().forEach(each -> dependencies.put(each.name(), read(folder, each)));
      } finally {
        open.remove(real);
      }
      project =
          new Project(folder, manifest, SourceTree.under(roots(folder, manifest)), dependencies);
      projects.put(real, project);
    }
    return project;
  }

  private Project read(Path from, Dependency dependency) {
    Location location = dependency.folder();
    Path folder = existingFolder(from, location);
    Path real = Sources.identity(folder);
    if (!hasManifest(folder)) {
      throw new DiagnosticException(
          Diagnostic.error(location.span(), location.path() + " has no " + Manifest.FILE_NAME)
              .withHelp("a dependency is a package; 'loopless init' makes one"));
    } else if (open.containsKey(real)) {
      String chain =
          open.entrySet().stream()
              .dropWhile(entry -> !entry.getKey().equals(real))
              .map(Map.Entry::getValue)
              .collect(Collectors.joining(" → "));
      throw new DiagnosticException(
          location.span(), "this dependency is a cycle: " + chain + " → " + open.get(real));
    } else if (open.size() == MAX_DEPTH) {
      throw new DiagnosticException(
          location.span(), "this is past the limit of " + MAX_DEPTH + " nested dependencies");
    }
    Project project = read(folder);
    checkVersion(dependency, project.description());
    return project;
  }

  private static void checkVersion(Dependency dependency, Manifest found) {
    Version wanted = dependency.version();
    Version actual = found.version();
    if (wanted != null && (actual == null || !wanted.accepts(actual))) {
      String has = actual == null ? "states none" : "is " + actual.text();
      String message =
          "version mismatch: " + dependency.name() + " must be " + wanted.text() + ", but " + has;
      Diagnostic error = Diagnostic.error(wanted.span(), message);
      throw new DiagnosticException(
          actual == null
              ? error.withHelp("add a version to [package] in " + found.file().name())
              : error.withNote(actual.span(), "its version is here"));
    }
  }

  private static List<Path> roots(Path folder, Manifest manifest) {
    List<Path> roots = new ArrayList<>();
    if (manifest.roots() != null) {
      manifest.roots().forEach(root -> roots.add(existingFolder(folder, root)));
    } else if (Files.isDirectory(folder.resolve(DEFAULT_ROOT))) {
      roots.add(folder.resolve(DEFAULT_ROOT));
    }
    return roots;
  }

  private static Path existingFolder(Path from, Location location) {
    Path folder = from.resolve(location.path());
    if (!Files.isDirectory(folder)) {
      throw missing(folder, location, "folder");
    }
    return spelledLike(from, Sources.identity(folder));
  }

  private static void checkEntry(Path from, Location location) {
    Path file = from.resolve(location.path());
    if (!Files.isRegularFile(file)) {
      throw missing(file, location, "file");
    } else if (Languages.compiled(file.toString()).isEmpty()) {
      throw new DiagnosticException(
          location.span(),
          "an entry point ends in " + String.join(" or ", Languages.compiledExtensions()));
    }
  }

  private static DiagnosticException missing(Path path, Location location, String kind) {
    return new DiagnosticException(
        location.span(),
        Files.exists(path)
            ? location.path() + " is not a " + kind
            : "the " + kind + " " + location.path() + " does not exist");
  }
}
