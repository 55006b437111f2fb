package dev.loopless.classroom.interpret;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What helps to understand why a grammar rejects a text.
 *
 * @param tokens those that the lexer made
 * @param taken how many of them the parser took
 * @param expected what the parser could have taken next
 * @param shadowed a token whose other reading would have got the parser further, if there is one
 */
public record Rejection(
    List<NamedToken> tokens, int taken, List<String> expected, @Nullable Shadowed shadowed) {
  private static final int TOKENS_SHOWN = 16;
  private static final int EXPECTED_SHOWN = 12;

  /** A token whose text the later lexer rule {@code rival} matches too. */
  public record Shadowed(NamedToken token, String rival) {}

  /** The tokens around the place where the parser stopped. */
  public String tokenLine() {
    int to = Math.min(tokens.size(), Math.max(TOKENS_SHOWN, taken + TOKENS_SHOWN / 4));
    int from = Math.max(0, to - TOKENS_SHOWN);
    return (from > 0 ? "… " : "")
        + (tokens.isEmpty() ? "none" : StringUtils.join(tokens.subList(from, to), "  "))
        + (to < tokens.size() ? " …" : "");
  }

  /** Sentences without a capital or a full stop, as diagnostics have them. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    if (!expected.isEmpty()) {
      remarks.add("it expected " + alternatives());
    }
    if (shadowed != null) {
      remarks.add(
          ParsedTree.quote(shadowed.token().text())
              + " became the token "
              + shadowed.token().type()
              + ", not "
              + shadowed.rival()
              + ": both rules match it, and the one that comes first wins");
    }
    return remarks;
  }

  private String alternatives() {
    int last = Math.min(expected.size() - 1, EXPECTED_SHOWN);
    int others = expected.size() - last;
    return (last == 0 ? "" : String.join(", ", expected.subList(0, last)) + " or ")
        + (others == 1 ? expected.get(last) : "one of " + others + " others");
  }
}
