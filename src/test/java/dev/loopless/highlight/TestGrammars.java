package dev.loopless.highlight;

import dev.loopless.source.SourceFile;
import java.nio.file.Path;

/** Grammars in other people's styles, each with a text of its language. */
final class TestGrammars {
  private TestGrammars() {}

  static Path path(String file) {
    return Path.of("src/test/resources/dev/loopless/highlight/grammars", file);
  }

  static SourceFile read(String file) {
    return SourceFile.read(path(file));
  }
}
