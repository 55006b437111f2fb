package dev.loopless.lsp;

import dev.loopless.front.api.editor.Markdown;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Answers are made in their richest form. This cuts them down to what one editor takes. */
record Tailor(Abilities editor) {
  MarkupContent hover(String markdown) {
    return editor.wantsMarkdownInHovers()
        ? Markdown.content(markdown)
        : new MarkupContent(MarkupKind.PLAINTEXT, Markdown.plain(markdown));
  }

  /** Editors differ on whether {@code %} and {@code @} start a word, so each item has its range. */
  void fit(CompletionItem item, Range typed) {
    boolean isSnippet = item.getInsertText() != null && editor.expandsSnippets();
    item.setTextEdit(
        Either.forLeft(new TextEdit(typed, isSnippet ? item.getInsertText() : item.getLabel())));
    item.setInsertTextFormat(isSnippet ? InsertTextFormat.Snippet : null);
    item.setInsertText(null);
    if (!editor.wantsMarkdownInCompletions() && item.getDocumentation() != null) {
      item.setDocumentation(plain(item.getDocumentation()));
    }
    if (!editor.takes(item.getKind())) {
      item.setKind(
          item.getKind() == CompletionItemKind.Operator
              ? CompletionItemKind.Function
              : CompletionItemKind.Value);
    }
  }

  SignatureHelp fitted(SignatureHelp help) {
    for (SignatureInformation signature : help.getSignatures()) {
      if (!editor.wantsMarkdownInSignatures()) {
        signature.setDocumentation(plain(signature.getDocumentation()));
      }
      if (!editor.findsParametersByOffset()) {
        for (ParameterInformation parameter : signature.getParameters()) {
          var offsets = parameter.getLabel().getRight();
          parameter.setLabel(
              signature.getLabel().substring(offsets.getFirst(), offsets.getSecond()));
        }
      }
    }
    return help;
  }

  private static String plain(Either<String, MarkupContent> documentation) {
    return Markdown.plain(documentation.getRight().getValue());
  }
}
