package dev.loopless.lsp;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Turns spans into the protocol's URIs and ranges, whose columns count UTF-16 units. */
final class Places {
  private final Map<SourceFile, Document> open = new LinkedHashMap<>();

  Places(Collection<Document> documents) {
    documents.forEach(document -> open.put(document.file(), document));
  }

  Optional<Document> document(SourceFile file) {
    return Optional.ofNullable(open.get(file));
  }

  Optional<Document> document(String uri) {
    return open.values().stream().filter(document -> document.uri().equals(uri)).findFirst();
  }

  /** Whether a file is a part of loopless, and not the user's. */
  boolean isShipped(SourceFile file) {
    return ShippedFiles.isCopy(file)
        || !(open.containsKey(file) || Path.of(file.name()).isAbsolute());
  }

  /** An open document keeps the editor's own spelling. */
  String uri(SourceFile file) {
    return document(file)
        .map(Document::uri)
        .orElseGet(
            () ->
                (isShipped(file) ? ShippedFiles.copy(file) : Path.of(file.name()))
                    .toUri()
                    .toString());
  }

  Position position(SourceFile file, int offset) {
    int line = file.line(offset);
    int margin = document(file).map(document -> document.margin(line)).orElse(0);
    return new Position(line - 1, margin + file.index(offset) - file.index(file.lineStart(line)));
  }

  Range range(Span span) {
    return new Range(position(span.file(), span.start()), position(span.file(), span.end()));
  }

  Location location(Span span) {
    return new Location(uri(span.file()), range(span));
  }
}
