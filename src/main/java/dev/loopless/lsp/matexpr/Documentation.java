package dev.loopless.lsp.matexpr;

import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lsp.analysis.Markdown;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What the table of built-ins, or a user's docstrings, say about a name. Both parts may be empty.
 *
 * @param signatures one on each line
 */
record Documentation(String signatures, String text) {
  static Documentation of(Builtin builtin) {
    return new Documentation(builtin.signature(), builtin.documentation());
  }

  static Documentation of(Binding binding) {
    if (binding.kind() == Binding.Kind.BUILT_IN) {
      return of(Builtins.get(binding.name()));
    }
    if (binding.kind() == Binding.Kind.PACKAGE) {
      return new Documentation(
          "using " + binding.name(),
          binding.members().stream()
              .map(member -> "`" + member.name() + "`")
              .collect(Collectors.joining(", ")));
    }
    List<Usage> usages = Usage.of(binding);
    return new Documentation(
        usages.stream().map(Usage::label).collect(Collectors.joining("\n")),
        Markdown.paragraphs(usages.stream().map(Usage::documentation).toArray(String[]::new)));
  }

  String markdown() {
    return signatures.isEmpty()
        ? text
        : Markdown.paragraphs(Markdown.code("julia", signatures), text);
  }
}
