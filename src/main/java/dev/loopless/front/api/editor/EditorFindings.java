package dev.loopless.front.api.editor;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.CompletionItem;

/** What checking a program found out. */
public interface EditorFindings {
  /** A few words about a piece of source. */
  record Remark(Span span, String text) {}

  /** All of them, those of {@link Analysis#errors} too. */
  List<Diagnostic> diagnostics();

  /** Markdown about what is at a cursor. */
  default Optional<Remark> hover(Cursor cursor) {
    return Optional.empty();
  }

  /** The shapes to show after the names that a file defines. */
  default List<Remark> shapes(SourceFile file) {
    return List.of();
  }

  /** The fields of the value before the dot that a cursor follows. */
  default List<CompletionItem> fields(Cursor cursor) {
    return List.of();
  }

  static EditorFindings of(List<Diagnostic> diagnostics) {
    return () -> diagnostics;
  }
}
