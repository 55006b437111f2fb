package dev.loopless.lang.matexpr;

import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A file with all that it includes and imports, parsed and resolved. It exists even if it has
 * errors.
 *
 * @param files the main file first, then every other that was read, needed or not
 * @param inputs the files on disk that it needs: the main one, other sources, and their manifests
 * @param steps what runs, in order
 * @param errors those of the files that it needs
 */
public record Program(
    List<SourceFile> files,
    List<SourceFile> inputs,
    List<Step> steps,
    List<Link> links,
    Resolution resolution,
    List<Diagnostic> errors) {

  /** A top-level statement, among the globals of the main file or of one that it needs. */
  public record Step(Tree statement, LexicalScope globals) {}

  public static Program load(SourceFile file, Sources sources) {
    List<Diagnostic> errors = new ArrayList<>();
    SourcePackage home = null;
    try {
      home = sources.packageOf(Path.of(file.name())).orElse(null);
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
    }
    boolean hasItsPackage = errors.isEmpty();
    Linkage linkage = home == null ? new Linkage(file, null, sources) : sources.link(file, home);
    Namespaces namespaces = linkage.namespaces;
    Resolution resolution = linkage.from(file);
    Schedule schedule = new Schedule(resolution);
    Set<SourceFile> inputs = new LinkedHashSet<>();
    for (Resolution.Part part : schedule.used()) {
      errors.addAll(part.unit().errors());
      if (hasItsPackage) {
        errors.addAll(part.errors());
      }
      inputs.addAll(part.unit().files());
      Optional.ofNullable(part.home().manifest()).ifPresent(inputs::add);
    }
    inputs.removeIf(namespaces::isShipped);
    return new Program(
        resolution.parts().stream()
            .flatMap(part -> part.unit().files().stream())
            .distinct()
            .toList(),
        List.copyOf(inputs),
        List.copyOf(schedule.steps()),
        List.copyOf(namespaces.links()),
        resolution,
        List.copyOf(errors));
  }

  /** The main file's top-level statements in the order they run, with each include spliced in. */
  public List<Tree> statements() {
    return resolution.parts().get(0).unit().statements();
  }

  /** The main file's {@code using} lines. */
  public List<Tree.Using> usings() {
    return resolution.parts().get(0).unit().usings();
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
