package dev.loopless.lang;

import dev.loopless.front.api.Language;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.lang.let.Let;
import dev.loopless.lang.matexpr.Matexpr;
import dev.loopless.lang.matlab.Matlab;
import dev.loopless.lang.uir.Uir;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The one place that lists the languages and decides which of them a file is in. */
public final class Languages {
  public static final List<Language> ALL =
      List.of(Matexpr.LANGUAGE, Matlab.LANGUAGE, Uir.LANGUAGE, Let.LANGUAGE);

  /** Those that {@code compile} reads. */
  public static final List<MatrixLanguage> COMPILED =
      ALL.stream()
          .filter(MatrixLanguage.class::isInstance)
          .map(MatrixLanguage.class::cast)
          .toList();

  private Languages() {}

  /** By its {@link Language#id}, in any case. */
  public static Optional<Language> named(String id) {
    return ALL.stream().filter(language -> language.id().equalsIgnoreCase(id)).findFirst();
  }

  /**
   * The extension decides. Graders hand over UIR under any name, so a file is also UIR if it has no
   * extension, as {@code /dev/stdin} has none, or an unknown one and starts as UIR does.
   */
  public static Optional<Language> find(SourceFile file) {
    Optional<Language> owner =
        ALL.stream().filter(language -> language.owns(file.name())).findFirst();
    if (owner.isPresent()) {
      return owner;
    }
    boolean hasExtension = file.name().matches("(?s).*[^/\\\\]\\.\\p{Alpha}\\p{Alnum}*");
    return hasExtension && !Uir.starts(file) ? Optional.empty() : Optional.of(Uir.LANGUAGE);
  }

  /** The same, or a refusal that lists the extensions. */
  public static Language of(SourceFile file) {
    return find(file).orElseThrow(() -> unknown(file));
  }

  /** The language in which {@code compile} reads a file of this name, if it reads it. */
  public static Optional<MatrixLanguage> compiled(String fileName) {
    return COMPILED.stream().filter(language -> language.owns(fileName)).findFirst();
  }

  public static List<String> compiledExtensions() {
    return COMPILED.stream().flatMap(language -> language.extensions().stream()).toList();
  }

  private static DiagnosticException unknown(SourceFile file) {
    String known =
        ALL.stream()
            .map(each -> each.title() + " (" + String.join(", ", each.extensions()) + ")")
            .collect(Collectors.joining(", "));
    return new DiagnosticException(
        Diagnostic.error(null, "the extension of " + file.name() + " names no language")
            .withHelp("loopless reads " + known));
  }
}
