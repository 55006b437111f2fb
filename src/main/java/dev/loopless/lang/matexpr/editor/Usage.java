package dev.loopless.lang.matexpr.editor;

import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One way to call a function.
 *
 * @param positional each as it is written; one that ends in dots takes any number of arguments
 */
record Usage(String name, List<String> positional, List<String> keywords, String documentation) {
  /** A parameter of a signature, and the brackets that make parameters optional. */
  private static final Pattern PART = Pattern.compile("[\\[\\];]|[^\\[\\];, ]+");

  static List<Usage> of(Binding binding) {
    if (binding.kind() != Binding.Kind.BUILT_IN) {
      return Stream.concat(
              Stream.ofNullable(binding.type()).flatMap(Usage::of),
              binding.methods().stream().map(Usage::of))
          .toList();
    }
    Builtin builtin = Builtins.get(binding.name());
    return builtin.isConstant() ? List.of() : of(builtin.signature(), builtin.documentation());
  }

  /** The constructors that a struct has without writing them. */
  private static Stream<Usage> of(Tree.TypeDefinition type) {
    List<Tree.Parameter> fields = type.layout().signature().keywords();
    List<Usage> usages = new ArrayList<>();
    if (type.kind() != Tree.TypeKind.ABSTRACT_TYPE && type.constructors().isEmpty()) {
      List<String> plain =
          fields.stream()
              .map(field -> written(new Tree.Parameter(field.target(), field.type(), null)))
              .toList();
      usages.add(new Usage(type.name().text(), plain, List.of(), ""));
    }
    if (type.hasKeywords()) {
      usages.add(
          new Usage(
              type.name().text(), List.of(), fields.stream().map(Usage::written).toList(), ""));
    }
    return usages.stream();
  }

  static Usage of(Tree.Function function) {
    return new Usage(
        function.title(),
        function.signature().positional().stream().map(Usage::written).toList(),
        function.signature().keywords().stream().map(Usage::written).toList(),
        function.documentation());
  }

  /** The usages that a signature such as {@code sum([f,] xs...; dims)} allows, shortest first. */
  static List<Usage> of(String signature, String documentation) {
    int open = signature.indexOf('(');
    List<String> parts =
        PART.matcher(signature.substring(open + 1, signature.length() - 1))
            .results()
            .map(MatchResult::group)
            .toList();
    int semicolon = parts.contains(";") ? parts.indexOf(";") : parts.size();
    List<String> keywords = parts.stream().skip(semicolon + 1L).toList();
    List<Usage> usages = new ArrayList<>();
    for (int groups = 0; groups <= Collections.frequency(parts, "["); groups++) {
      List<String> positional = withOptional(parts.subList(0, semicolon), groups);
      usages.add(new Usage(signature.substring(0, open), positional, keywords, documentation));
    }
    return usages;
  }

  private static List<String> withOptional(List<String> parts, int groups) {
    List<String> kept = new ArrayList<>();
    int opened = 0;
    boolean isOptional = false;
    for (String part : parts) {
      if (part.equals("[") || part.equals("]")) {
        isOptional = part.equals("[");
        opened += isOptional ? 1 : 0;
      } else if (!isOptional || opened <= groups) {
        kept.add(part);
      }
    }
    return kept;
  }

  static String written(Tree.Parameter parameter) {
    Span whole =
        Stream.of(parameter.type(), parameter.defaultValue())
            .filter(Objects::nonNull)
            .map(Tree::span)
            .reduce(parameter.target().span(), Span::through);
    return whole.text().replaceAll("\\s+", " ");
  }

  String label() {
    String named = keywords.isEmpty() ? "" : "; " + String.join(", ", keywords);
    return name + "(" + String.join(", ", positional) + named + ")";
  }

  List<String> parameters() {
    return Stream.concat(positional.stream(), keywords.stream()).toList();
  }

  /** The keywords without their types and defaults. */
  List<String> keywordNames() {
    return keywords.stream().map(keyword -> keyword.split("[ :=]", 2)[0]).toList();
  }

  /** The index in {@link #parameters} of the argument being written, or -1 if none takes it. */
  int parameterFor(Surroundings.Bracket call) {
    if (call.keyword() != null || call.pastSemicolon()) {
      int index =
          call.keyword() == null
              ? Math.min(call.commas(), keywords.size() - 1)
              : keywordNames().indexOf(call.keyword());
      return index < 0 ? -1 : positional.size() + index;
    }
    for (int at = 0; at < positional.size(); at++) {
      if (at == call.commas() || positional.get(at).endsWith("...")) {
        return at;
      }
    }
    return -1;
  }
}
