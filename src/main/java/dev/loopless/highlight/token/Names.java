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
          hint(Kind.INVALID, "error|err|invalid|illegal|bad|unknown|unexpected|unrecogni[sz]ed"),
          hint(Kind.COMMENT, "\\w*comments?|javadoc|shebang|rem|remark"),
          hint(Kind.IDENTIFIER, "\\w*identifier|ident"),
          hint(
              Kind.STRING,
              "\\w*strings?|str|heredoc|regexp?|rune|char(acter)? (literal|lit|constant)"),
          hint(Kind.ESCAPE, "escape|esc"),
          hint(Kind.DIRECTIVE, "directive|preproc\\w*|pragma|annotation|decorator"),
          hint(Kind.IDENTIFIER, "id|name|var|variable"),
          hint(
              Kind.NUMBER,
              "\\w*number|num|numeric|numeral|u?int|integer|float|floating|real|dec|decimal|hex|hexadecimal|octal|digits?"),
          hint(Kind.CONSTANT, "bool|boolean"),
          hint(Kind.KEYWORD, "keyword|kw"),
          hint(Kind.OPERATOR, "op|operator"));

  private static Map.Entry<Kind, Pattern> hint(Kind kind, String words) {
    return Map.entry(kind, Pattern.compile("\\b(" + words + ")\\b"));
  }

  static Optional<Kind> kind(String name) {
    String words = name.replaceAll("(?<=[a-z])(?=[A-Z])|[_0-9]+", " ").toLowerCase(Locale.ROOT);
    return HINTS.stream()
        .filter(hint -> hint.getValue().matcher(words).find())
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
