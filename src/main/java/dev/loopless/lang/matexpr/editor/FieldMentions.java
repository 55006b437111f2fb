package dev.loopless.lang.matexpr.editor;

import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which struct's field {@code x.mass} means, without running anything: by the annotation of
 * {@code x}, or because nothing else has a field of that name.
 */
final class FieldMentions {
  /** The fields of short vectors, of {@code I} and of factorizations. */
  private static final Set<String> BUILT_IN =
      Set.of(
          "x", "y", "z", "w", "λ", "L", "U", "D", "P", "p", "Q", "R", "S", "V", "Vt", "values",
          "vectors");

  /** A place that names one of some fields, and surely the first if {@code isSure}. */
  record Mention(Span span, List<Binding> fields, boolean isSure) {}

  private final Resolution resolution;
  private final Map<String, List<Binding>> fields = new HashMap<>();
  private final Map<Binding, Tree> annotations = new HashMap<>();
  private final Set<String> labels = new HashSet<>(BUILT_IN);
  private final Set<Binding> reassigned = new HashSet<>();

  private FieldMentions(Resolution resolution) {
    this.resolution = resolution;
  }

  static List<Mention> in(List<Tree> nodes, Resolution resolution) {
    FieldMentions known = new FieldMentions(resolution);
    nodes.forEach(known::learn);
    return nodes.stream()
        .flatMap(known::mentions)
        .filter(mention -> !mention.fields.isEmpty())
        .toList();
  }

  private void learn(Tree node) {
    if (node instanceof Tree.TypeDefinition type) {
      type.fields().stream()
          .map(resolution::binding)
          .filter(Objects::nonNull)
          .forEach(
              field ->
                  fields.computeIfAbsent(field.name(), unused -> new ArrayList<>()).add(field));
    } else if (node instanceof Tree.Function function) {
      for (Tree.Parameter parameter : function.signature().parameters()) {
        if (parameter.target() instanceof Tree.Name name && parameter.type() != null) {
          annotations.put(resolution.binding(name), parameter.type());
        }
      }
    } else if (node instanceof Tree.Tuple tuple) {
      tuple.names().forEach(label -> labels.add(label.text()));
    } else if (node instanceof Tree.Assign assign) {
      assign.defined().forEach(name -> reassigned.add(resolution.binding(name)));
    }
  }

  private Stream<Mention> mentions(Tree node) {
    if (node instanceof Tree.Field field && resolution.binding(field.name()) == null) {
      List<Binding> all = named(field.name().text());
      Tree.TypeDefinition struct = structOf(field.target());
      List<Binding> own =
          all.stream().filter(each -> struct != null && struct.equals(each.owner())).toList();
      return Stream.of(
          own.isEmpty()
              ? new Mention(
                  field.name().span(),
                  all,
                  all.size() == 1 && !labels.contains(field.name().text()))
              : new Mention(field.name().span(), own, true));
    } else if (node instanceof Tree.Symbol symbol) {
      return Stream.of(new Mention(symbol.span(), named(symbol.name()), false));
    } else if (node instanceof Tree.Tuple tuple) {
      // Such a tuple may take a struct apart, or be spread into its constructor.
      return tuple.names().stream()
          .map(label -> new Mention(label.span(), named(label.text()), false));
    }
    return Stream.empty();
  }

  private List<Binding> named(String name) {
    return fields.getOrDefault(name, List.of());
  }

  private Tree.@Nullable TypeDefinition structOf(Tree value) {
    Binding binding = value instanceof Tree.Name name ? resolution.binding(name) : null;
    Tree type = binding == null || reassigned.contains(binding) ? null : annotations.get(binding);
    Binding named =
        (type instanceof Tree.Instance instance ? instance.type() : type) instanceof Tree.Name name
            ? resolution.binding(name)
            : null;
    return named == null ? null : named.type();
  }
}
