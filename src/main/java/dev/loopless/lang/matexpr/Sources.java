package dev.loopless.lang.matexpr;

import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Where the other files of a program come from. An editor answers with its unsaved text. */
public interface Sources {
  /** Each file stands alone, with what it includes. */
  Sources DISK = SourceFile::read;

  /** A file's text, or a {@link dev.loopless.source.DiagnosticException} that says why not. */
  SourceFile read(Path path);

  /** The tree of a file. It is asked for once in a program, so that programs may share it. */
  default MatexprSyntax parse(SourceFile file) {
    return MatexprSyntax.parse(file);
  }

  /** The package that a file lies in, if any; or the exception that says what is wrong with it. */
  default Optional<SourcePackage> packageOf(Path file) {
    return Optional.empty();
  }

  /** Resolves a file with the package that it lies in. Programs may share the answer. */
  default Linkage link(SourceFile file, SourcePackage home) {
    return new Linkage(file, home, this);
  }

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
