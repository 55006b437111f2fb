package dev.loopless.lsp;

import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.front.api.editor.Link;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** Publishes diagnostics. A file shows those of all the programs that it is a part of. */
final class Problems {
  private final Consumer<PublishDiagnosticsParams> editor;
  private final Supplier<Abilities> abilities;

  /** By the URI of a program's main file, and then by the URI of the file that shows them. */
  private final Map<String, Map<String, List<org.eclipse.lsp4j.Diagnostic>>> byProgram =
      new LinkedHashMap<>();

  Problems(Consumer<PublishDiagnosticsParams> editor, Supplier<Abilities> abilities) {
    this.abilities = abilities;
    this.editor = editor;
  }

  /** Replaces a program's diagnostics. */
  void show(Snapshot program, List<Diagnostic> diagnostics, Places places) {
    Map<String, List<org.eclipse.lsp4j.Diagnostic>> byFile = new LinkedHashMap<>();
    for (SourceFile file : program.analysis().files()) {
      places
          .document(file)
          .filter(program::includes)
          .ifPresent(part -> byFile.put(part.uri(), new ArrayList<>()));
    }
    for (Diagnostic diagnostic : diagnostics) {
      for (Diagnostic shown : placed(diagnostic, program.analysis())) {
        Span span = Objects.requireNonNull(shown.span());
        if (!places.isShipped(span.file()) || places.document(span.file()).isPresent()) {
          byFile
              .computeIfAbsent(places.uri(span.file()), uri -> new ArrayList<>())
              .add(converted(shown, span, places));
        }
      }
    }
    Set<String> touched = new LinkedHashSet<>(byFile.keySet());
    Optional.ofNullable(byProgram.put(program.document().uri(), byFile))
        .ifPresent(old -> touched.addAll(old.keySet()));
    touched.forEach(uri -> publish(uri, places));
  }

  /** Takes back the diagnostics of all other programs. */
  void keepOnly(List<String> programs, Places places) {
    Set<String> touched = new LinkedHashSet<>();
    byProgram.forEach(
        (program, byFile) ->
            touched.addAll(programs.contains(program) ? Set.of() : byFile.keySet()));
    byProgram.keySet().retainAll(programs);
    touched.forEach(uri -> publish(uri, places));
  }

  private void publish(String uri, Places places) {
    List<org.eclipse.lsp4j.Diagnostic> all =
        byProgram.values().stream()
            .flatMap(byFile -> byFile.getOrDefault(uri, List.of()).stream())
            .distinct()
            .toList();
    editor.accept(
        new PublishDiagnosticsParams(
            uri, all, places.document(uri).map(Document::version).orElse(null)));
  }

  /** One in another file shows in the main file too: at the call that led to it, or the include. */
  private static List<Diagnostic> placed(Diagnostic diagnostic, EditorAnalysis program) {
    SourceFile main = program.files().get(0);
    Span span = diagnostic.span();
    if (span == null) {
      return List.of(
          new Diagnostic(
              diagnostic.severity(),
              new Span(main, 0, 0),
              diagnostic.message(),
              diagnostic.notes()));
    } else if (span.file().equals(main)) {
      return List.of(diagnostic);
    }
    Span echo =
        diagnostic.notes().stream()
            .map(Diagnostic::span)
            .filter(note -> note != null && note.file().equals(main))
            .findFirst()
            .orElseGet(() -> entrance(span.file(), program));
    String message =
        "in " + Path.of(span.file().name()).getFileName() + ": " + diagnostic.message();
    List<Diagnostic> help =
        diagnostic.notes().stream().filter(note -> note.span() == null).toList();
    return List.of(
        diagnostic,
        new Diagnostic(diagnostic.severity(), echo, message, help)
            .withNote(span, diagnostic.message()));
  }

  /** The place in the main file that first brings in another file. */
  private static Span entrance(SourceFile file, EditorAnalysis program) {
    SourceFile main = program.files().get(0);
    Set<SourceFile> reaching = new HashSet<>(Set.of(file));
    for (int known = 0; known < reaching.size(); ) {
      known = reaching.size();
      for (Link link : program.links()) {
        if (reaching.contains(link.target())) {
          if (link.span().file().equals(main)) {
            return link.span();
          }
          reaching.add(link.span().file());
        }
      }
    }
    return new Span(main, 0, 0);
  }

  /** Advice joins the message, and a note with a place becomes a link if the editor has links. */
  private org.eclipse.lsp4j.Diagnostic converted(Diagnostic diagnostic, Span span, Places places) {
    StringBuilder message = new StringBuilder(diagnostic.message());
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Diagnostic note : diagnostic.notes()) {
      if (note.span() == null) {
        message
            .append('\n')
            .append(note.severity().name().toLowerCase(Locale.ROOT))
            .append(": ")
            .append(note.message());
      } else if (!abilities.get().linksDiagnostics()) {
        Span place = note.span();
        message.append(
            "\n"
                + Path.of(place.file().name()).getFileName()
                + ":"
                + place.line()
                + ": "
                + note.message());
      } else {
        related.add(new DiagnosticRelatedInformation(places.location(note.span()), note.message()));
      }
    }
    var converted =
        new org.eclipse.lsp4j.Diagnostic(
            places.range(span),
            message.toString(),
            switch (diagnostic.severity()) {
              case ERROR -> DiagnosticSeverity.Error;
              case WARNING -> DiagnosticSeverity.Warning;
              case NOTE, HELP -> DiagnosticSeverity.Information;
            },
            "loopless");
    converted.setRelatedInformation(abilities.get().linksDiagnostics() ? related : null);
    return converted;
  }
}
