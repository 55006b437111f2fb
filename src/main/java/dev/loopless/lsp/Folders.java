package dev.loopless.lsp;

import dev.loopless.front.api.Language;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The folders that the editor has open, which are searched for programs that use a name. */
final class Folders {
  /** A search stops after this many files and folders, since the editor may have opened a disk. */
  private static final int MOST_ENTRIES = 50_000;

  private final Set<Path> roots = new LinkedHashSet<>();

  void add(String uri) {
    Uris.path(uri).ifPresent(roots::add);
  }

  void remove(String uri) {
    Uris.path(uri).ifPresent(roots::remove);
  }

  /** A language's files in some files' own folders and in the open ones, the shallowest first. */
  List<Path> programsNear(Stream<SourceFile> files, Language language) {
    Stream<Path> own = files.flatMap(file -> Stream.ofNullable(Path.of(file.name()).getParent()));
    List<Path> folders = new ArrayList<>(Stream.concat(own, roots.stream()).distinct().toList());
    Set<Path> seen = new HashSet<>(folders);
    List<Path> programs = new ArrayList<>();
    for (int next = 0; next < folders.size() && seen.size() < MOST_ENTRIES; next++) {
      for (Path entry : entries(folders.get(next))) {
        String name = entry.getFileName().toString();
        if (seen.add(entry) && !name.startsWith(".")) {
          if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            folders.add(entry);
          } else if (language.owns(name) && Files.isRegularFile(entry) && Files.isReadable(entry)) {
            programs.add(entry);
          }
        }
      }
    }
    return programs;
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }
}
