package dev.loopless.project;

import dev.loopless.compiler.Driver;
import dev.loopless.matexpr.SourcePackage.Member;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lists the Matexpr files under a package's roots. */
final class SourceTree {
  private SourceTree() {}

  /**
   * Each file once, however many links or roots lead to it, and in the same order everywhere.
   * Hidden names are left out, and so is a folder with a manifest, which is another package.
   */
  static List<Member> members(List<Path> roots) {
    List<Member> members = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path root : roots) {
      Deque<Path> folders = new ArrayDeque<>(List.of(root));
      while (!folders.isEmpty()) {
        for (Path path : children(folders.remove())) {
          if (Files.isDirectory(path)) {
            if (!ProjectReader.hasManifest(path) && seen.add(Sources.identity(path))) {
              folders.add(path);
            }
          } else if (Driver.isMatexpr(path.toString())
              && Files.isRegularFile(path)
              && seen.add(Sources.identity(path))) {
            members.add(new Member(root, path));
          }
        }
      }
    }
    return members;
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
