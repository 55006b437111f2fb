package dev.loopless.highlight.token;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the words in the name of a rule or a mode say about its kind. */
final class Names {
  private Names() {}

  /** The first entry that has one of a name's words decides. */
  private static final List<Map.Entry<Kind, Pattern>> HINTS =
      List.of(
          hint(
              Kind.INVALID,
              "error|err|invalid|illegal|bad|unknown( (char|character|token|symbol|input))?$|unexpected|unrecogni[sz]ed"),
          hint(Kind.COMMENT, "\\w*comments?|javadoc|shebang|rem|remark"),
          hint(Kind.IDENTIFIER, "\\w*identifier|ident"),
          hint(
              Kind.STRING,
              "\\w*strings?|str|heredoc|regexp?|rune|char(acter)? (literal|lit|constant)"),
          hint(Kind.ESCAPE, "escape|esc"),
          hint(Kind.DIRECTIVE, "directive|preproc\\w*|pragma|annotation|decorator"),
          hint(Kind.IDENTIFIER, "id|name|var|variable"),
          hint(Kind.TYPE, "type$"),
          hint(
              Kind.NUMBER,
              "\\w*number|num|numeric|numeral|u?int|integer|float|floating|real|dec|decimal|hex|hexadecimal|octal|digits?"),
          hint(Kind.CONSTANT, "bool|boolean"),
          hint(Kind.KEYWORD, "keyword|kw"),
          hint(Kind.OPERATOR, "op|operator"));

  private static Map.Entry<Kind, Pattern> hint(Kind kind, String words) {
    return Map.entry(kind, Pattern.compile("\\b(" + words + ")\\b"));
  }

  private static final Pattern TEXT = Pattern.compile("\\b(text|char|character|data|content)\\b");

  /** Whether a rule that takes any character does so on purpose, and not to catch mistakes. */
  static boolean isText(String name) {
    return TEXT.matcher(words(name)).find();
  }

  static Optional<Kind> kind(String name) {
    return verdict(name).map(InferredKind::kind);
  }

  private static String words(String name) {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_0-9]+", " ")
        .toLowerCase(Locale.ROOT)
        .replaceAll("\\B(literal|constant|const)\\b", " $1")
        .strip();
  }

  static Optional<InferredKind> verdict(String name) {
    String words = words(name);
    return HINTS.stream()
        .flatMap(
            hint ->
                hint.getValue()
                    .matcher(words)
                    .results()
                    .map(
                        word ->
                            new InferredKind(
                                hint.getKey(), "its name says \"" + word.group() + "\"")))
        .findFirst();
  }
}
