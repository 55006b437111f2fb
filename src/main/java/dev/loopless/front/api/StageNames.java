package dev.loopless.front.api;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the value of {@code explain --stage}: the name of a language's stage in lower case. */
public final class StageNames {
  private StageNames() {}

  public static <S extends Enum<S>> S find(String language, S[] stages, String name) {
    List<String> names =
        Stream.of(stages).map(stage -> stage.name().toLowerCase(Locale.ROOT)).toList();
    if (!names.contains(name)) {
      throw new DiagnosticException(
          Diagnostic.error(null, language + " has no stage called " + name)
              .withHelp("the stages are " + String.join(", ", names)));
    }
    return stages[names.indexOf(name)];
  }
}
