package dev.loopless.lsp;

import dev.loopless.lang.matexpr.Link;
import dev.loopless.lsp.analysis.Analysis;
import dev.loopless.lsp.analysis.Findings;
import dev.loopless.lsp.analysis.Texts;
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
  private final Footprint footprint;
  private final Analysis analysis;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private @Nullable CompletableFuture<Findings> findings;

  Snapshot(Document document, Texts texts, Threads threads) {
    this.document = document;
    this.texts = texts;
    this.threads = threads;
    footprint = Footprint.of(document, new ProjectSources());
    analysis = read();
  }

  private Analysis read() {
    try {
      return Languages.read(document.language(), document.file(), texts);
    } catch (RuntimeException | Error e) {
      List<Diagnostic> failure = List.of(threads.failure(e));
      return Analysis.ofDiagnostics(document.file(), () -> failure);
    }
  }

  Document document() {
    return document;
  }

  Analysis analysis() {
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
    return texts.haveChangedOnDisk() || !footprint.equals(Footprint.of(document, disk));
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
  CompletableFuture<Findings> findings() {
    if (findings == null) {
      findings = untilEnded(this::check);
    }
    return findings;
  }

  private Findings check() {
    try {
      return analysis.check();
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      return Findings.of(
          Stream.concat(analysis.errors().stream(), Stream.of(threads.failure(e))).toList());
    }
  }

  /** Waits for the check, and then asks it something, which may be slow too. */
  <T> CompletableFuture<T> ask(Function<Findings, T> question) {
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
