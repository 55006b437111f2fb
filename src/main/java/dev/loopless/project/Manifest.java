package dev.loopless.project;

import dev.loopless.compiler.GivenOptions;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code loopless.toml} says. Users keep these files, so a key keeps its meaning, and an
 * unknown one is refused: an older loopless never half understands a newer manifest.
 *
 * @param roots absent if the manifest leaves them to the default
 */
record Manifest(
    SourceFile file,
    String name,
    @Nullable Version version,
    @Nullable List<Location> roots,
    List<Dependency> dependencies,
    List<EntryPoint> entryPoints) {
  static final String FILE_NAME = "loopless.toml";

  /** A path as it is written, which is relative to the manifest's folder. */
  record Location(Path path, Span span) {}

  /** Numbers with dots between, and perhaps a label such as {@code -rc1}. */
  record Version(String text, Span span) {
    /** 1.2 accepts 1.2 and 1.2.5, but neither 1.3 nor 1.20. */
    boolean accepts(Version other) {
      return (other.text + ".").startsWith(text + ".");
    }
  }

  /** Another package, under the name by which this one's code knows it. */
  record Dependency(String name, Location folder, @Nullable Version version) {}

  /** A file to compile. Its name is the stem of the C files. */
  record EntryPoint(
      String name,
      Location file,
      List<Location> searchPath,
      GivenOptions choices,
      @Nullable Location output,
      @Nullable Location depfile) {}
}
