package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.FLOAT;
import static dev.loopless.grammar.MatexprParser.INTEGER;
import static dev.loopless.grammar.MatexprParser.STRING;

import dev.loopless.grammar.MatexprBaseVisitor;
import dev.loopless.grammar.MatexprParser.AdjointContext;
import dev.loopless.grammar.MatexprParser.ArgumentContext;
import dev.loopless.grammar.MatexprParser.ArgumentsContext;
import dev.loopless.grammar.MatexprParser.ArrayContext;
import dev.loopless.grammar.MatexprParser.BoundsContext;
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
import dev.loopless.grammar.MatexprParser.UnnamedContext;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds the nodes of literals, brackets, calls and the other things that operators join. */
abstract class OperandBuilder extends MatexprBaseVisitor<Tree> {
  private final SourceFile file;

  /** Whether the code being built stands under {@code @views}. */
  boolean inViews;

  OperandBuilder(SourceFile file) {
    this.file = file;
  }

  @Override
  public Tree visitLiteral(LiteralContext literal) {
    String text = literal.value.getText();
    return switch (literal.value.getType()) {
      case INTEGER -> Atoms.integer(span(literal));
      case FLOAT -> Atoms.real(span(literal));
      case STRING -> new Tree.Text(span(literal), Atoms.text(text));
      default -> new Tree.Literal(span(literal), DType.BOOL, text.equals("true") ? 1 : 0);
    };
  }

  @Override
  public Tree visitName(NameContext context) {
    return name(context.getStart());
  }

  @Override
  public Tree visitColon(ColonContext colon) {
    return new Tree.Symbol(span(colon), colon.NAME() == null ? "" : colon.NAME().getText());
  }

  @Override
  public Tree visitEdge(EdgeContext edge) {
    return new Tree.Edge(span(edge), edge.LAST() != null);
  }

  @Override
  public Tree visitParentheses(ParenthesesContext context) {
    Span span = span(context);
    ArgumentsContext inside = context.arguments();
    List<Tree> items = positional(inside);
    List<Tree> afterSemicolon = afterSemicolon(inside);
    if (!inside.keywords().isEmpty() && Definitions.isAnonymousHeader(context)) {
      return Definitions.header(
          span, new Tree.Operator(span, Definitions.NAMELESS), items, afterSemicolon);
    }
    boolean hasComma = inside.children != null && inside.generator() == null && hasComma(inside);
    if (items.size() == 1 && !hasComma && !(items.get(0) instanceof Tree.Splat)) {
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
      return items.size() == 1 ? items.get(0) : new Tree.Block(span, items);
    }
    List<Tree.Keyword> fields = keywords(items, afterSemicolon);
    if (fields.isEmpty()) {
      return new Tree.Tuple(span, items, List.of());
    } else if (!items.isEmpty()) {
      throw new DiagnosticException(span, "a tuple names either all of its items or none");
    }
    return new Tree.Tuple(
        span,
        fields.stream().map(Tree.Keyword::value).toList(),
        fields.stream().map(Tree.Keyword::name).toList());
  }

  private static boolean hasComma(ParserRuleContext list) {
    return list.children.stream()
        .anyMatch(child -> child instanceof TerminalNode && child.getText().equals(","));
  }

  @Override
  public Tree visitArray(ArrayContext context) {
    return visit(context.brackets());
  }

  @Override
  public Tree visitBrackets(BracketsContext brackets) {
    Span span = span(brackets);
    List<Tree> entries = all(brackets.entry());
    if (brackets.generator() != null) {
      return generator(span, entries.get(0), brackets.generator(), true);
    } else if (brackets.rowBreak(0) == null
        && !brackets.getChild(brackets.getChildCount() - 2).getText().equals(";")) {
      return new Tree.Listing(span, entries);
    }
    List<List<Tree>> rows = new ArrayList<>();
    List<RowBreakContext> breaks = brackets.rowBreak();
    for (int i = 0; i < entries.size(); i++) {
      if (i == 0 || breaks.get(i - 1).GAP() == null) {
        rows.add(new ArrayList<>());
      }
      rows.get(rows.size() - 1).add(entries.get(i));
    }
    return new Tree.Rows(span, rows);
  }

  @Override
  public Tree visitEntry(EntryContext entry) {
    Tree value = visit(entry.expression());
    return entry.splat == null ? value : new Tree.Splat(span(entry), value);
  }

  @Override
  public Tree visitArgument(ArgumentContext argument) {
    Span span = span(argument);
    if (argument.operator != null) {
      Tree.Name operator = name(argument.operator);
      return operator.text().matches(ExpressionBuilder.NAMED_OPERATORS)
          ? operator
          : new Tree.Operator(span, operator.text());
    }
    Tree first = visit(argument.expression(0));
    if (argument.sign != null) {
      Tree value = visit(argument.expression(1));
      return Definitions.assignment(span, first, argument.sign.getText(), value);
    }
    return argument.splat == null ? first : new Tree.Splat(span, first);
  }

  @Override
  public Tree visitType(TypeContext type) {
    Tree name = name(type.getStart());
    if (type.NAME(1) != null) {
      Tree.Name member = name(type.NAME(1).getSymbol());
      name = new Tree.Field(name.span().through(member.span()), name, member);
    }
    if (type.expression() != null) {
      return new Tree.Call(span(type), name, List.of(visit(type.expression())), List.of(), false);
    }
    return type.typeArguments() == null
        ? name
        : Macros.instance(span(type), name, all(type.typeArguments().typeArgument()));
  }

  @Override
  public Tree visitUnnamed(UnnamedContext context) {
    Span span = span(context);
    Tree nameless = new Tree.Name(new Span(file, span.start(), span.start()), "_");
    return new Tree.Annotated(span, nameless, visit(context.type()));
  }

  @Override
  public Tree visitTypeArgument(TypeArgumentContext argument) {
    Tree type = visit(argument.expression());
    return argument.below == null ? type : apply(span(argument), "<:", type);
  }

  Tree suffix(Span span, Tree target, SuffixContext suffix) {
    return suffix.accept(
        new MatexprBaseVisitor<Tree>() {
          @Override
          public Tree visitCall(CallContext call) {
            return call(span, target, call);
          }

          @Override
          public Tree visitIndex(IndexContext index) {
            Tree inside = OperandBuilder.this.visit(index.brackets());
            return inside instanceof Tree.Listing indices
                ? new Tree.Index(span, target, indices.items(), inViews)
                : new Tree.TypedArray(span, target, inside);
          }

          @Override
          public Tree visitParameters(ParametersContext parameters) {
            return Macros.instance(span, target, all(parameters.typeArguments().typeArgument()));
          }

          @Override
          public Tree visitField(FieldContext field) {
            return new Tree.Field(span, target, name(field.NAME().getSymbol()));
          }

          @Override
          public Tree visitAdjoint(AdjointContext adjoint) {
            return apply(span, "adjoint", target);
          }
        });
  }

  /** Unlike {@code (a, b) -> …}, {@code do (a, b)} takes one tuple apart. */
  private Tree parameters(DoBlockContext block) {
    if (block.tuple() != null && block.tuple().getChildCount() > 1) {
      return visit(block.tuple());
    }
    List<Tree> only = block.tuple() == null ? List.of() : List.of(visit(block.tuple()));
    return new Tree.Tuple(span(block), only, List.of());
  }

  private Tree call(Span span, Tree callee, CallContext call) {
    List<Tree> arguments = positional(call.arguments());
    List<Tree> afterSemicolon = afterSemicolon(call.arguments());
    DoBlockContext block = call.doBlock();
    if (block != null) {
      arguments.add(0, Definitions.anonymous(span(block), parameters(block), visit(block.body())));
    }
    if (Definitions.isHeader(call)) {
      return Definitions.header(span, callee, arguments, afterSemicolon);
    }
    if (callee instanceof Tree.Name name && name.text().matches("deriv|jacobian")) {
      // What is differentiated by is a list of variables, whatever its type.
      arguments.replaceAll(
          each ->
              each instanceof Tree.TypedArray typed && typed.type() instanceof Tree.Operator
                  ? typed.array()
                  : each);
    }
    List<Tree.Keyword> keywords = keywords(arguments, afterSemicolon);
    return new Tree.Call(span, callee, arguments, keywords, call.dot != null);
  }

  private List<Tree> positional(ArgumentsContext arguments) {
    List<Tree> items = all(arguments.argument());
    if (arguments.generator() != null) {
      Span span = items.get(0).span().through(span(arguments.generator()));
      items.set(0, generator(span, items.get(0), arguments.generator(), false));
    }
    return items;
  }

  private List<Tree> afterSemicolon(ArgumentsContext arguments) {
    return arguments.keywords().stream().flatMap(part -> all(part.argument()).stream()).toList();
  }

  /**
   * Takes each {@code name = value} out of the positional items, and adds those after a {@code ;}.
   */
  private static List<Tree.Keyword> keywords(List<Tree> positional, List<Tree> afterSemicolon) {
    List<Tree> named = new ArrayList<>(positional);
    Predicate<Tree> isKeyword = item -> item instanceof Tree.Assign assign && !assign.dotted();
    named.removeIf(isKeyword.negate());
    positional.removeIf(isKeyword);
    named.addAll(afterSemicolon);
    Map<String, Tree.Keyword> keywords = new LinkedHashMap<>();
    for (Tree item : named) {
      Tree.Keyword keyword;
      if (item instanceof Tree.Splat splat) {
        keywords.put(
            Tree.Keyword.SPREAD + keywords.size(),
            new Tree.Keyword(new Tree.Name(splat.span(), Tree.Keyword.SPREAD), splat.items()));
        continue;
      } else if (item instanceof Tree.Name name) {
        keyword = new Tree.Keyword(name, name);
      } else if (item instanceof Tree.Field field) {
        keyword = new Tree.Keyword(field.name(), field);
      } else if (item instanceof Tree.Assign assign
          && assign.operator() == null
          && assign.target() instanceof Tree.Name name) {
        keyword = new Tree.Keyword(name, assign.value());
      } else {
        throw new DiagnosticException(item.span(), "expected name = value");
      }
      if (keywords.put(keyword.name().text(), keyword) != null) {
        throw new DiagnosticException(item.span(), keyword.name().text() + " is given twice");
      }
    }
    return List.copyOf(keywords.values());
  }

  private Tree generator(Span span, Tree body, GeneratorContext generator, boolean collected) {
    List<List<Tree.Loop>> clauses = bounded(generator.loops()).stream().map(this::loops).toList();
    Tree filter = generator.expression() == null ? null : visit(generator.expression());
    return new Tree.Generator(span, body, clauses, filter, collected);
  }

  List<Tree.TypeVariable> variables(BoundsContext bounds) {
    return bounded(bounds.bound()).stream()
        .map(
            bound ->
                new Tree.TypeVariable(
                    name(bound.NAME().getSymbol()),
                    bound.type() == null ? null : visit(bound.type())))
        .toList();
  }

  List<Tree.Loop> loops(LoopsContext loops) {
    return bounded(loops.loop()).stream()
        .map(
            loop ->
                new Tree.Loop(Definitions.pattern(visit(loop.primary())), visit(loop.expression())))
        .toList();
  }

  static Tree apply(Span span, String operator, Tree... operands) {
    return new Tree.Call(
        span, new Tree.Operator(span, operator), List.of(operands), List.of(), false);
  }

  /** Parts of a list that become nodes inside each other, which later passes recurse into. */
  <T extends ParserRuleContext> List<T> bounded(List<T> parts) {
    if (parts.size() > MatexprSyntax.MAX_NESTING) {
      throw MatexprSyntax.tooDeep(span(parts.get(MatexprSyntax.MAX_NESTING)));
    }
    return parts;
  }

  List<Tree> all(List<? extends ParserRuleContext> parts) {
    List<Tree> nodes = new ArrayList<>();
    for (ParserRuleContext part : parts) {
      nodes.add(visit(part));
    }
    return nodes;
  }

  Tree nothing(ParserRuleContext place) {
    return new Tree.Block(span(place), List.of());
  }

  Tree.Name name(Token token) {
    return new Tree.Name(Span.of(file, token), Atoms.name(token.getText()));
  }

  Span span(ParserRuleContext rule) {
    return Span.of(file, rule);
  }
}
