package dev.loopless.lang.matexpr.syntax;

import dev.loopless.grammar.MatexprParser.BoundContext;
import dev.loopless.grammar.MatexprParser.BoundsContext;
import dev.loopless.grammar.MatexprParser.ComparisonContext;
import dev.loopless.grammar.MatexprParser.ConditionalContext;
import dev.loopless.grammar.MatexprParser.ConjunctionContext;
import dev.loopless.grammar.MatexprParser.DisjunctionContext;
import dev.loopless.grammar.MatexprParser.JuxtapositionContext;
import dev.loopless.grammar.MatexprParser.PipelineContext;
import dev.loopless.grammar.MatexprParser.PlainContext;
import dev.loopless.grammar.MatexprParser.PowerContext;
import dev.loopless.grammar.MatexprParser.ProductContext;
import dev.loopless.grammar.MatexprParser.RangeContext;
import dev.loopless.grammar.MatexprParser.ReturningContext;
import dev.loopless.grammar.MatexprParser.SuffixContext;
import dev.loopless.grammar.MatexprParser.SumContext;
import dev.loopless.grammar.MatexprParser.TupleContext;
import dev.loopless.grammar.MatexprParser.UnaryContext;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of operators, from the loosest to the tightest. */
abstract class ExpressionBuilder extends OperandBuilder {
  ExpressionBuilder(SourceFile file) {
    super(file);
  }

  @Override
  public Node visitTuple(TupleContext tuple) {
    List<Node> items = all(tuple.expression());
    return items.size() == 1 ? items.get(0) : new Node.Tuple(span(tuple), items, List.of());
  }

  @Override
  public Node visitReturning(ReturningContext context) {
    return returning(context, context.tuple());
  }

  private Node returning(ParserRuleContext context, @Nullable TupleContext value) {
    return new Node.Return(span(context), value == null ? nothing(context) : visit(value));
  }

  @Override
  public Node visitPlain(PlainContext context) {
    Node node = visit(context.conditional());
    for (BoundsContext bounds : bounded(context.bounds())) {
      for (BoundContext bound : bounded(bounds.bound())) {
        Node.Name variable = name(bound.NAME().getSymbol());
        node =
            bound.type() == null
                ? apply(span(context), Definitions.WHERE_CLAUSE, node, variable)
                : apply(
                    span(context), Definitions.WHERE_CLAUSE, node, variable, visit(bound.type()));
      }
    }
    return context.expression() == null
        ? node
        : Definitions.anonymous(span(context), node, visit(context.expression()));
  }

  @Override
  public Node visitConditional(ConditionalContext context) {
    Node condition = visit(context.disjunction());
    return context.OTHERWISE() == null
        ? condition
        : new Node.If(
            span(context), condition, visit(context.expression(0)), visit(context.expression(1)));
  }

  @Override
  public Node visitDisjunction(DisjunctionContext context) {
    Node left = visit(context.conjunction());
    if (context.getChildCount() == 1) {
      return left;
    }
    Node right =
        context.disjunction() == null
            ? returning(context, context.tuple())
            : visit(context.disjunction());
    return new Node.If(span(context), left, new Node.Literal(left.span(), DType.BOOL, 1), right);
  }

  @Override
  public Node visitConjunction(ConjunctionContext context) {
    Node left = visit(context.comparison());
    if (context.getChildCount() == 1) {
      return left;
    }
    Node right =
        context.conjunction() == null
            ? returning(context, context.tuple())
            : visit(context.conjunction());
    return new Node.If(span(context), left, right, new Node.Literal(left.span(), DType.BOOL, 0));
  }

  @Override
  public Node visitComparison(ComparisonContext context) {
    bounded(context.pipeline());
    return chain(context, true);
  }

  @Override
  public Node visitPipeline(PipelineContext context) {
    List<Node> stages = all(bounded(context.range()));
    Node node = stages.get(0);
    for (Node stage : stages.subList(1, stages.size())) {
      node =
          new Node.Call(node.span().through(stage.span()), stage, List.of(node), List.of(), false);
    }
    return node;
  }

  @Override
  public Node visitRange(RangeContext context) {
    List<Node> parts = all(context.sum());
    return parts.size() == 1 ? parts.get(0) : apply(span(context), ":", parts.toArray(Node[]::new));
  }

  @Override
  public Node visitSum(SumContext context) {
    return chain(context, false);
  }

  @Override
  public Node visitProduct(ProductContext context) {
    Node product = chain(context, false);
    if (product instanceof Node.Chain chain
        && context.juxtaposition(0).JUXTAPOSED(0) != null
        && context.getChildCount() > 1
        && chain.operands().get(0) instanceof Node.Chain head) {
      // x'A * x is one chain of products.
      List<Node> rest = chain.operands().subList(1, chain.operands().size());
      return new Node.Chain(
          chain.span(),
          Stream.concat(head.operands().stream(), rest.stream()).toList(),
          Stream.concat(head.operators().stream(), chain.operators().stream()).toList(),
          false);
    }
    return product;
  }

  @Override
  public Node visitJuxtaposition(JuxtapositionContext context) {
    return chain(context, false);
  }

  @Override
  public Node visitUnary(UnaryContext context) {
    if (context.operator == null) {
      return visit(context.power());
    }
    Node operand = visit(context.unary());
    return context.ARRAY_MACRO() != null
        ? operand
        : operate(span(context), context.operator, List.of(operand));
  }

  @Override
  public Node visitPower(PowerContext context) {
    Node node = visit(context.primary());
    for (SuffixContext suffix : bounded(context.suffix())) {
      node = suffix(span(context.primary()).through(span(suffix)), node, suffix);
    }
    if (context.type() != null) {
      node =
          new Node.Annotated(
              node.span().through(span(context.type())), node, visit(context.type()));
    }
    return context.POWER() == null
        ? node
        : operate(
            span(context),
            context.POWER().getSymbol(),
            List.of(node, visit(context.juxtaposition())));
  }

  private Node operate(Span span, Token token, List<Node> operands) {
    Node.Name operator = name(token);
    boolean dotted = operator.text().startsWith(".");
    Node callee = new Node.Operator(operator.span(), operator.text().substring(dotted ? 1 : 0));
    return new Node.Call(span, callee, operands, List.of(), dotted);
  }

  /** A rule whose children are operands with an operator between each two. */
  private Node chain(ParserRuleContext context, boolean compares) {
    List<Node> operands = new ArrayList<>();
    List<Node.Name> operators = new ArrayList<>();
    for (ParseTree child : context.children) {
      if (child instanceof TerminalNode operator) {
        operators.add(name(operator.getSymbol()));
      } else {
        operands.add(visit(child));
      }
    }
    return operators.isEmpty()
        ? operands.get(0)
        : new Node.Chain(span(context), operands, operators, compares);
  }
}
