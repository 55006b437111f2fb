package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The classes and sizes that a function demands of its inputs, in {@code arguments} blocks and in
 * the assertions that MATLAB Coder reads. They are checked like any other code when it runs, so
 * what is misread here is refused there.
 */
final class Preconditions {
  private static final String NAME = "([A-Za-z]\\w*)";
  private static final String EXTENTS = "\\[ ?(\\d+(?:[ ,]+\\d+)+) ?\\]";
  private static final Pattern SIZE =
      Pattern.compile(
          "(?:isequal\\(size\\(" + NAME + "\\),|all\\(size\\(" + NAME + "\\)==)" + EXTENTS + "\\)");
  private static final Pattern EXTENT = Pattern.compile("size\\(" + NAME + ",([1-9])\\)==(\\d+)");
  private static final Pattern SCALAR = Pattern.compile("isscalar\\(" + NAME + "\\)");
  private static final Pattern CLASS = Pattern.compile("isa\\(" + NAME + ",['\"](\\w+)['\"]\\)");
  private static final Pattern LOGICAL = Pattern.compile("islogical\\(" + NAME + "\\)");

  /** The extents of each input by their axes, counting from 1. */
  private final Map<String, NavigableMap<Integer, String>> sizes = new HashMap<>();

  private final Map<String, String> classes = new HashMap<>();

  private Preconditions() {}

  /** Zeros for each input, as {@code --args} would give them. */
  static String examples(FunctionDefinition function) {
    Preconditions found = new Preconditions();
    List<Declaration> declarations = function.declarations(kind -> !kind.has("Output"));
    declarations.forEach(found::declare);
    for (Statement statement : function.body()) {
      if (statement instanceof Statement.Evaluate line
          && line.value() instanceof Expression.Access call
          && call.head().text().equals("assert")
          && !call.children().isEmpty()) {
        found.assume(call.children().get(0));
      }
    }
    List<String> examples = new ArrayList<>();
    for (Identifier input : function.inputs()) {
      Optional<String> example = found.example(input);
      boolean isOptional =
          input.text().equals("varargin")
              || declarations.stream()
                  .anyMatch(
                      line ->
                          line.name().parts().get(0).text().equals(input.text())
                              && (line.initial() != null || line.name().parts().size() > 1));
      if (example.isEmpty() && isOptional) {
        break;
      }
      examples.add(example.orElseThrow(() -> unknown(function, input)));
    }
    return String.join(", ", examples);
  }

  private static DiagnosticException unknown(FunctionDefinition function, Identifier input) {
    return new DiagnosticException(
        Diagnostic.error(input.span(), "nothing says what array of numbers " + input.text() + " is")
            .withHelp(
                "give an example of each of "
                    + function.inputs().stream()
                        .map(Identifier::text)
                        .collect(Collectors.joining(", "))
                    + ", as in --args \"zeros(3,1), single(0), struct('m', 2)\", or give every size in an arguments block"));
  }

  private void declare(Declaration line) {
    String name = line.name().text();
    if (line.size().stream().allMatch(Expression.Numeral.class::isInstance)) {
      size(name, line.size().stream().map(extent -> extent.span().text()).toList());
    }
    if (line.className() != null) {
      classes.put(name, line.className().text());
    }
  }

  private void assume(Expression test) {
    if (test instanceof Expression.Parenthesized
        || (test instanceof Expression.ShortCircuit both && !both.isOr())) {
      test.children().forEach(this::assume);
      return;
    }
    // Only a space between two digits means anything in these.
    String text = test.span().text().replaceAll("\\s+", " ").replaceAll("(?<!\\d) | (?!\\d)", "");
    when(
        SIZE,
        text,
        match ->
            size(
                Objects.requireNonNullElse(match.group(1), match.group(2)),
                List.of(match.group(3).split("[ ,]+", -1))));
    when(
        EXTENT,
        text,
        match -> extents(match.group(1)).put(Integer.parseInt(match.group(2)), match.group(3)));
    when(SCALAR, text, match -> size(match.group(1), List.of("1", "1")));
    when(CLASS, text, match -> classes.put(match.group(1), match.group(2)));
    when(LOGICAL, text, match -> classes.put(match.group(1), "logical"));
  }

  private static void when(Pattern pattern, String text, Consumer<Matcher> action) {
    Matcher match = pattern.matcher(text);
    if (match.matches()) {
      action.accept(match);
    }
  }

  private NavigableMap<Integer, String> extents(String name) {
    return sizes.computeIfAbsent(name, first -> new TreeMap<>());
  }

  private void size(String name, List<String> extents) {
    IntStream.range(0, extents.size())
        .forEach(axis -> extents(name).put(axis + 1, extents.get(axis)));
  }

  private Optional<String> example(Identifier input) {
    NavigableMap<Integer, String> extents = extents(input.text());
    if (input.isTilde()) {
      return Optional.of("[]");
    } else if (extents.size() < 2 || extents.lastKey() != extents.size()) {
      return Optional.empty();
    }
    return NumberClass.named(
            classes
                .getOrDefault(input.text(), "double")
                .replaceFirst("^(numeric|float)$", "double"))
        .filter(type -> type != NumberClass.CHAR)
        .map(type -> type + "(zeros(" + String.join(", ", extents.values()) + "))");
  }
}
