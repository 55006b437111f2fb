package dev.loopless.lsp;

import dev.loopless.front.api.editor.Completions;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** The questions about one open document, each answered from the text as it is now. */
record Question(Document document, Snapshot program, Places places, Tailor tailor) {
  Optional<Symbol.Use> symbolAt(Position position) {
    return program.analysis().symbolAt(document.cursor(position));
  }

  /** Where a name is defined, or the file that an include brings in. */
  List<Location> definitions(Position position) {
    Cursor cursor = document.cursor(position);
    List<Span> spans =
        program.analysis().links().stream()
            .filter(link -> cursor.touches(link.span()))
            .limit(1)
            .map(link -> new Span(link.target(), 0, 0))
            .toList();
    if (spans.isEmpty()) {
      spans = symbolAt(position).map(use -> use.symbol().definitions()).orElse(List.of());
    }
    return spans.stream().map(places::location).toList();
  }

  List<DocumentHighlight> highlights(Position position) {
    return symbolAt(position).stream()
        .flatMap(use -> use.symbol().mentions().stream())
        .filter(mention -> mention.span().file().equals(document.file()))
        .map(
            mention ->
                new DocumentHighlight(
                    places.range(mention.span()),
                    mention.writes() ? DocumentHighlightKind.Write : DocumentHighlightKind.Read))
        .toList();
  }

  CompletableFuture<@Nullable Hover> hover(Position position) {
    Cursor cursor = document.cursor(position);
    return program.ask(
        findings ->
            findings
                .hover(cursor)
                .map(remark -> new Hover(tailor.hover(remark.text()), places.range(remark.span())))
                .orElse(null));
  }

  CompletableFuture<List<InlayHint>> hints(Range range) {
    Span shown =
        new Span(
            document.file(),
            document.cursor(range.getStart()).offset(),
            document.cursor(range.getEnd()).offset());
    return program.ask(
        findings ->
            findings.shapes(document.file()).stream()
                .filter(shape -> new Cursor(document.file(), shape.span().end()).touches(shown))
                .sorted(Comparator.comparingInt(shape -> shape.span().start()))
                .map(this::hint)
                .toList());
  }

  private InlayHint hint(EditorFindings.Remark shape) {
    InlayHint hint =
        new InlayHint(places.range(shape.span()).getEnd(), Either.forLeft(": " + shape.text()));
    hint.setKind(InlayHintKind.Type);
    return hint;
  }

  Optional<SignatureHelp> signatureHelp(Position position) {
    return program.analysis().signatureHelp(document.cursor(position)).map(tailor::fitted);
  }

  CompletableFuture<List<CompletionItem>> completions(Position position) {
    Completions found = program.analysis().completions(document.cursor(position));
    Range typed = places.range(found.typed());
    return found.wantsFields()
        ? program.ask(findings -> ranked(findings.fields(Cursor.before(found.typed())), typed))
        : CompletableFuture.completedFuture(ranked(found.items(), typed));
  }

  private List<CompletionItem> ranked(List<CompletionItem> items, Range typed) {
    for (int rank = 0; rank < items.size(); rank++) {
      CompletionItem item = items.get(rank);
      item.setSortText(String.format(Locale.ROOT, "%07d", rank));
      tailor.fit(item, typed);
    }
    return items;
  }
}
