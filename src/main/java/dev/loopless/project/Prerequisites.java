package dev.loopless.project;

import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Everything whose change may change a program's C. Any file of a package can come to hide a name,
 * so a package counts with all its sources, and with their folders, whose times tell of new files.
 */
final class Prerequisites {
  private Prerequisites() {}

  /**
   * Lists each once, the main file first.
   *
   * @param needed the main file, then the other sources and the manifests that it needs
   * @param output the folder that the C is written to
   */
  static List<Path> of(List<SourceFile> needed, Sources sources, Path output) {
    Map<Path, Path> paths = new LinkedHashMap<>();
    Set<Project> packages = new LinkedHashSet<>();
    for (SourceFile file : needed) {
      Path path = Path.of(file.name());
      add(path, paths);
      if (path.endsWith(Manifest.FILE_NAME)
          && sources.packageOf(path).orElse(null) instanceof Project project) {
        packages.add(project);
        project
            .dependencies()
            .forEach(
                (name, dependency) -> {
                  // After "using", even a package that gives no name yet can hide a built-in.
                  if (needed.stream().anyMatch(each -> mentions(each, name))) {
                    packages.add(dependency);
                  }
                });
      }
    }
    List<Path> read =
        paths.keySet().stream().filter(path -> !path.endsWith(Manifest.FILE_NAME)).toList();
    for (Project project : packages) {
      add(Path.of(project.manifest().name()), paths);
      project.members().forEach(member -> add(member.path(), paths));
      project.sources().watched(output, read).forEach(folder -> add(folder, paths));
    }
    return List.copyOf(paths.values());
  }

  private static boolean mentions(SourceFile file, String name) {
    return !file.name().endsWith(Manifest.FILE_NAME)
        && file.text().lines().anyMatch(line -> line.contains("using") && line.contains(name));
  }

  private static void add(Path path, Map<Path, Path> paths) {
    paths.putIfAbsent(Sources.identity(path), path.toString().isEmpty() ? Path.of(".") : path);
  }
}
