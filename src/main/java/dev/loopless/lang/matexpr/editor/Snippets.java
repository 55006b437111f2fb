package dev.loopless.lang.matexpr.editor;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.Map;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;

/** What a completion expands to: a call with its brackets, or a block with its {@code end}. */
record Snippets(Surroundings around) {
  private static final Map<String, String> BLOCKS =
      Map.of(
          "function",
          "function ${1:name}($2)\n\t$0\nend",
          "struct",
          "struct ${1:Name}\n\t$0\nend",
          "for",
          "for ${1:i} in ${2:1:n}\n\t$0\nend",
          "while",
          "while ${1:condition}\n\t$0\nend",
          "if",
          "if ${1:condition}\n\t$0\nend",
          "@declare",
          "@declare begin\n\t$0\nend",
          "@matexpr",
          "@matexpr function ${1:name}($2)\n\t$0\nend");

  /** Sets an item's insert text, unless the rest may be written already or would not belong. */
  CompletionItem expand(CompletionItem item) {
    Span typed = around.typed();
    SourceFile file = typed.file();
    Span line = file.lineSpan(typed.line());
    String before = file.slice(line.start(), typed.start()).strip();
    String after = file.slice(typed.end(), Math.max(typed.end(), line.end()));
    if (item.getKind() == CompletionItemKind.Function) {
      if (!before.matches("(using|import|function)\\b.*") && after.matches("([\\s,;)\\]].*)?")) {
        item.setInsertText(item.getLabel() + "($0)");
      }
    } else if (before.isEmpty() && after.isBlank() && around.brackets().isEmpty()) {
      item.setInsertText(BLOCKS.get(item.getLabel()));
    }
    return item;
  }
}
