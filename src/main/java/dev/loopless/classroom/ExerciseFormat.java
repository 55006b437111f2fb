package dev.loopless.classroom;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Spelling;
import dev.loopless.source.TomlFile;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/**
 * Reads the files of an exercise folder. Teachers keep these, so a change needs a new format
 * number.
 */
final class ExerciseFormat {
  static final String SETTINGS = "exercise.toml";
  static final String TASK = "task.md";

  private static final long FORMAT = 1;
  private static final List<String> KEYS = List.of("format", "unambiguous", "groups");

  private final TomlFile file;
  private final TomlTable settings;

  private ExerciseFormat(SourceFile file) {
    this.file = new TomlFile(file);
    settings = this.file.root();
  }

  /** Reads an exercise through a function that gives each of its files by name. */
  static Exercise read(String name, Function<String, SourceFile> files) {
    ExerciseFormat format = new ExerciseFormat(files.apply(SETTINGS));
    format.check();
    return new Exercise(
        name,
        new Task(files.apply(TASK)),
        files.apply("reference.g4"),
        files.apply("starter.g4"),
        paragraphs(files.apply("hints.md").text()),
        format.unambiguous(),
        format.groups());
  }

  private void check() {
    if (!Objects.equals(settings.get("format"), FORMAT)) {
      throw new DiagnosticException(
          error("format", "this version of loopless reads exercises of format " + FORMAT)
              .withHelp(
                  "start " + SETTINGS + " with 'format = " + FORMAT + "', or upgrade loopless"));
    }
    for (String key : settings.keySet()) {
      if (!KEYS.contains(key)) {
        throw new DiagnosticException(
            Spelling.suggest(
                error(
                    key,
                    "unknown setting " + key + "; the settings are " + String.join(", ", KEYS)),
                key,
                KEYS));
      }
    }
  }

  private boolean unambiguous() {
    if (Objects.requireNonNullElse(settings.get("unambiguous"), false) instanceof Boolean value) {
      return value;
    }
    throw new DiagnosticException(error("unambiguous", "unambiguous must be true or false"));
  }

  private List<String> groups() {
    Object value = settings.get("groups");
    if (value == null) {
      return List.of();
    }
    if (value instanceof TomlArray array
        && array.toList().stream().allMatch(String.class::isInstance)) {
      return array.toList().stream().map(String.class::cast).toList();
    }
    throw new DiagnosticException(
        error("groups", "groups must be a list of rule names, such as [\"expr\"]"));
  }

  private static List<String> paragraphs(String text) {
    return Pattern.compile("\n\\s*\n")
        .splitAsStream(text)
        .map(String::strip)
        .filter(each -> !each.isEmpty())
        .toList();
  }

  private Diagnostic error(String key, String message) {
    return Diagnostic.error(file.span(settings, key), message);
  }
}
