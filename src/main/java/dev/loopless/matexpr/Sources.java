package dev.loopless.matexpr;

import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Where the other files of a program come from. An editor answers with its unsaved text. */
public interface Sources {
  /** Each file stands alone, with what it includes. */
  Sources DISK = SourceFile::read;

  /** A file's text, or a {@link dev.loopless.source.DiagnosticException} that says why not. */
  SourceFile read(Path path);

  /** The names in a folder, of which there are none if it cannot be listed. */
  default List<String> list(Path folder) {
    String[] names = folder.toAbsolutePath().toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  /** The tree of a file. It is asked for once in a program, so that programs may share it. */
  default <T> T parse(SourceFile file, Class<T> tree, Function<SourceFile, T> parser) {
    return parser.apply(file);
  }

  /** The package that a file lies in, if any; or the exception that says what is wrong with it. */
  default Optional<SourcePackage> packageOf(Path file) {
    return Optional.empty();
  }

  /** The one object of a class in which a language keeps work that programs may share. */
  default <T> T cache(Class<T> type, Supplier<T> empty) {
    return empty.get();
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
