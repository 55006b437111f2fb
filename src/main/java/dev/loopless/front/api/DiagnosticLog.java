package dev.loopless.front.api;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The errors and warnings of one pass through a program, so that one run reports them all. */
public final class DiagnosticLog {
  private final List<SourceFile> files;
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();

  /** The diagnostics are sorted by these files, in this order. */
  public DiagnosticLog(List<SourceFile> files, List<Diagnostic> errors) {
    this.files = files;
    this.errors.addAll(errors);
  }

  public void error(Diagnostic error) {
    errors.add(error);
  }

  /** Takes back an error in code that turns out not to be run. */
  public void retract(Diagnostic error) {
    errors.remove(error);
  }

  public void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  /** Runs a stage, and keeps its errors instead of passing them on. */
  public <T> Optional<T> attempt(Supplier<T> stage) {
    try {
      return Optional.of(stage.get());
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
      return Optional.empty();
    }
  }

  public boolean hasErrors() {
    return !errors.isEmpty();
  }

  /** Refuses the program if it has any error so far. */
  public void requireNoErrors() {
    if (hasErrors()) {
      throw new DiagnosticException(errors());
    }
  }

  public List<Diagnostic> errors() {
    return sorted(errors);
  }

  public List<Diagnostic> warnings() {
    return sorted(warnings);
  }

  /** Diagnostics without repeats, in the order of their places. */
  public List<Diagnostic> sorted(Collection<Diagnostic> diagnostics) {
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
