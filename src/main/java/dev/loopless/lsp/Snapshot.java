package dev.loopless.lsp;

import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Link;
import dev.loopless.project.ProjectSources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The program of one open document, until an edit to any of its files ends it. */
final class Snapshot {
  private final Document document;
  private final Texts texts;
  private final Threads threads;
  private final PackageFiles footprint;
  private final EditorAnalysis analysis;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private @Nullable CompletableFuture<EditorFindings> findings;

  Snapshot(Document document, Texts texts, Threads threads) {
    this.document = document;
    this.texts = texts;
    this.threads = threads;
    footprint = PackageFiles.of(document, new ProjectSources());
    analysis = read();
  }

  private EditorAnalysis read() {
    try {
      return ProjectContext.analyse(document.language(), document.file(), texts);
    } catch (RuntimeException | Error e) {
      List<Diagnostic> failure = List.of(threads.failure(e));
      return EditorAnalysis.ofDiagnostics(document.file(), () -> failure);
    }
  }

  Document document() {
    return document;
  }

  EditorAnalysis analysis() {
    return analysis;
  }

  boolean dependsOn(Document other) {
    return other.uri().equals(document.uri()) || texts.wasAskedFor(other.file());
  }

  boolean readsOtherFiles() {
    return analysis.files().size() > 1 || !footprint.files().isEmpty();
  }

  /** Whether a file has changed, come or gone since this program was read. */
  boolean differsFrom(ProjectSources disk) {
    return texts.haveChangedOnDisk() || !footprint.equals(PackageFiles.of(document, disk));
  }

  /** Whether another document is a part of this program, however many includes away. */
  boolean includes(Document other) {
    Set<SourceFile> parts = new HashSet<>(Set.of(document.file()));
    for (int known = 0; known < parts.size(); ) {
      known = parts.size();
      for (Link link : analysis.links()) {
        if (link.includes() && parts.contains(link.span().file())) {
          parts.add(link.target());
        }
      }
    }
    return parts.contains(other.file());
  }

  /** Starts checking, if that has not been done. */
  CompletableFuture<EditorFindings> findings() {
    if (findings == null) {
      findings = untilEnded(this::check);
    }
    return findings;
  }

  private EditorFindings check() {
    try {
      return analysis.check();
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      return EditorFindings.of(
          Stream.concat(analysis.errors().stream(), Stream.of(threads.failure(e))).toList());
    }
  }

  /** Waits for the check, and then asks it something, which may be slow too. */
  <T> CompletableFuture<T> ask(Function<EditorFindings, T> question) {
    return findings().thenCompose(found -> untilEnded(() -> question.apply(found)));
  }

  private <T> CompletableFuture<T> untilEnded(Supplier<T> work) {
    CompletableFuture<T> result = threads.inBackground(work);
    CompletableFuture<?> unused = ended.thenRun(() -> result.cancel(true));
    return result;
  }

  void end() {
    ended.complete(null);
  }

  boolean hasEnded() {
    return ended.isDone();
  }
}
