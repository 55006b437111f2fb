package dev.loopless.lsp;

import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.front.api.Backend;
import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.Language;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.matexpr.Sources;
import dev.loopless.project.ProjectSources;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.List;

/** A file within its project, as the editor's texts describe both. */
record ProjectContext(SourceFile file, Texts texts, ProjectSources sources)
    implements EditorContext {
  static EditorAnalysis analyse(Language language, SourceFile file, Texts texts) {
    return language.analyse(file, new ProjectContext(file, texts, new ProjectSources(texts)));
  }

  @Override
  public Sources sourcesWith(SourceFile changed) {
    return new ProjectSources(texts.with(List.of(changed)));
  }

  @Override
  public Sources separateSources() {
    return new ProjectSources(texts);
  }

  @Override
  public boolean isEntryPoint() {
    return !entryOptions().isEmpty();
  }

  private List<Options> entryOptions() {
    try {
      return sources.entryOptions(Path.of(file.name()));
    } catch (DiagnosticException amongTheProgramsErrors) {
      return List.of();
    }
  }

  @Override
  public List<Backend> backends() {
    List<Options> stated = entryOptions();
    return (stated.isEmpty() ? List.of(Options.DEFAULTS) : stated)
        .stream().<Backend>map(Stages::new).toList();
  }
}
