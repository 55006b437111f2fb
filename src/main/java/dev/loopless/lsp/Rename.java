package dev.loopless.lsp;

import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.front.api.editor.Tokens;
import dev.loopless.highlight.show.Piece;
import dev.loopless.highlight.token.Kind;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/**
 * Renames a binding. To know that nothing is captured, it makes the edit on a copy and asks the
 * resolver again: every name must be tied to the same other names as before.
 */
record Rename(References references, Places places) {
  /** Refuses a symbol that no new name would suit. */
  static void requireRenamable(Symbol symbol, Places places) {
    String obstacle = symbol.obstacle();
    if (symbol.isBuiltIn()) {
      obstacle = "it is built in";
    } else if (symbol.uses().anyMatch(use -> places.isShipped(use.span().file()))) {
      obstacle = "it belongs to a library that comes with loopless";
    }
    if (obstacle != null) {
      throw new DiagnosticException(null, "cannot rename " + symbol.name() + ": " + obstacle);
    }
  }

  WorkspaceEdit to(String wanted) {
    references.symbols().forEach(symbol -> requireRenamable(symbol, places));
    String name = references.language().spelledAsName(wanted);
    List<Piece> tokens = Tokens.of(references.language(), new SourceFile("", name));
    if (tokens.isEmpty()
        || tokens.get(0).kind() != Kind.IDENTIFIER
        || !tokens.get(0).span().text().equals(name)) {
      throw new DiagnosticException(null, "'" + wanted + "' is not a valid name");
    }
    Map<SourceFile, List<Span>> byFile =
        references.spans().stream()
            .collect(Collectors.groupingBy(Span::file, LinkedHashMap::new, Collectors.toList()));
    requireSameMeaning(byFile, name);
    Map<String, List<TextEdit>> edits = new LinkedHashMap<>();
    byFile.forEach(
        (file, spans) ->
            edits.put(
                places.uri(file),
                spans.stream().map(span -> new TextEdit(places.range(span), name)).toList()));
    return new WorkspaceEdit(edits);
  }

  private void requireSameMeaning(Map<SourceFile, List<Span>> byFile, String name) {
    Map<SourceFile, SourceFile> edited = new LinkedHashMap<>();
    byFile.forEach((file, spans) -> edited.put(file, replaced(file, spans, name)));
    Texts texts = references.texts().with(edited.values());
    for (EditorAnalysis before : references.programs()) {
      SourceFile main = before.files().get(0);
      EditorAnalysis after =
          ProjectContext.analyse(references.language(), edited.getOrDefault(main, main), texts);
      if (!ties(before).equals(ties(after)) || after.errors().size() > before.errors().size()) {
        throw new DiagnosticException(
            null,
            "renaming to "
                + name
                + " would change what "
                + Path.of(main.name()).getFileName()
                + " means: the name is taken, or reads differently where it would stand");
      }
    }
  }

  private static SourceFile replaced(SourceFile file, List<Span> spans, String name) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Span span : spans) {
      text.append(file.slice(copied, span.start())).append(name);
      copied = span.end();
    }
    return new SourceFile(file.name(), text + file.slice(copied, file.length()));
  }

  /** For each name in source order, the number of its binding, or -1 for a built-in. */
  private static List<Integer> ties(EditorAnalysis program) {
    IdentityHashMap<Symbol, Integer> numbers = new IdentityHashMap<>();
    return program.symbols().stream()
        .flatMap(Symbol::uses)
        .sorted(
            Comparator.<Symbol.Use, String>comparing(use -> use.span().file().name())
                .thenComparingInt(use -> use.span().start()))
        .map(
            use ->
                use.symbol().isBuiltIn()
                    ? -1
                    : numbers.computeIfAbsent(use.symbol(), unused -> numbers.size()))
        .toList();
  }
}
