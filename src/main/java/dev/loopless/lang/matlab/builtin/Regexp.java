package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.value.StepBudget;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One call of {@code regexp} or {@code regexprep}, with the patterns that Java and MATLAB read
 * alike.
 */
final class Regexp {
  /** The outputs in their usual order. */
  private static final List<String> OUTPUTS =
      List.of("start", "end", "tokenExtents", "match", "tokens", "names", "split");

  private static final String ESCAPE = "\\\\[dDwWsSnrtf\\W]";

  /** An escape, a class, the opening of a group, a count, or any other character. */
  private static final Pattern PIECE =
      Pattern.compile(
          ESCAPE
              + "|\\[\\^?+(?:"
              + ESCAPE
              + "|[^\\]\\\\])++\\]|\\((?:\\?(?:[:=!]|<[=!]|<([A-Za-z]\\w*)>)|(?!\\?))|\\{\\d+(?:,\\d*)?\\}|[^\\\\\\[(]");

  private static final Pattern REPLACEMENT =
      Pattern.compile("\\$(\\d)|\\\\[nrt]|\\\\(\\W)|([^\\\\$]|\\$(?![{<]))|(.)");

  private final BuiltinCall call;
  private final List<String> options = new ArrayList<>();

  /** The name of each group, which may be empty. */
  private final List<String> names = new ArrayList<>();

  private boolean hasNestedGroups;
  private final Pattern pattern;

  private Regexp(BuiltinCall call, int firstOption, List<String> allowed) {
    this.call = call;
    for (int at = firstOption; at < call.count(); at++) {
      String option = call.text(at).toLowerCase(Locale.ROOT);
      if (!allowed.contains(option) && !option.equals("once") && !option.equals("ignorecase")) {
        throw call.unknownOption(at);
      }
      options.add(option);
    }
    boolean ignoresCase = options.contains("ignorecase") || call.name().equals("regexpi");
    try {
      pattern =
          Pattern.compile(
              translated(call.text(1)),
              Pattern.DOTALL | (ignoresCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0));
    } catch (PatternSyntaxException malformed) {
      throw call.unknownOption(1);
    }
  }

  private String translated(String given) {
    StringBuilder java = new StringBuilder();
    Deque<Boolean> capturing = new ArrayDeque<>();
    Matcher matcher = PIECE.matcher(given);
    for (int at = 0; at < given.length(); at = matcher.end()) {
      if (!matcher.region(at, given.length()).lookingAt() || matcher.group().contains("[:")) {
        throw call.unknownOption(1);
      }
      String piece = matcher.group(1) == null ? matcher.group() : "(";
      if (piece.equals("(")) {
        names.add(Objects.requireNonNullElse(matcher.group(1), ""));
        hasNestedGroups |= capturing.contains(true);
      }
      if (piece.startsWith("(")) {
        capturing.push(piece.equals("("));
      } else if (piece.equals(")")) {
        capturing.poll();
      }
      java.append(
          switch (piece) {
            case "$" -> "\\z";
            case "{" -> "\\{";
            case "\\<" -> "(?<!\\w)(?=\\w)";
            case "\\>" -> "(?<=\\w)(?!\\w)";
            // Java gives [ and & a meaning inside a class.
            default ->
                piece.startsWith("[")
                    ? "["
                        + piece
                            .substring(1)
                            .replaceAll("\\G((?:\\\\.|[^\\\\\\[&])*+)([\\[&])", "$1\\\\$2")
                    : piece;
          });
    }
    return java.toString();
  }

  /**
   * Text whose reading counts against the compile's budget, which so stops endless backtracking.
   */
  private record Metered(String text, StepBudget steps) implements CharSequence {
    @Override
    public char charAt(int at) {
      steps.take(1);
      return text.charAt(at);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** An empty match does not count. */
  private List<MatchResult> matches(String text) {
    return pattern
        .matcher(new Metered(text, call.algebra().steps()))
        .results()
        .filter(match -> match.end() > match.start())
        .limit(options.contains("once") ? 1 : Long.MAX_VALUE)
        .toList();
  }

  private List<String> tokens(MatchResult match) {
    if (hasNestedGroups
        || IntStream.rangeClosed(1, names.size()).anyMatch(group -> match.start(group) < 0)) {
      throw call.algebra()
          .error(
              "tokens are supported for groups that are not nested and that all match",
              "write the others as (?:…)");
    }
    return IntStream.rangeClosed(Math.min(1, names.size()), names.size())
        .mapToObj(match::group)
        .toList();
  }

  static List<Datum> find(BuiltinCall call) {
    Regexp regexp = new Regexp(call, 2, OUTPUTS);
    Texts texts = Texts.of(call, 0);
    if (texts.areStrings()) {
      throw call.unknownOption(0);
    }
    return Stream.concat(regexp.options.stream().filter(OUTPUTS::contains), OUTPUTS.stream())
        .distinct()
        .limit(Math.max(1, call.outputs()))
        .map(output -> texts.each(text -> regexp.output(output, text)))
        .toList();
  }

  private Datum output(String output, String text) {
    List<MatchResult> matches = matches(text);
    Dims dims = Texts.listOf(matches.size());
    boolean once = options.contains("once");
    return switch (output) {
      case "start" -> Numbers.of(call.algebra(), dims, at -> matches.get(at).start() + 1);
      case "end" -> Numbers.of(call.algebra(), dims, at -> matches.get(at).end());
      case "match" ->
          once
              ? Numbers.chars(matches.isEmpty() ? "" : matches.get(0).group())
              : cells(matches.stream().map(MatchResult::group).toList());
      case "tokens" ->
          once && !matches.isEmpty()
              ? cells(tokens(matches.get(0)))
              : Container.cells(dims, matches.stream().map(match -> cells(tokens(match))).toList());
      case "names" ->
          new Container(
              Container.Kind.struct(names.stream().filter(name -> !name.isEmpty()).toList()),
              dims,
              matches.stream()
                  .map(this::tokens)
                  .<Datum>flatMap(
                      tokens ->
                          IntStream.range(0, names.size())
                              .filter(at -> !names.get(at).isEmpty())
                              .mapToObj(at -> Numbers.chars(tokens.get(at))))
                  .toList());
      case "split" -> cells(between(text, matches));
      default ->
          throw call.algebra()
              .error(
                  "the extents of tokens are not supported",
                  "name the outputs that are wanted, as in 'match'");
    };
  }

  private static Datum cells(List<String> texts) {
    return new Texts(Container.Kind.CELL, Texts.listOf(texts.size()), texts).cells();
  }

  private static List<String> between(String text, List<MatchResult> matches) {
    return IntStream.rangeClosed(0, matches.size())
        .mapToObj(
            at ->
                text.substring(
                    at == 0 ? 0 : matches.get(at - 1).end(),
                    at == matches.size() ? text.length() : matches.get(at).start()))
        .toList();
  }

  static Datum replace(BuiltinCall call) {
    Regexp regexp = new Regexp(call, 3, List.of());
    return Texts.of(call, 0)
        .map(
            text -> {
              List<MatchResult> matches = regexp.matches(text);
              List<String> kept = between(text, matches);
              return IntStream.range(0, matches.size())
                      .mapToObj(at -> kept.get(at) + regexp.replacement(matches.get(at)))
                      .collect(Collectors.joining())
                  + kept.get(matches.size());
            });
  }

  private String replacement(MatchResult match) {
    return REPLACEMENT
        .matcher(call.text(2))
        .results()
        .map(
            piece -> {
              int token = piece.group(1) == null ? -1 : Integer.parseInt(piece.group(1));
              if (piece.group(4) != null || token > names.size()) {
                throw call.unknownOption(2);
              }
              return token == 0
                  ? match.group()
                  : token > 0
                      ? tokens(match).get(token - 1)
                      : piece.group(2) != null ? piece.group(2) : Printf.unescaped(piece.group());
            })
        .collect(Collectors.joining());
  }
}
