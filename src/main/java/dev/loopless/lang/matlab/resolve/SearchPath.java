package dev.loopless.lang.matlab.resolve;

import dev.loopless.matexpr.Sources;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The folders in which names are looked for. Case counts, whatever the file system makes of it. */
final class SearchPath {
  private final List<Path> roots;
  private final Path main;
  private final Sources sources;
  private final Map<Path, Set<String>> listings = new LinkedHashMap<>();

  /** The folder from which the main file is called comes first. */
  SearchPath(Path main, List<Path> folders, Sources sources) {
    this.sources = sources;
    this.main = main;
    Path root = folderOf(main);
    if (nameOf(root).equals("private")) {
      root = above(root);
    }
    while (nameOf(root).startsWith("@") || nameOf(root).startsWith("+")) {
      root = above(root);
    }
    roots = Stream.concat(Stream.of(root), folders.stream()).distinct().toList();
  }

  static Path folderOf(Path file) {
    return file.resolveSibling("");
  }

  /** The last part of a path, even of {@code .} or {@code ..}. */
  static String nameOf(Path path) {
    return Objects.toString(path.toAbsolutePath().normalize().getFileName(), "");
  }

  static Path above(Path folder) {
    return folder.resolve("..").normalize();
  }

  /** The folders of a package, one for each root that has it. With no package, the roots. */
  List<Path> folders(List<String> packages) {
    List<Path> folders = roots;
    for (String name : packages) {
      folders = all(folders, "+" + name);
    }
    return folders;
  }

  /** Each file or folder of a name directly inside some folders. */
  List<Path> all(List<Path> folders, String entry) {
    return folders.stream()
        .filter(folder -> entries(folder).contains(entry))
        .map(folder -> folder.resolve(entry))
        .toList();
  }

  Optional<Path> file(List<Path> folders, String name) {
    return all(folders, name + ".m").stream().findFirst();
  }

  /** A constructor in a class folder comes before any plain file of its name. */
  Optional<Path> functionOrClass(List<Path> folders, String name) {
    return file(all(folders, "@" + name), name).or(() -> file(folders, name));
  }

  /** The functions, classes and packages in some folders. */
  Stream<String> names(List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> entries(folder).stream())
        .filter(entry -> entry.endsWith(".m") || entry.startsWith("+") || entry.startsWith("@"))
        .map(entry -> entry.replaceAll("^[+@]|\\.m$", ""));
  }

  /** The main file counts even before it is saved. */
  private Set<String> entries(Path folder) {
    return listings.computeIfAbsent(
        folder,
        unused -> {
          Set<String> entries = new HashSet<>(sources.list(folder));
          if (folder.equals(folderOf(main))) {
            entries.add(nameOf(main));
          }
          return entries;
        });
  }
}
