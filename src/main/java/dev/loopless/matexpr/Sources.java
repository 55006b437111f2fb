package dev.loopless.matexpr;

import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;

/** Where included files come from. An editor answers with its unsaved text. */
public interface Sources {
  Sources DISK = SourceFile::read;

  /** A file's text, or a {@link dev.loopless.source.DiagnosticException} that says why not. */
  SourceFile read(Path path);

  /**
   * The same for every route to a file, symbolic links included. An unsaved file has only a name.
   */
  static Path identity(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException notOnDisk) {
      return path.toAbsolutePath().normalize();
    }
  }
}
