package dev.loopless.highlight;

import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.Part;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.highlight.token.TokenRule;
import dev.loopless.source.Printable;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A table of the rules, with a row for each kind that one's texts have. */
final class Explanation {
  /** A longer cell pushes the rest of its row aside, and does not widen the column. */
  private static final int WIDEST_COLUMN = 28;

  private Explanation() {}

  static String of(RuleAutomata lexicon, Kinds kinds, List<String> switchedOff) {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("rule", "kind", "example", "why")));
    for (TokenRule rule : lexicon.rules()) {
      for (Part part : kinds.parts(rule)) {
        String example = lexicon.example(part.rule());
        rows.add(
            List.of(rule.name(), part.kind().label(), legible(example), part.verdict().reason()));
      }
    }
    switchedOff.forEach(name -> rows.add(List.of(name, "off", "", "the scope map says so")));
    int[] widths = new int[3];
    for (List<String> row : rows) {
      for (int at = 0; at < widths.length; at++) {
        widths[at] = Math.min(WIDEST_COLUMN, Math.max(widths[at], row.get(at).length()));
      }
    }
    StringBuilder table = new StringBuilder();
    for (List<String> row : rows) {
      for (int at = 0; at < widths.length; at++) {
        table.append(StringUtils.rightPad(row.get(at), widths[at])).append("  ");
      }
      table.append(row.get(widths.length)).append('\n');
    }
    return Printable.of(table.toString());
  }

  private static String legible(String example) {
    return example.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t").replace(' ', '␣');
  }
}
