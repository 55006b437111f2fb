package dev.loopless.project;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.front.api.CommandDriver;
import dev.loopless.matexpr.Sources;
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

  public CommandDriver driver() {
    return new Compiler(options, sources).driver(file);
  }

  /** Where to write: the command line comes before the manifest. */
  public Path folder(@Nullable Path given, Path fallback) {
    return given != null ? given : Objects.requireNonNullElse(output, fallback);
  }
}
