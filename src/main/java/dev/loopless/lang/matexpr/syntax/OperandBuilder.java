package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.FLOAT;
import static dev.loopless.grammar.MatexprParser.INTEGER;
import static dev.loopless.grammar.MatexprParser.STRING;

import dev.loopless.grammar.MatexprBaseVisitor;
import dev.loopless.grammar.MatexprParser.ArgumentContext;
import dev.loopless.grammar.MatexprParser.ArgumentsContext;
import dev.loopless.grammar.MatexprParser.ArrayContext;
import dev.loopless.grammar.MatexprParser.BracketsContext;
import dev.loopless.grammar.MatexprParser.CallContext;
import dev.loopless.grammar.MatexprParser.ColonContext;
import dev.loopless.grammar.MatexprParser.DoBlockContext;
import dev.loopless.grammar.MatexprParser.EdgeContext;
import dev.loopless.grammar.MatexprParser.EntryContext;
import dev.loopless.grammar.MatexprParser.FieldContext;
import dev.loopless.grammar.MatexprParser.GeneratorContext;
import dev.loopless.grammar.MatexprParser.IndexContext;
import dev.loopless.grammar.MatexprParser.KeywordsContext;
import dev.loopless.grammar.MatexprParser.LiteralContext;
import dev.loopless.grammar.MatexprParser.LoopsContext;
import dev.loopless.grammar.MatexprParser.NameContext;
import dev.loopless.grammar.MatexprParser.ParametersContext;
import dev.loopless.grammar.MatexprParser.ParenthesesContext;
import dev.loopless.grammar.MatexprParser.RowBreakContext;
import dev.loopless.grammar.MatexprParser.SuffixContext;
import dev.loopless.grammar.MatexprParser.TypeArgumentContext;
import dev.loopless.grammar.MatexprParser.TypeContext;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds the nodes of literals, brackets, calls and the other things that operators join. */
abstract class OperandBuilder extends MatexprBaseVisitor<Node> {
  private final SourceFile file;

  OperandBuilder(SourceFile file) {
    this.file = file;
  }

  @Override
  public Node visitLiteral(LiteralContext literal) {
    String text = literal.value.getText();
    return switch (literal.value.getType()) {
      case INTEGER -> Atoms.integer(span(literal));
      case FLOAT -> Atoms.real(span(literal));
      case STRING -> new Node.Text(span(literal), Atoms.text(text));
      default -> new Node.Literal(span(literal), DType.BOOL, text.equals("true") ? 1 : 0);
    };
  }

  @Override
  public Node visitName(NameContext context) {
    return name(context.getStart());
  }

  @Override
  public Node visitColon(ColonContext colon) {
    return new Node.Symbol(span(colon), colon.NAME() == null ? "" : colon.NAME().getText());
  }

  @Override
  public Node visitEdge(EdgeContext edge) {
    return new Node.Edge(span(edge), edge.LAST() != null);
  }

  @Override
  public Node visitParentheses(ParenthesesContext context) {
    Span span = span(context);
    ArgumentsContext inside = context.arguments();
    List<Node> items = positional(inside);
    List<Node> afterSemicolon = afterSemicolon(inside);
    boolean hasComma = inside.children != null && inside.generator() == null && hasComma(inside);
    if (items.size() == 1 && !hasComma && !(items.get(0) instanceof Node.Splat)) {
      // (a; b) is a block.
      for (KeywordsContext statement : inside.keywords()) {
        if (statement.children != null && hasComma(statement)) {
          throw new DiagnosticException(
              Diagnostic.error(
                      span(statement), "a comma cannot stand between the statements of (a; b)")
                  .withHelp(
                      "put each tuple in parentheses, as in (b, c) = (2, 3), or use begin … end"));
        }
      }
      items.addAll(afterSemicolon);
      return items.size() == 1 ? items.get(0) : new Node.Block(span, items);
    }
    List<Node.Keyword> fields = keywords(items, afterSemicolon);
    if (fields.isEmpty()) {
      return new Node.Tuple(span, items, List.of());
    } else if (!items.isEmpty()) {
      throw new DiagnosticException(span, "a tuple names either all of its items or none");
    }
    return new Node.Tuple(
        span,
        fields.stream().map(Node.Keyword::value).toList(),
        fields.stream().map(Node.Keyword::name).toList());
  }

  private static boolean hasComma(ParserRuleContext list) {
    return list.children.stream()
        .anyMatch(child -> child instanceof TerminalNode && child.getText().equals(","));
  }

  @Override
  public Node visitArray(ArrayContext context) {
    return visit(context.brackets());
  }

  @Override
  public Node visitBrackets(BracketsContext brackets) {
    Span span = span(brackets);
    List<Node> entries = all(brackets.entry());
    if (brackets.generator() != null) {
      return generator(span, entries.get(0), brackets.generator(), true);
    } else if (brackets.rowBreak(0) == null
        && !brackets.getChild(brackets.getChildCount() - 2).getText().equals(";")) {
      return new Node.Listing(span, entries);
    }
    List<List<Node>> rows = new ArrayList<>();
    List<RowBreakContext> breaks = brackets.rowBreak();
    for (int i = 0; i < entries.size(); i++) {
      if (i == 0 || breaks.get(i - 1).GAP() == null) {
        rows.add(new ArrayList<>());
      }
      rows.get(rows.size() - 1).add(entries.get(i));
    }
    return new Node.Rows(span, rows);
  }

  @Override
  public Node visitEntry(EntryContext entry) {
    Node value = visit(entry.expression());
    return entry.splat == null ? value : new Node.Splat(span(entry), value);
  }

  @Override
  public Node visitArgument(ArgumentContext argument) {
    Span span = span(argument);
    if (argument.operator != null) {
      return new Node.Operator(span, name(argument.operator).text());
    }
    Node first = visit(argument.expression(0));
    if (argument.sign != null) {
      Node value = visit(argument.expression(1));
      return Definitions.assignment(span, first, argument.sign.getText(), value);
    }
    return argument.splat == null ? first : new Node.Splat(span, first);
  }

  @Override
  public Node visitType(TypeContext type) {
    Node name = name(type.getStart());
    return type.typeArguments() == null
        ? name
        : new Node.Instance(span(type), name, all(type.typeArguments().typeArgument()));
  }

  @Override
  public Node visitTypeArgument(TypeArgumentContext argument) {
    return visit(argument.expression());
  }

  Node suffix(Span span, Node target, SuffixContext suffix) {
    if (suffix instanceof CallContext call) {
      return call(span, target, call);
    } else if (suffix instanceof IndexContext index) {
      Node inside = visit(index.brackets());
      return inside instanceof Node.Listing indices
          ? new Node.Index(span, target, indices.items())
          : new Node.TypedArray(span, target, inside);
    } else if (suffix instanceof ParametersContext parameters) {
      return new Node.Instance(span, target, all(parameters.typeArguments().typeArgument()));
    } else if (suffix instanceof FieldContext field) {
      return new Node.Field(span, target, name(field.NAME().getSymbol()));
    }
    return apply(span, "adjoint", target);
  }

  /** Unlike {@code (a, b) -> …}, {@code do (a, b)} takes one tuple apart. */
  private Node parameters(DoBlockContext block) {
    if (block.tuple() != null && block.tuple().getChildCount() > 1) {
      return visit(block.tuple());
    }
    List<Node> only = block.tuple() == null ? List.of() : List.of(visit(block.tuple()));
    return new Node.Tuple(span(block), only, List.of());
  }

  private Node call(Span span, Node callee, CallContext call) {
    List<Node> arguments = positional(call.arguments());
    List<Node> afterSemicolon = afterSemicolon(call.arguments());
    DoBlockContext block = call.doBlock();
    if (block != null) {
      arguments.add(0, Definitions.anonymous(span(block), parameters(block), visit(block.body())));
    }
    if (Definitions.isHeader(call)) {
      return Definitions.header(span, callee, arguments, afterSemicolon);
    }
    List<Node.Keyword> keywords = keywords(arguments, afterSemicolon);
    return new Node.Call(span, callee, arguments, keywords, call.dot != null);
  }

  private List<Node> positional(ArgumentsContext arguments) {
    List<Node> items = all(arguments.argument());
    if (arguments.generator() != null) {
      Span span = items.get(0).span().through(span(arguments.generator()));
      items.set(0, generator(span, items.get(0), arguments.generator(), false));
    }
    return items;
  }

  private List<Node> afterSemicolon(ArgumentsContext arguments) {
    return arguments.keywords().stream().flatMap(part -> all(part.argument()).stream()).toList();
  }

  /**
   * Takes each {@code name = value} out of the positional items, and adds those after a {@code ;}.
   */
  private static List<Node.Keyword> keywords(List<Node> positional, List<Node> afterSemicolon) {
    List<Node> named = new ArrayList<>(positional);
    named.removeIf(item -> !(item instanceof Node.Assign));
    positional.removeIf(item -> item instanceof Node.Assign);
    named.addAll(afterSemicolon);
    Map<String, Node.Keyword> keywords = new LinkedHashMap<>();
    for (Node item : named) {
      Node.Keyword keyword;
      if (item instanceof Node.Name name) {
        keyword = new Node.Keyword(name, name);
      } else if (item instanceof Node.Field field) {
        keyword = new Node.Keyword(field.name(), field);
      } else if (item instanceof Node.Assign assign
          && assign.operator() == null
          && assign.target() instanceof Node.Name name) {
        keyword = new Node.Keyword(name, assign.value());
      } else {
        throw new DiagnosticException(item.span(), "expected name = value");
      }
      if (keywords.put(keyword.name().text(), keyword) != null) {
        throw new DiagnosticException(item.span(), keyword.name().text() + " is given twice");
      }
    }
    return List.copyOf(keywords.values());
  }

  private Node generator(Span span, Node body, GeneratorContext generator, boolean collected) {
    List<List<Node.Loop>> clauses = bounded(generator.loops()).stream().map(this::loops).toList();
    Node filter = generator.expression() == null ? null : visit(generator.expression());
    return new Node.Generator(span, body, clauses, filter, collected);
  }

  List<Node.Loop> loops(LoopsContext loops) {
    return bounded(loops.loop()).stream()
        .map(
            loop ->
                new Node.Loop(Definitions.pattern(visit(loop.primary())), visit(loop.expression())))
        .toList();
  }

  static Node apply(Span span, String operator, Node... operands) {
    return new Node.Call(
        span, new Node.Operator(span, operator), List.of(operands), List.of(), false);
  }

  /** Parts of a list that become nodes inside each other, which later passes recurse into. */
  <T extends ParserRuleContext> List<T> bounded(List<T> parts) {
    if (parts.size() > MatexprSyntax.MAX_NESTING) {
      throw MatexprSyntax.tooDeep(span(parts.get(MatexprSyntax.MAX_NESTING)));
    }
    return parts;
  }

  List<Node> all(List<? extends ParserRuleContext> parts) {
    List<Node> nodes = new ArrayList<>();
    for (ParserRuleContext part : parts) {
      nodes.add(visit(part));
    }
    return nodes;
  }

  Node nothing(ParserRuleContext place) {
    return new Node.Block(span(place), List.of());
  }

  Node.Name name(Token token) {
    return new Node.Name(Span.of(file, token), Atoms.name(token.getText()));
  }

  Span span(ParserRuleContext rule) {
    return Span.of(file, rule);
  }
}
