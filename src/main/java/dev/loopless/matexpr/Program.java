package dev.loopless.matexpr;

import dev.loopless.matexpr.builtin.Builtins;
import dev.loopless.matexpr.resolve.Resolution;
import dev.loopless.matexpr.resolve.Resolver;
import dev.loopless.matexpr.syntax.Node;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file and all that it includes, parsed and resolved. It exists even if it has errors.
 *
 * @param files the main file first
 * @param statements the top-level statements in the order they run, with each include spliced in
 */
public record Program(
    List<SourceFile> files,
    List<Node> statements,
    List<Link> links,
    Resolution resolution,
    List<Diagnostic> errors) {

  public static Program load(SourceFile file, Sources sources) {
    Loader loader = new Loader(sources);
    loader.load(file);
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Node> distinct = loader.statements().stream().filter(seen::add).toList();
    Resolution resolution = Resolver.resolve(distinct, Builtins.names());
    List<Diagnostic> errors = new ArrayList<>(loader.errors());
    if (loader.isComplete()) {
      errors.addAll(resolution.errors());
    }
    return new Program(
        loader.files(), loader.statements(), loader.links(), resolution, List.copyOf(errors));
  }

  /** Diagnostics without repeats, in the order of their places. */
  public List<Diagnostic> sorted(List<Diagnostic> diagnostics) {
    Map<List<Object>, Diagnostic> distinct = new LinkedHashMap<>();
    diagnostics.forEach(d -> distinct.putIfAbsent(Arrays.asList(d.span(), d.message()), d));
    return distinct.values().stream()
        .sorted(
            Comparator.comparing(
                Diagnostic::span,
                Comparator.nullsFirst(
                    Comparator.<Span>comparingInt(span -> files.indexOf(span.file()))
                        .thenComparingInt(Span::start))))
        .toList();
  }
}
