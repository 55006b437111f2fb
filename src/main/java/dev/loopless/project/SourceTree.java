package dev.loopless.project;

import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.lang.Languages;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.FileErrors;
import dev.loopless.source.SourcePackage.Member;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The source files under a package's roots, and the folders that were searched for them. */
record SourceTree(List<Path> roots, List<Member> members, List<Path> folders) {
  /**
   * Each file once, however many links or roots lead to it, and in the same order everywhere.
   * Hidden names are left out, and so is a folder with a manifest, which is another package.
   */
  static SourceTree under(List<Path> roots) {
    List<Path> searched = new ArrayList<>(roots);
    List<Member> members = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path root : roots) {
      Deque<Path> folders = new ArrayDeque<>(List.of(root));
      while (!folders.isEmpty()) {
        for (Path path : children(folders.remove())) {
          if (Files.isDirectory(path)) {
            if (!ProjectReader.hasManifest(path) && seen.add(Sources.identity(path))) {
              folders.add(path);
              searched.add(path);
            }
          } else if (Languages.compiled(path.toString())
                  .filter(MatrixLanguage::sharesNamesInPackage)
                  .isPresent()
              && Files.isRegularFile(path)
              && seen.add(Sources.identity(path))) {
            members.add(new Member(root, path));
          }
        }
      }
    }
    return new SourceTree(roots, members, searched);
  }

  /**
   * The folders in which a new source may appear. A build folder under a root changes with every
   * build, so the tree around the output is left out as far as it holds no source.
   *
   * @param needed the real paths of the files that a program read, members or not
   */
  List<Path> watched(Path output, List<Path> needed) {
    List<Path> sources =
        Stream.concat(
                needed.stream(), members.stream().map(member -> Sources.identity(member.path())))
            .toList();
    Path real = Sources.identity(output);
    Optional<Path> built =
        folders.stream()
            .map(Sources::identity)
            .filter(real::startsWith)
            .filter(folder -> sources.stream().noneMatch(source -> source.startsWith(folder)))
            .findFirst();
    return folders.stream()
        .filter(folder -> built.filter(Sources.identity(folder)::startsWith).isEmpty())
        .toList();
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .filter(path -> !path.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("list", folder, e);
    }
  }
}
