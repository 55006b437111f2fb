package dev.loopless.front.api;

import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.util.Optional;

/**
 * A language that elaborates into the matrix IR. The compiler does the rest, so it has every
 * command, and its files may belong to projects.
 */
public non-sealed interface MatrixLanguage extends Language {
  /** Parses and resolves a file with all that it needs. It answers even if there are errors. */
  LoadedProgram load(SourceFile file, Sources sources, EntryCall call);

  /** What its users call a kernel. */
  String kernelNoun();

  /** The help for a file that has no kernel. */
  String howToWriteKernel();

  /**
   * Whether every file under a package's roots is a part of its programs. If not, a file is read
   * only when a name leads to it, and stray ones do no harm.
   */
  default boolean sharesNamesInPackage() {
    return false;
  }

  /** The name by which code refers to a dependency that a manifest calls so, if it can. */
  default Optional<String> dependencyName(String key) {
    return Optional.empty();
  }
}
