package dev.loopless.lsp;

import dev.loopless.front.api.Language;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.Symbol;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One symbol in all the programs that can see it, open or not, read afresh from the same texts.
 *
 * @param programs those that mention it
 * @param symbols the symbol as each of them knows it
 */
record References(
    Language language, Texts texts, List<EditorAnalysis> programs, List<Symbol> symbols) {
  static References to(
      Symbol.Use use, Document document, OpenDocuments workspace, Folders folders) {
    Texts texts = workspace.texts();
    Set<SourceFile> mains = new LinkedHashSet<>();
    mains.add(workspace.programOf(document).document().file());
    if (use.symbol().isShared()) {
      workspace.documents().stream()
          .filter(other -> other.language() == document.language())
          .forEach(other -> mains.add(other.file()));
      Stream<SourceFile> near =
          Stream.concat(
              use.symbol().definitions().stream().map(Span::file), Stream.of(document.file()));
      folders.programsNear(near, document.language()).forEach(path -> mains.add(texts.read(path)));
    }
    Set<Span> known = new HashSet<>(Set.of(use.span()));
    List<EditorAnalysis> programs = new ArrayList<>();
    List<Symbol> symbols = new ArrayList<>();
    Set<SourceFile> resolved = new HashSet<>();
    for (SourceFile main : mains) {
      // One program resolves its whole project.
      if (resolved.contains(main)
          || !(programs.isEmpty() || document.language().mayReach(main, use.symbol().name()))) {
        continue;
      }
      EditorAnalysis program = ProjectContext.analyse(document.language(), main, texts);
      resolved.addAll(program.files());
      List<Symbol> same =
          program.symbols().stream()
              .filter(symbol -> symbol.name().equals(use.symbol().name()))
              .filter(symbol -> symbol.uses().map(Symbol.Use::span).anyMatch(known::contains))
              .toList();
      if (!same.isEmpty()) {
        programs.add(program);
        symbols.addAll(same);
        same.stream().flatMap(Symbol::uses).forEach(other -> known.add(other.span()));
      }
    }
    return new References(document.language(), texts, programs, symbols);
  }

  /** Every mention once, by file and then from the top down. */
  List<Span> spans() {
    return symbols.stream()
        .flatMap(Symbol::uses)
        .map(Symbol.Use::span)
        .distinct()
        .sorted(
            Comparator.<Span, String>comparing(span -> span.file().name())
                .thenComparingInt(Span::start))
        .toList();
  }

  boolean isDefinition(Span span) {
    return symbols.stream().anyMatch(symbol -> symbol.definitions().contains(span));
  }
}
