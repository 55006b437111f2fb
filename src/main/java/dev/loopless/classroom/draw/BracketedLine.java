package dev.loopless.classroom.draw;

import dev.loopless.classroom.interpret.ParsedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** A text's tokens on one line, with brackets around its groups. */
public final class BracketedLine {
  /** A node, by the tokens from {@code from} up to but not including {@code to}. */
  private record Part(String rule, int from, int to) {}

  private final List<String> words;
  private final String open;
  private final String close;

  /** The brackets are square, unless the text has square ones of its own. */
  public BracketedLine(List<ParsedTree.Leaf> tokens) {
    words =
        tokens.stream()
            .map(token -> StringEscapeUtils.escapeJava(token.text()))
            .collect(Collectors.toCollection(ArrayList::new));
    boolean taken = words.stream().anyMatch(word -> StringUtils.containsAny(word, '[', ']'));
    open = taken ? "⟨" : "[";
    close = taken ? "⟩" : "]";
  }

  /** Brackets some tokens. One token and the whole text are groups anyway, so they get none. */
  public void group(int first, int last) {
    if (first < last && last - first < words.size() - 1) {
      words.set(first, open + words.get(first));
      words.set(last, words.get(last) + close);
    }
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }

  public static String of(ParsedTree.Node tree) {
    BracketedLine line = new BracketedLine(tree.leaves());
    parts(tree).stream()
        .map(part -> new Part("", part.from(), part.to()))
        .distinct()
        .forEach(part -> line.group(part.from(), part.to() - 1));
    return line.toString();
  }

  /**
   * One of two trees of a text. If they nest alike, the nodes that the other lacks are named
   * instead.
   */
  public static String besides(ParsedTree.Node tree, ParsedTree.Node other) {
    String plain = of(tree);
    if (!plain.equals(of(other)) || tree.equals(other)) {
      return plain;
    }
    List<Part> own = parts(tree);
    parts(other).forEach(own::remove);
    return new BracketedLine(tree.leaves()).named(tree, 0, own);
  }

  private String named(ParsedTree tree, int from, List<Part> wanted) {
    if (!(tree instanceof ParsedTree.Node node)) {
      return words.get(from);
    }
    boolean isWanted = wanted.remove(new Part(node.rule(), from, from + node.leaves().size()));
    List<String> inside = new ArrayList<>(isWanted ? List.of(node.rule() + ":") : List.of());
    int next = from;
    for (ParsedTree child : node.children()) {
      inside.add(named(child, next, wanted));
      next += child.leaves().size();
    }
    inside.removeIf(String::isEmpty);
    return isWanted ? open + String.join(" ", inside) + close : String.join(" ", inside);
  }

  private static List<Part> parts(ParsedTree.Node tree) {
    List<Part> parts = new ArrayList<>();
    collect(tree, 0, parts);
    return parts;
  }

  /** Adds the nodes of a tree that starts at a token, and returns where it ends. */
  private static int collect(ParsedTree tree, int from, List<Part> parts) {
    if (!(tree instanceof ParsedTree.Node node)) {
      return from + 1;
    }
    int to = from;
    for (ParsedTree child : node.children()) {
      to = collect(child, to, parts);
    }
    parts.add(new Part(node.rule(), from, to));
    return to;
  }
}
