package dev.loopless.lsp;

import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.project.ProjectSources;
import dev.loopless.source.Diagnostic;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The open documents and their programs. An edit ends the programs that hold the edited file. */
final class OpenDocuments {
  /** A check that takes longer shows the errors of reading first. */
  private static final long PATIENCE_MILLISECONDS = 1000;

  private final Threads threads;
  private final Problems problems;
  private final Runnable repaint;
  private final Map<String, Document> documents = new LinkedHashMap<>();
  private final Map<String, Snapshot> snapshots = new HashMap<>();
  private final Set<Snapshot> checked = new HashSet<>();
  private final Map<String, Texts.Parsed> trees = new ConcurrentHashMap<>();
  private boolean isRefreshWaiting;

  /**
   * An editor asks again only about the document it changed; {@code repaint} has it ask about all.
   */
  OpenDocuments(Threads threads, Problems problems, Runnable repaint) {
    this.repaint = repaint;
    this.threads = threads;
    this.problems = problems;
  }

  Optional<Document> document(String uri) {
    return Optional.ofNullable(documents.get(uri));
  }

  Collection<Document> documents() {
    return documents.values();
  }

  void put(Document document) {
    documents.put(document.uri(), document);
    end(snapshot -> snapshot.dependsOn(document));
  }

  void close(Document document) {
    documents.remove(document.uri());
    end(snapshot -> snapshot.dependsOn(document));
  }

  /** Something on disk has changed, which any program of several files may have read. */
  void reload() {
    end(snapshot -> snapshot.document().language() instanceof MatrixLanguage);
  }

  /** Stands in for an editor that watches no files. */
  void lookAtDisk() {
    ProjectSources disk = new ProjectSources();
    List<Snapshot> outdated =
        snapshots.values().stream().filter(snapshot -> snapshot.differsFrom(disk)).toList();
    if (!outdated.isEmpty()) {
      end(outdated::contains);
    }
  }

  void shutDown() {
    documents.clear();
    snapshots.values().forEach(Snapshot::end);
    snapshots.clear();
  }

  private void end(Predicate<Snapshot> isStale) {
    List<Snapshot> stale = snapshots.values().stream().filter(isStale).toList();
    stale.forEach(Snapshot::end);
    if (stale.stream().anyMatch(Snapshot::readsOtherFiles)) {
      repaint.run();
    }
    snapshots.values().removeIf(Snapshot::hasEnded);
    checked.removeIf(Snapshot::hasEnded);
    if (!isRefreshWaiting) {
      // It waits behind the edits that have arrived, so a burst of them is read once.
      isRefreshWaiting = true;
      threads.later(this::refresh);
    }
  }

  Texts texts() {
    return new Texts(trees, documents.values().stream().map(Document::file).toList());
  }

  Places places() {
    return new Places(documents.values());
  }

  /**
   * The program in which to understand a document. An included file may use its includer's names,
   * so that is the outermost open document that includes it.
   */
  Snapshot programOf(Document document) {
    Snapshot program = snapshot(document);
    for (Document other : documents.values()) {
      if (snapshot(other).includes(program.document()) && !program.includes(other)) {
        program = snapshot(other);
      }
    }
    return program;
  }

  private Snapshot snapshot(Document document) {
    return snapshots.computeIfAbsent(
        document.uri(), uri -> new Snapshot(document, texts(), threads));
  }

  private void refresh() {
    isRefreshWaiting = false;
    List<Snapshot> programs = documents.values().stream().map(this::programOf).distinct().toList();
    checked.retainAll(programs);
    problems.keepOnly(
        programs.stream().map(program -> program.document().uri()).toList(), places());
    programs.stream().filter(checked::add).forEach(this::check);
  }

  private void check(Snapshot program) {
    CompletableFuture<EditorFindings> findings = program.findings();
    CompletableFuture<?> unused =
        findings.thenAcceptAsync(found -> show(program, found.diagnostics()), threads::later);
    List<Diagnostic> errors = program.analysis().errors();
    CompletableFuture.delayedExecutor(PATIENCE_MILLISECONDS, TimeUnit.MILLISECONDS, threads::later)
        .execute(
            () -> {
              if (!findings.isDone() && !errors.isEmpty()) {
                show(program, errors);
              }
            });
  }

  private void show(Snapshot program, List<Diagnostic> diagnostics) {
    if (checked.contains(program) && !program.hasEnded()) {
      problems.show(program, diagnostics, places());
    }
  }
}
