package dev.loopless.classroom.interpret;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.commons.text.StringEscapeUtils;

/** A parse tree, without its {@code EOF} leaves. Two trees are equal if they would look alike. */
public sealed interface ParsedTree {
  List<ParsedTree> children();

  /** A text in quotes, with line ends and characters outside ASCII as the escapes of a grammar. */
  static String quote(String text) {
    return '"' + StringEscapeUtils.escapeJava(text) + '"';
  }

  /** The leaves, left to right. */
  default List<Leaf> leaves() {
    List<Leaf> leaves = new ArrayList<>();
    collect(this, leaves);
    return leaves;
  }

  record Node(String rule, List<ParsedTree> children) implements ParsedTree {}

  /** A token, and the code points that it covers, up to but not including {@code end}. */
  record Leaf(String text, int start, int end) implements ParsedTree {
    @Override
    public List<ParsedTree> children() {
      return List.of();
    }
  }

  static Node of(ParserRuleContext context, String[] ruleNames) {
    List<ParsedTree> children = new ArrayList<>(context.getChildCount());
    for (int index = 0; index < context.getChildCount(); index++) {
      ParseTree child = context.getChild(index);
      if (child instanceof ParserRuleContext rule) {
        children.add(of(rule, ruleNames));
      } else {
        Token token = ((TerminalNode) child).getSymbol();
        if (token.getType() != Token.EOF) {
          children.add(new Leaf(token.getText(), token.getStartIndex(), token.getStopIndex() + 1));
        }
      }
    }
    return new Node(ruleNames[context.getRuleIndex()], children);
  }

  private static void collect(ParsedTree tree, List<Leaf> leaves) {
    if (tree instanceof Node node) {
      node.children().forEach(child -> collect(child, leaves));
    } else {
      leaves.add((Leaf) tree);
    }
  }
}
