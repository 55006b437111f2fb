package dev.loopless.classroom.play;

import dev.loopless.g4.LoadedGrammar;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.ast.GrammarAST;

/**
 * A part of a rule, in the terms of a railroad diagram. The page hands these to the library that
 * draws them.
 *
 * @param label empty unless the kind is a box
 */
record Railroad(Kind kind, String label, List<Railroad> parts) {
  enum Kind {
    SEQUENCE,
    CHOICE,
    OPTIONAL,
    ZERO_OR_MORE,
    ONE_OR_MORE,
    /** A box for text: a literal, a set, or a token in a parser rule. */
    TERMINAL,
    /** A box for a rule that has a diagram of its own. */
    RULE
  }

  record Diagram(String rule, Railroad track) {}

  /**
   * One diagram for each rule of a file, as it is written.
   *
   * @throws DiagnosticException if the file has a syntax error
   */
  static List<Diagram> diagrams(SourceFile grammar) {
    return LoadedGrammar.writtenRules(grammar).stream()
        .map(
            rule -> {
              String name = rule.getChild(0).getText();
              GrammarAST body = (GrammarAST) rule.getFirstChildWithType(ANTLRParser.BLOCK);
              return new Diagram(name, of(body, Character.isUpperCase(name.codePointAt(0))));
            })
        .toList();
  }

  private static Railroad of(GrammarAST node, boolean inLexer) {
    return switch (node.getType()) {
      case ANTLRParser.BLOCK -> around(Kind.CHOICE, node, inLexer);
      case ANTLRParser.ALT -> around(Kind.SEQUENCE, node, inLexer);
      case ANTLRParser.OPTIONAL -> around(Kind.OPTIONAL, node, inLexer);
      case ANTLRParser.CLOSURE -> around(Kind.ZERO_OR_MORE, node, inLexer);
      case ANTLRParser.POSITIVE_CLOSURE -> around(Kind.ONE_OR_MORE, node, inLexer);
      case ANTLRParser.LEXER_ALT_ACTION -> of((GrammarAST) node.getChild(0), inLexer);
      case ANTLRParser.ASSIGN, ANTLRParser.PLUS_ASSIGN ->
          of((GrammarAST) node.getChild(1), inLexer);
      case ANTLRParser.RULE_REF -> new Railroad(Kind.RULE, node.getText(), List.of());
      default ->
          new Railroad(
              inLexer && node.getType() == ANTLRParser.TOKEN_REF ? Kind.RULE : Kind.TERMINAL,
              written(node),
              List.of());
    };
  }

  /** A choice or a sequence of one part is just that part. */
  private static Railroad around(Kind kind, GrammarAST node, boolean inLexer) {
    List<Railroad> parts =
        children(node).filter(Railroad::readsText).map(child -> of(child, inLexer)).toList();
    return parts.size() == 1 && (kind == Kind.CHOICE || kind == Kind.SEQUENCE)
        ? parts.get(0)
        : new Railroad(kind, "", parts);
  }

  private static boolean readsText(GrammarAST node) {
    return switch (node.getType()) {
      case ANTLRParser.EPSILON,
          ANTLRParser.ACTION,
          ANTLRParser.SEMPRED,
          ANTLRParser.AT,
          ANTLRParser.OPTIONS,
          ANTLRParser.ELEMENT_OPTIONS ->
          false;
      default -> true;
    };
  }

  private static String written(GrammarAST node) {
    List<String> parts = children(node).map(Railroad::written).toList();
    return switch (node.getType()) {
      case ANTLRParser.NOT -> "~" + parts.get(0);
      case ANTLRParser.RANGE -> String.join("..", parts);
      case ANTLRParser.SET ->
          parts.size() == 1 ? parts.get(0) : "(" + String.join(" | ", parts) + ")";
      case ANTLRParser.WILDCARD -> "anything";
      default -> node.getText();
    };
  }

  private static Stream<GrammarAST> children(GrammarAST node) {
    return IntStream.range(0, node.getChildCount()).mapToObj(at -> (GrammarAST) node.getChild(at));
  }
}
