package dev.loopless.lsp;

import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files as they are at one moment: unsaved text where there is some, else what is on disk. Each
 * file is one object by whatever route it is reached, so spans compare across programs. A check may
 * read more files from its own thread.
 */
final class Texts implements Sources {
  private final Map<String, Parsed> trees;
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Set<Path> asked = new HashSet<>();

  /**
   * What each file or folder was like just before it was read from disk; empty if it was missing.
   */
  private final Map<Path, Optional<Stamp>> stamps = new HashMap<>();

  /** A file's syntax tree, in whichever language it was read. */
  record Parsed(SourceFile file, Object tree) {}

  private record Stamp(FileTime modified, long size, @Nullable Object inode) {
    static Optional<Stamp> of(Path path) {
      try {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        return Optional.of(new Stamp(file.lastModifiedTime(), file.size(), file.fileKey()));
      } catch (IOException missing) {
        return Optional.empty();
      }
    }
  }

  /** The trees, by file name, are kept from moment to moment, so an edit parses only its file. */
  Texts(Map<String, Parsed> trees, Collection<SourceFile> unsaved) {
    this.trees = trees;
    unsaved.forEach(file -> files.put(identity(file), file));
  }

  private static Path identity(SourceFile file) {
    return Sources.identity(Path.of(file.name()));
  }

  @Override
  public synchronized SourceFile read(Path path) {
    Path identity = Sources.identity(path);
    asked.add(identity);
    return files.computeIfAbsent(identity, unused -> fromDisk(plain(path, identity)));
  }

  @Override
  public synchronized List<String> list(Path folder) {
    stamps.computeIfAbsent(folder.toAbsolutePath(), Stamp::of);
    return Sources.super.list(folder);
  }

  /** The path without {@code ..}, keeping the symbolic links by which the user knows it. */
  private static Path plain(Path path, Path identity) {
    Path plain = path.toAbsolutePath().normalize();
    return Sources.identity(plain).equals(identity) ? plain : identity;
  }

  private SourceFile fromDisk(Path path) {
    stamps.computeIfAbsent(path, Stamp::of);
    SourceFile file = SourceFile.read(path);
    Parsed kept = trees.get(file.name());
    return kept != null && kept.file().text().equals(file.text()) ? kept.file() : file;
  }

  @Override
  public <T> T parse(SourceFile file, Class<T> tree, Function<SourceFile, T> parser) {
    Parsed kept = trees.get(file.name());
    if (kept == null || !kept.file().equals(file) || !tree.isInstance(kept.tree())) {
      kept = new Parsed(file, parser.apply(file));
      trees.put(file.name(), kept);
    }
    return tree.cast(kept.tree());
  }

  synchronized boolean haveChangedOnDisk() {
    return stamps.entrySet().stream()
        .anyMatch(file -> !file.getValue().equals(Stamp.of(file.getKey())));
  }

  /** Whether anything has tried to read a file, even one that was missing. */
  synchronized boolean wasAskedFor(SourceFile file) {
    return asked.contains(identity(file));
  }

  /**
   * The same files with other text in some, for trying an edit. The kept trees stay as they are.
   */
  synchronized Texts with(Collection<SourceFile> changed) {
    return new Texts(
        new HashMap<>(trees), Stream.concat(files.values().stream(), changed.stream()).toList());
  }
}
