package dev.loopless.classroom.draw;

import dev.loopless.classroom.interpret.ParsedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** A tree as a self-contained picture, with the root on top and the tokens in reading order. */
public final class SvgDrawing {
  private static final int CHARACTER_WIDTH = 9;
  private static final int PADDING = 8;
  private static final int BOX_HEIGHT = 24;
  private static final int ROW_HEIGHT = 52;

  /** A subtree's column, which is wide enough for its label and for its children side by side. */
  private record Column(ParsedTree tree, List<Column> children, int width, int rows) {}

  private final StringBuilder out = new StringBuilder();

  private SvgDrawing() {}

  public static String of(ParsedTree tree) {
    Column root = measure(tree);
    SvgDrawing drawing = new SvgDrawing();
    int height = (root.rows() - 1) * ROW_HEIGHT + BOX_HEIGHT + 2 * PADDING;
    drawing.line(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\" viewBox=\"0 0 %1$d %2$d\" font-family=\"monospace\" font-size=\"14\" text-anchor=\"middle\">",
        root.width(), height);
    drawing.line("<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>");
    drawing.draw(root, root.width() / 2, PADDING);
    return drawing.out + "</svg>\n";
  }

  private static Column measure(ParsedTree tree) {
    List<Column> children = new ArrayList<>();
    for (ParsedTree child : tree.children()) {
      children.add(measure(child));
    }
    return new Column(
        tree,
        children,
        Math.max(boxWidth(tree) + 2 * PADDING, width(children)),
        1 + children.stream().mapToInt(Column::rows).max().orElse(0));
  }

  private void draw(Column column, int centre, int top) {
    int width = boxWidth(column.tree());
    String fill = column.tree() instanceof ParsedTree.Leaf ? "#fdf0c2" : "#dbe9f8";
    line(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\" fill=\"%s\" stroke=\"#555\"/>",
        centre - width / 2, top, width, BOX_HEIGHT, fill);
    line(
        "<text x=\"%d\" y=\"%d\" xml:space=\"preserve\">%s</text>",
        centre,
        top + BOX_HEIGHT * 7 / 10,
        StringEscapeUtils.escapeXml10(TextDrawing.label(column.tree())));
    int left = centre - width(column.children()) / 2;
    for (Column child : column.children()) {
      int childCentre = left + child.width() / 2;
      line(
          "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\" stroke=\"#555\"/>",
          centre, top + BOX_HEIGHT, childCentre, top + ROW_HEIGHT);
      draw(child, childCentre, top + ROW_HEIGHT);
      left += child.width();
    }
  }

  private static int width(List<Column> columns) {
    return columns.stream().mapToInt(Column::width).sum();
  }

  private static int boxWidth(ParsedTree tree) {
    return TextDrawing.label(tree).length() * CHARACTER_WIDTH + PADDING;
  }

  private void line(String format, Object... values) {
    out.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
