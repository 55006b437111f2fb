package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Completions;
import dev.loopless.grammar.MatexprLexer;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Declarations;
import dev.loopless.lang.matexpr.syntax.Macros;
import dev.loopless.matrix.Packing;
import dev.loopless.matrix.Structure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Vocabulary;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;

/** Proposes the names in scope, the innermost first, and the words of the language. */
record Completer(VisibleNames names, Surroundings around) {
  Completions completions() {
    Snippets snippets = new Snippets(around);
    if (around.inText()) {
      return Completions.none(around.cursor());
    } else if (around.followsDot()) {
      List<Binding> members =
          names.find(around.qualifier()).map(Binding::members).orElse(List.of());
      return new Completions(
          around.typed(),
          members.stream().map(Completer::item).map(snippets::expand).toList(),
          members.isEmpty());
    }
    Map<String, CompletionItem> items = new LinkedHashMap<>();
    proposals().forEach(item -> items.putIfAbsent(item.getLabel(), item));
    return new Completions(around.typed(), items.values().stream().map(snippets::expand).toList());
  }

  private Stream<CompletionItem> proposals() {
    if (around.typed().text().startsWith("@")) {
      return Macros.NAMES.stream().map(name -> Completions.item(name, CompletionItemKind.Keyword));
    }
    return Stream.of(
            declarations(), keywordArguments(), names.visible().map(Completer::item), keywords())
        .flatMap(items -> items);
  }

  private Stream<CompletionItem> declarations() {
    if (!around.inDeclare()) {
      return Stream.empty();
    } else if (around.brackets().isEmpty()) {
      return Declarations.FORMS.stream()
          .map(
              form ->
                  Completions.item(
                      form.name(),
                      CompletionItemKind.Function,
                      form.signature(),
                      form.documentation()));
    }
    return Stream.concat(
            Stream.of(Structure.values()).map(Declarations::spelling),
            Stream.of(Packing.PACKED, Packing.SPARSE).map(Packing::spelling))
        .map(word -> Completions.item(word, CompletionItemKind.EnumMember));
  }

  private Stream<CompletionItem> keywordArguments() {
    return around.brackets().stream()
        .limit(1)
        .filter(call -> call.keyword() == null)
        .flatMap(call -> CallHelp.usages(names, around, call).stream())
        .flatMap(usage -> usage.keywordNames().stream())
        .map(keyword -> Completions.item(keyword + "=", CompletionItemKind.Property));
  }

  private static CompletionItem item(Binding binding) {
    BindingDocs documentation = BindingDocs.of(binding);
    return Completions.item(
        binding.name(),
        SymbolTable.role(binding).completionKind,
        documentation.signatures(),
        documentation.text());
  }

  private static Stream<CompletionItem> keywords() {
    Vocabulary vocabulary = MatexprLexer.VOCABULARY;
    return IntStream.rangeClosed(1, vocabulary.getMaxTokenType())
        .mapToObj(vocabulary::getDisplayName)
        .filter(literal -> literal.matches("'[a-z]+'"))
        .map(literal -> Completions.item(literal.replace("'", ""), CompletionItemKind.Keyword));
  }
}
