package dev.loopless.lsp;

import dev.loopless.front.api.editor.Heading;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/**
 * A file's headings as document symbols: a tree, or a flat list for an editor that takes no tree.
 */
record Outlines(Places places, boolean nested) {
  List<Either<SymbolInformation, DocumentSymbol>> of(List<Heading> headings) {
    return headings.stream()
        .flatMap(
            heading ->
                nested
                    ? Stream.of(Either.<SymbolInformation, DocumentSymbol>forRight(tree(heading)))
                    : flat(heading, null).map(Either::<SymbolInformation, DocumentSymbol>forLeft))
        .toList();
  }

  private DocumentSymbol tree(Heading heading) {
    return new DocumentSymbol(
        heading.name(),
        heading.role().symbolKind,
        places.range(heading.whole().through(heading.head())),
        places.range(heading.head()),
        heading.detail(),
        heading.children().stream().map(this::tree).toList());
  }

  @SuppressWarnings("deprecation") // The flat form is all that older editors read.
  private Stream<SymbolInformation> flat(Heading heading, @Nullable String container) {
    return Stream.concat(
        Stream.of(
            new SymbolInformation(
                heading.name(),
                heading.role().symbolKind,
                places.location(heading.whole()),
                container)),
        heading.children().stream().flatMap(child -> flat(child, heading.name())));
  }
}
