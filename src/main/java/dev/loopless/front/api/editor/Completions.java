package dev.loopless.front.api.editor;

import dev.loopless.source.Span;
import java.util.List;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;

/**
 * What may be written at a cursor, the likeliest first. The editor filters it by what was typed.
 *
 * @param typed the start of a word, which a choice replaces
 * @param items each may have a snippet as its insert text
 * @param wantsFields whether {@link Findings#fields} has the rest of the answer
 */
public record Completions(Span typed, List<CompletionItem> items, boolean wantsFields) {
  public Completions(Span typed, List<CompletionItem> items) {
    this(typed, items, false);
  }

  public static Completions none(Cursor cursor) {
    return new Completions(cursor.back(0), List.of());
  }

  public static CompletionItem item(String label, CompletionItemKind kind) {
    CompletionItem item = new CompletionItem(label);
    item.setKind(kind);
    return item;
  }

  public static CompletionItem item(
      String label, CompletionItemKind kind, String detail, String markdown) {
    CompletionItem item = item(label, kind);
    item.setDetail(detail.isEmpty() ? null : detail);
    if (!markdown.isEmpty()) {
      item.setDocumentation(Markdown.content(markdown));
    }
    return item;
  }
}
