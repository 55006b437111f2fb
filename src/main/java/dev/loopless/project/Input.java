package dev.loopless.project;

import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Options;
import dev.loopless.lang.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a command works on: a file or an entry point.
 *
 * @param stem what its C files are called
 * @param output the folder for them, if a manifest gives one
 * @param depfile likewise
 */
public record Input(
    SourceFile file,
    Options options,
    Sources sources,
    String stem,
    @Nullable Path output,
    @Nullable Path depfile) {

  public Driver driver() {
    return Driver.of(file, sources);
  }

  /** Where to write: the command line comes before the manifest. */
  public Path folder(@Nullable Path given, Path fallback) {
    return given != null ? given : Objects.requireNonNullElse(output, fallback);
  }
}
