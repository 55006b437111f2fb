package dev.loopless.classroom.draw;

import dev.loopless.classroom.interpret.ParsedTree;
import java.util.List;

/** A tree as an outline, one node a line. */
public final class TextDrawing {
  private TextDrawing() {}

  public static String of(ParsedTree tree) {
    StringBuilder out = new StringBuilder();
    append(tree, "", out);
    return out.toString();
  }

  /** A rule's name, or a token's text in quotes. */
  static String label(ParsedTree tree) {
    return tree instanceof ParsedTree.Node node
        ? node.rule()
        : ParsedTree.quote(((ParsedTree.Leaf) tree).text());
  }

  private static void append(ParsedTree tree, String indent, StringBuilder out) {
    out.append(label(tree)).append('\n');
    List<ParsedTree> children = tree.children();
    for (int index = 0; index < children.size(); index++) {
      boolean last = index == children.size() - 1;
      out.append(indent).append(last ? "└─ " : "├─ ");
      append(children.get(index), indent + (last ? "   " : "│  "), out);
    }
  }
}
