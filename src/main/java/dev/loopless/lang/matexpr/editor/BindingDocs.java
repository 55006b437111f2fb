package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.api.editor.Markdown;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What the table of built-ins, or a user's docstrings, say about a name. Both parts may be empty.
 *
 * @param signatures one on each line
 */
record BindingDocs(String signatures, String text) {
  static BindingDocs of(Builtin builtin) {
    return new BindingDocs(builtin.signature(), builtin.documentation());
  }

  static BindingDocs of(Binding binding) {
    if (binding.kind() == Binding.Kind.BUILT_IN) {
      return of(Builtins.get(binding.name()));
    }
    if (binding.kind() == Binding.Kind.PACKAGE) {
      return new BindingDocs(
          "using " + binding.name(),
          binding.members().stream()
              .map(member -> "`" + member.name() + "`")
              .collect(Collectors.joining(", ")));
    }
    Tree.TypeDefinition type = binding.type();
    Tree.TypeDefinition owner = binding.owner();
    if (type != null) {
      return new BindingDocs(type.span().text(), type.layout().documentation());
    } else if (owner != null) {
      int at = owner.fields().stream().map(Tree.Name::text).toList().indexOf(binding.name());
      return new BindingDocs(
          Usage.written(owner.layout().signature().keywords().get(at)),
          "A field of `" + owner.name().text() + "`.");
    }
    List<Usage> usages = Usage.of(binding);
    return new BindingDocs(
        usages.stream().map(Usage::label).collect(Collectors.joining("\n")),
        Markdown.paragraphs(usages.stream().map(Usage::documentation).toArray(String[]::new)));
  }

  String markdown() {
    return signatures.isEmpty()
        ? text
        : Markdown.paragraphs(Markdown.code("julia", signatures), text);
  }
}
