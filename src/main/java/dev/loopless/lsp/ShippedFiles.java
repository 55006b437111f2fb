package dev.loopless.lsp;

import dev.loopless.source.FileErrors;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Read-only copies of the library files in the jar, so that an editor can open them. */
final class ShippedFiles {
  private static @Nullable Path folder;

  private ShippedFiles() {}

  /** The copy, which lasts as long as the server. */
  static synchronized Path copy(SourceFile file) {
    try {
      if (folder == null) {
        folder = Files.createTempDirectory("loopless-library");
        folder.toFile().deleteOnExit();
      }
      Path copy = folder.resolve(Path.of(file.name()).getFileName());
      if (!Files.exists(copy)) {
        Files.writeString(copy, file.text()).toFile().setReadOnly();
        copy.toFile().deleteOnExit();
      }
      return copy;
    } catch (IOException e) {
      throw FileErrors.cannot("make a temporary copy of", Path.of(file.name()), e);
    }
  }

  static synchronized boolean isCopy(SourceFile file) {
    return folder != null && Path.of(file.name()).startsWith(folder);
  }
}
