package dev.loopless.lsp;

import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.project.ProjectSources;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourcePackage;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * Which files on disk make up a document's package and those that it depends on. A new file there
 * changes a program that has never asked for it.
 *
 * @param refusal why the project cannot be read, or empty
 */
record PackageFiles(Set<Path> files, String refusal) {
  static PackageFiles of(Document document, ProjectSources disk) {
    Set<Path> files = new HashSet<>();
    Deque<SourcePackage> waiting = new ArrayDeque<>();
    try {
      if (document.language() instanceof MatrixLanguage) {
        disk.packageOf(Path.of(document.file().name())).ifPresent(waiting::add);
      }
    } catch (DiagnosticException e) {
      return new PackageFiles(Set.of(), e.diagnostics().get(0).message());
    }
    while (!waiting.isEmpty()) {
      SourcePackage next = waiting.remove();
      if (files.add(Path.of(next.manifest().name()))) {
        next.members().forEach(member -> files.add(member.path()));
        waiting.addAll(next.dependencies().values());
      }
    }
    return new PackageFiles(files, "");
  }
}
