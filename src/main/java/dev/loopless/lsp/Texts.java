package dev.loopless.lsp;

import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files as they are at one moment: unsaved text where there is some, else what is on disk. Each
 * file is one object by whatever route it is reached, so spans compare across programs.
 */
final class Texts implements Sources {
  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Set<Path> asked = new HashSet<>();

  Texts(Collection<SourceFile> known) {
    known.forEach(file -> files.put(identity(file), file));
  }

  static Path identity(SourceFile file) {
    return Sources.identity(Path.of(file.name()));
  }

  @Override
  public SourceFile read(Path path) {
    Path identity = Sources.identity(path);
    asked.add(identity);
    return files.computeIfAbsent(identity, unused -> SourceFile.read(plain(path, identity)));
  }

  /** The path without {@code ..}, keeping the symbolic links by which the user knows it. */
  private static Path plain(Path path, Path identity) {
    Path plain = path.toAbsolutePath().normalize();
    return Sources.identity(plain).equals(identity) ? plain : identity;
  }

  /** Whether anything has tried to read a file, even one that was missing. */
  boolean wasAskedFor(SourceFile file) {
    return asked.contains(identity(file));
  }

  /** The same files, with other text in some. */
  Texts with(Collection<SourceFile> changed) {
    return new Texts(Stream.concat(files.values().stream(), changed.stream()).toList());
  }
}
