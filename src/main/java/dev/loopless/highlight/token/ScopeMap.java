package dev.loopless.highlight.token;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import dev.loopless.source.TomlFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;

/**
 * A TOML file of lines such as {@code NAME = "identifier"}. Token names start with a capital and
 * literals with a quote, so no setting can clash with one.
 *
 * @param off the rules that are switched off
 * @param falsePredicates the rules whose predicates count as false
 */
public record ScopeMap(
    List<Entry> entries, List<String> extensions, List<Name> off, List<Name> falsePredicates) {
  public static final ScopeMap EMPTY = new ScopeMap(List.of(), List.of());

  private static final String EXTENSIONS = "extensions";
  private static final String FALSE_PREDICATES = "false-predicates";
  private static final String OFF = "off";

  /** A rule's name or its quoted literal, and where the map has it. */
  public record Name(String text, Span span) {}

  /** The kind given to a token, which is named by its type, its rule or its quoted literal. */
  public record Entry(String token, Kind kind, Span span) {}

  public ScopeMap(List<Entry> entries, List<String> extensions) {
    this(entries, extensions, List.of(), List.of());
  }

  public static ScopeMap read(SourceFile file) {
    TomlFile toml = new TomlFile(file);
    List<Entry> entries = new ArrayList<>();
    List<String> extensions = List.of();
    List<Name> off = new ArrayList<>();
    List<Name> falsePredicates = List.of();
    for (String key : toml.root().keySet()) {
      Span span = toml.span(toml.root(), key);
      Object value = toml.root().get(List.of(key));
      if (key.equals(EXTENSIONS)) {
        extensions = extensions(value, span);
      } else if (key.equals(FALSE_PREDICATES)) {
        falsePredicates = rules(value, span);
      } else if (OFF.equals(value)) {
        off.add(new Name(key, span));
      } else {
        entries.add(new Entry(key, kind(key, value, span), span));
      }
    }
    entries.sort(Comparator.comparingInt(entry -> entry.span().start()));
    off.sort(Comparator.comparingInt(name -> name.span().start()));
    return new ScopeMap(entries, extensions, off, falsePredicates);
  }

  private static Kind kind(String key, @Nullable Object value, Span span) {
    List<String> labels = Stream.of(Kind.values()).map(Kind::label).toList();
    String help =
        "the kinds are " + String.join(", ", labels) + "; \"" + OFF + "\" switches a rule off";
    if (!(value instanceof String label)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  span,
                  "expected a line such as NAME = \"identifier\", but "
                      + key
                      + " is not given a string")
              .withHelp(help));
    }
    if (!labels.contains(label)) {
      throw new DiagnosticException(
          Spelling.suggest(Diagnostic.error(span, "unknown kind \"" + label + "\""), label, labels)
              .withHelp(help));
    }
    return Kind.valueOf(label.toUpperCase(Locale.ROOT));
  }

  private static List<Name> rules(@Nullable Object value, Span span) {
    if (value instanceof TomlArray array
        && array.toList().stream().allMatch(String.class::isInstance)) {
      return array.toList().stream()
          .distinct()
          .map(name -> new Name(name.toString(), span))
          .toList();
    }
    throw new DiagnosticException(
        span, "expected names of rules, as in " + FALSE_PREDICATES + " = [\"COMMENT\"]");
  }

  private static List<String> extensions(@Nullable Object value, Span span) {
    if (value instanceof TomlArray array
        && array.toList().stream()
            .allMatch(e -> e instanceof String s && s.matches("\\w[\\w.+-]*"))) {
      return array.toList().stream().map(String::valueOf).toList();
    }
    throw new DiagnosticException(
        span,
        "expected extensions without their dot, as in " + EXTENSIONS + " = [\"sql\", \"ddl\"]");
  }
}
