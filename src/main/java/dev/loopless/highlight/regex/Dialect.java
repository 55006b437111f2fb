package dev.loopless.highlight.regex;

import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.misc.Interval;

/** How an engine spells regular expressions. Every dialect is written in printable ASCII. */
public enum Dialect {
  /** For TextMate grammars. */
  ONIGURUMA {
    @Override
    String code(int codePoint, boolean inSet) {
      return hex(codePoint < 0x80 ? "\\x%02x" : "\\x{%x}", codePoint);
    }

    /** A TextMate engine takes any backslash before a digit in an end pattern for a reference. */
    @Override
    String character(int codePoint, boolean inSet) {
      return codePoint == '\\' ? code(codePoint, inSet) : super.character(codePoint, inSet);
    }
  },

  /** For Pygments, fit for a raw string in single quotes. */
  PYTHON {
    @Override
    String code(int codePoint, boolean inSet) {
      return "\\" + fixedWidthCode(codePoint);
    }

    @Override
    String character(int codePoint, boolean inSet) {
      return codePoint == '\'' ? "\\'" : super.character(codePoint, inSet);
    }

    @Override
    String endOfFile() {
      return "\\Z";
    }
  },

  /** For Vim's syntax commands, fit to stand between slashes. */
  VIM {
    @Override
    String code(int codePoint, boolean inSet) {
      return (inSet ? "\\" : "\\%") + fixedWidthCode(codePoint);
    }

    /** At the end of a range, Vim takes no escape but a number. */
    @Override
    String character(int codePoint, boolean inSet) {
      if (inSet && (codePoint < ' ' || "\\[]^-/".indexOf(codePoint) >= 0)) {
        return code(codePoint, true);
      }
      if (codePoint < ' ' || codePoint > '~') {
        return super.character(codePoint, inSet);
      }
      boolean special = !inSet && "\\.*[~^$/".indexOf(codePoint) >= 0;
      return (special ? "\\" : "") + Character.toString(codePoint);
    }

    /** Only a prefix lets a set match a line end. Within it, 0 and 10 both mean a NUL byte. */
    @Override
    String set(List<Interval> ranges, boolean negated) {
      boolean listsNewline = ranges.stream().anyMatch(range -> range.a <= '\n' && '\n' <= range.b);
      String prefix = listsNewline == negated ? "" : "\\_";
      List<Interval> listed = without(without(ranges, 0, 0), '\n', '\n');
      if (listed.isEmpty()) {
        return negated ? prefix + "." : listsNewline ? "\\n" : "\\%x00";
      }
      return prefix + super.set(listed, negated);
    }

    @Override
    String operator(String symbol) {
      return symbol.equals("*") ? symbol : "\\" + symbol;
    }

    @Override
    String group(String body) {
      return "\\%(" + body + "\\)";
    }

    @Override
    String ahead(String body, boolean wanted) {
      return group(body) + (wanted ? "\\@=" : "\\@!");
    }

    @Override
    String endOfFile() {
      return "\\%$";
    }
  };

  /** A character by its number. */
  abstract String code(int codePoint, boolean inSet);

  String character(int codePoint, boolean inSet) {
    int named = "\t\n\r".indexOf(codePoint);
    if (named >= 0) {
      return "\\" + "tnr".charAt(named);
    }
    if (codePoint < ' ' || codePoint > '~') {
      return code(codePoint, inSet);
    }
    boolean special = (inSet ? "\\[]^-&~|" : "\\.*+?()[]{}|^$").indexOf(codePoint) >= 0;
    return (special ? "\\" : "") + Character.toString(codePoint);
  }

  String set(List<Interval> ranges, boolean negated) {
    if (ranges.isEmpty()) {
      return negated ? "[\\s\\S]" : "[^\\s\\S]";
    }
    StringBuilder text = new StringBuilder(negated ? "[^" : "[");
    for (Interval range : ranges) {
      text.append(character(range.a, true)).append(range.length() > 2 ? "-" : "");
      text.append(range.length() > 1 ? character(range.b, true) : "");
    }
    return text.append(']').toString();
  }

  /** One of {@code | ? * +}. */
  String operator(String symbol) {
    return symbol;
  }

  String group(String body) {
    return "(?:" + body + ")";
  }

  String ahead(String body, boolean wanted) {
    return (wanted ? "(?=" : "(?!") + body + ")";
  }

  String endOfFile() {
    return "\\z";
  }

  static List<Interval> without(List<Interval> ranges, int first, int last) {
    return ranges.stream()
        .flatMap(
            range ->
                List.of(
                    Interval.of(range.a, Math.min(range.b, first - 1)),
                    Interval.of(Math.max(range.a, last + 1), range.b))
                    .stream())
        .filter(range -> range.a <= range.b)
        .toList();
  }

  static String fixedWidthCode(int codePoint) {
    return hex(codePoint < 0x80 ? "x%02x" : codePoint <= 0xFFFF ? "u%04x" : "U%08x", codePoint);
  }

  static String hex(String format, int codePoint) {
    return String.format(Locale.ROOT, format, codePoint);
  }
}
