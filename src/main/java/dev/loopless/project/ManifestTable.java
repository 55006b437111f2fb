package dev.loopless.project;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import dev.loopless.source.TomlFile;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/**
 * One table of a manifest. A key that is missing, unknown or of the wrong type is refused at its
 * place.
 *
 * @param title its dotted name, which is empty for the whole file
 */
record ManifestTable(TomlFile file, TomlTable entries, String title, Span span) {
  static ManifestTable root(TomlFile file) {
    return new ManifestTable(file, file.root(), "", file.span(file.root(), ""));
  }

  /** In the order in which they are written. */
  List<String> keys() {
    return entries.keySet().stream()
        .sorted(Comparator.comparingInt(key -> span(key).start()))
        .toList();
  }

  Span span(String key) {
    return file.span(entries, key);
  }

  ManifestTable allowing(String... allowed) {
    List<String> known = List.of(allowed);
    List<Diagnostic> errors =
        keys().stream()
            .filter(key -> !known.contains(key))
            .map(key -> unknown(key, known))
            .toList();
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors);
    }
    return this;
  }

  private Diagnostic unknown(String key, List<String> known) {
    String message = "unknown key " + key + (title.isEmpty() ? "" : " in [" + title + "]");
    return Spelling.suggest(Diagnostic.error(span(key), message), key, known)
        .withHelp("the keys are " + String.join(", ", known));
  }

  <T> Optional<T> value(String key, Class<T> type, String expected) {
    Object value = entries.get(List.of(key));
    if (value != null && !type.isInstance(value)) {
      throw mustBe(key, expected);
    }
    return Optional.ofNullable(type.cast(value));
  }

  Optional<ManifestTable> table(String key, String example) {
    String name = title.isEmpty() ? key : title + "." + key;
    return value(key, TomlTable.class, "a table, as in " + example)
        .map(table -> new ManifestTable(file, table, name, span(key)));
  }

  Optional<String> string(String key) {
    return value(key, String.class, "a string in quotes");
  }

  String requiredString(String key) {
    return string(key)
        .orElseThrow(() -> new DiagnosticException(span, "[" + title + "] needs a " + key));
  }

  Optional<List<String>> strings(String key) {
    String expected = "a list of strings, as in [\"a\", \"b\"]";
    Optional<List<Object>> items = value(key, TomlArray.class, expected).map(TomlArray::toList);
    if (!items.orElse(List.of()).stream().allMatch(String.class::isInstance)) {
      throw mustBe(key, expected);
    }
    return items.map(list -> list.stream().map(String.class::cast).toList());
  }

  /** One string, or a list of them, for a flag that may be repeated. */
  List<String> oneOrMore(String key) {
    return entries.isString(List.of(key))
        ? List.of(requiredString(key))
        : strings(key).orElse(List.of());
  }

  <E extends Enum<E>> Optional<E> choice(String key, E[] values) {
    return string(key).map(text -> named(key, text, values));
  }

  /** One choice, or a list of them. */
  <E extends Enum<E>> Optional<List<E>> choices(String key, E[] values) {
    return entries.isString(List.of(key))
        ? choice(key, values).map(List::of)
        : strings(key).map(texts -> texts.stream().map(text -> named(key, text, values)).toList());
  }

  private <E extends Enum<E>> E named(String key, String text, E[] values) {
    List<String> names = Stream.of(values).map(e -> e.name().toLowerCase(Locale.ROOT)).toList();
    int index = names.indexOf(text.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw mustBe(key, "one of " + String.join(", ", names));
    }
    return values[index];
  }

  DiagnosticException mustBe(String key, String expected) {
    return new DiagnosticException(span(key), key + " must be " + expected);
  }
}
