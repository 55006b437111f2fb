package dev.loopless.classroom;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import dev.loopless.source.TomlFile;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/**
 * Reads the files of an exercise folder. Teachers keep these, so a change that an existing folder
 * would notice needs a new format number.
 */
final class ExerciseFormat {
  static final String SETTINGS = "exercise.toml";
  static final String REFERENCE = "reference.g4";
  static final String TASK = "task.md";

  private static final long FORMAT = 1;
  private static final int MOST_POINTS = 1_000_000;
  private static final List<String> KEYS = List.of("format", "unambiguous", "groups", "weights");

  private final TomlFile file;
  private final TomlTable settings;

  private ExerciseFormat(SourceFile file) {
    this.file = new TomlFile(file);
    settings = this.file.root();
  }

  /** Reads an exercise through a function that gives each of its files by name. */
  static Exercise read(
      String name, Function<String, SourceFile> files, @Nullable Path referenceFile) {
    ExerciseFormat format = new ExerciseFormat(files.apply(SETTINGS));
    format.check();
    Exercise exercise =
        new Exercise(
            name,
            new Task(files.apply(TASK)),
            files.apply(REFERENCE),
            files.apply("starter.g4"),
            paragraphs(files.apply("hints.md").text()),
            format.unambiguous(),
            format.groups(),
            format.weights(),
            referenceFile);
    format.checkWeights(exercise);
    return exercise;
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

  private Map<Criterion, BigDecimal> weights() {
    Map<Criterion, BigDecimal> weights = new EnumMap<>(Criterion.class);
    if (!settings.contains("weights")) {
      return weights;
    }
    if (!(settings.get("weights") instanceof TomlTable table)) {
      throw new DiagnosticException(
          error("weights", "weights must be a table: [weights], and then accepts = 4 and so on"));
    }
    List<String> keys = Stream.of(Criterion.values()).map(Criterion::key).toList();
    for (String key : table.keySet()) {
      Span span = file.span(table, key);
      if (!keys.contains(key)) {
        String message = "unknown weight " + key + "; the weights are " + String.join(", ", keys);
        throw new DiagnosticException(Spelling.suggest(Diagnostic.error(span, message), key, keys));
      }
      if (!(table.get(key) instanceof Number number
          && number.doubleValue() >= 0
          && number.doubleValue() <= MOST_POINTS)) {
        throw new DiagnosticException(span, "a weight is a number from 0 to " + MOST_POINTS);
      }
      weights.put(
          Criterion.valueOf(key.toUpperCase(Locale.ROOT)),
          BigDecimal.valueOf(Math.round(1000 * number.doubleValue()), 3));
    }
    if (weights.values().stream().allMatch(weight -> weight.signum() == 0)) {
      throw new DiagnosticException(error("weights", "the weights add up to 0"));
    }
    return weights;
  }

  private void checkWeights(Exercise exercise) {
    for (Criterion criterion : exercise.weights().keySet()) {
      if (!exercise.checks(criterion)) {
        throw new DiagnosticException(
            Diagnostic.error(
                    file.span(settings.getTableOrEmpty("weights"), criterion.key()),
                    "this exercise does not check what " + criterion.key() + " gives points for")
                .withHelp(
                    "unambiguous needs 'unambiguous = true', grouping needs 'groups', and examples needs some in the task"));
      }
    }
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
