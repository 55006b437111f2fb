package dev.loopless.front.api;

import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.util.List;

/** What the language server lends to the analysis of one file. */
public interface EditorContext {
  /** The files as the editor has them, unsaved text included. */
  Sources sources();

  /** The same for another thread. */
  Sources separateSources();

  /** Whether the manifest of its project names the file as an entry point. */
  boolean isEntryPoint();

  /** The same files with other text in one file, for trying an edit. */
  Sources sourcesWith(SourceFile changed);

  /** One for each way in which the file's project compiles it, or else one with the defaults. */
  List<Backend> backends();
}
