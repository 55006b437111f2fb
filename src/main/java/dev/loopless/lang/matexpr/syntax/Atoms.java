package dev.loopless.lang.matexpr.syntax;

import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.text.Normalizer;
import java.util.List;

/** Reads the text of names, numbers and strings. */
final class Atoms {
  /** Characters that Julia takes for each other, after Unicode's own normalization. */
  private static final String LOOKALIKES = "µɛ·−≠≤≥≡≢∈";

  private static final List<String> MEANINGS =
      List.of("μ", "ε", "⋅", "-", "!=", "<=", ">=", "===", "!==", "in");

  private Atoms() {}

  static String name(String text) {
    if (text.chars().allMatch(c -> c < 0x80)) {
      return text;
    }
    String name = Normalizer.normalize(text, Normalizer.Form.NFC);
    for (int i = 0; i < LOOKALIKES.length(); i++) {
      name = name.replace(LOOKALIKES.substring(i, i + 1), MEANINGS.get(i));
    }
    return name;
  }

  static Tree integer(Span span) {
    try {
      return new Tree.Literal(span, DType.I64, Long.parseLong(span.text().replace("_", "")));
    } catch (NumberFormatException e) {
      throw new DiagnosticException(
          Diagnostic.error(span, "this integer does not fit an Int64")
              .withHelp("add .0 to make it a float"));
    }
  }

  static Tree real(Span span) {
    double number = Double.parseDouble(span.text().replace("_", ""));
    if (Double.isInfinite(number)) {
      throw new DiagnosticException(span, "this number is too large for a Float64");
    }
    return new Tree.Literal(span, DType.F64, DType.F64.encode(number));
  }

  /** A string's text. Only quotes, dollars and backslashes are unescaped, which spares LaTeX. */
  static String text(String literal) {
    boolean triple = literal.length() >= 6 && literal.startsWith("\"\"\"");
    int quotes = triple ? 3 : 1;
    String inside = literal.substring(quotes, literal.length() - quotes);
    return (triple ? inside.stripIndent().strip() : inside).replaceAll("\\\\([\"$\\\\])", "$1");
  }
}
