package dev.loopless.lang.matexpr.syntax;

import dev.loopless.grammar.MatexprParser.BoundsContext;
import dev.loopless.grammar.MatexprParser.ComparisonContext;
import dev.loopless.grammar.MatexprParser.ConditionalContext;
import dev.loopless.grammar.MatexprParser.ConjunctionContext;
import dev.loopless.grammar.MatexprParser.DisjunctionContext;
import dev.loopless.grammar.MatexprParser.ExpressionContext;
import dev.loopless.grammar.MatexprParser.JuxtapositionContext;
import dev.loopless.grammar.MatexprParser.MacroUseContext;
import dev.loopless.grammar.MatexprParser.ParenthesesContext;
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
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds the nodes of operators, from the loosest to the tightest. */
abstract class ExpressionBuilder extends OperandBuilder {
  /** The operators that mean nothing until a program defines them, and so are names. */
  static final String NAMED_OPERATORS = "\\.?[⊕⊖⊞⊟⊗⊙]";

  ExpressionBuilder(SourceFile file) {
    super(file);
  }

  @Override
  public Tree visitTuple(TupleContext tuple) {
    List<Tree> items = all(tuple.expression());
    return items.size() == 1 ? items.get(0) : new Tree.Tuple(span(tuple), items, List.of());
  }

  @Override
  public Tree visitReturning(ReturningContext context) {
    return returning(context, context.tuple());
  }

  private Tree returning(ParserRuleContext context, @Nullable TupleContext value) {
    return new Tree.Return(span(context), value == null ? nothing(context) : visit(value));
  }

  @Override
  public Tree visitMacroUse(MacroUseContext context) {
    ExpressionContext first = context.expression(0);
    Supplier<Tree> operand =
        () ->
            context.sign == null
                ? visit(first)
                : Definitions.assignment(
                    span(first).through(span(context.expression(1))),
                    visit(first),
                    context.sign.getText(),
                    visit(context.expression(1)));
    return expand(context.INNER_MACRO().getSymbol(), context, first, operand, null);
  }

  @Override
  public Tree visitPlain(PlainContext context) {
    Tree node = visit(context.conditional());
    for (BoundsContext bounds : bounded(context.bounds())) {
      for (Tree.TypeVariable variable : variables(bounds)) {
        node =
            variable.bound() == null
                ? apply(span(context), Definitions.WHERE_CLAUSE, node, variable.name())
                : apply(
                    span(context),
                    Definitions.WHERE_CLAUSE,
                    node,
                    variable.name(),
                    variable.bound());
      }
    }
    return context.expression() == null
        ? node
        : Definitions.anonymous(span(context), node, visit(context.expression()));
  }

  @Override
  public Tree visitConditional(ConditionalContext context) {
    Tree condition = visit(context.disjunction());
    return context.OTHERWISE() == null
        ? condition
        : new Tree.If(
            span(context), condition, visit(context.expression(0)), visit(context.expression(1)));
  }

  @Override
  public Tree visitDisjunction(DisjunctionContext context) {
    Tree left = visit(context.conjunction());
    if (context.getChildCount() == 1) {
      return left;
    }
    Tree right =
        context.macroUse() != null
            ? visit(context.macroUse())
            : context.disjunction() == null
                ? returning(context, context.tuple())
                : visit(context.disjunction());
    return new Tree.If(span(context), left, new Tree.Literal(left.span(), DType.BOOL, 1), right);
  }

  @Override
  public Tree visitConjunction(ConjunctionContext context) {
    Tree left = visit(context.comparison());
    if (context.getChildCount() == 1) {
      return left;
    }
    Tree right =
        context.macroUse() != null
            ? visit(context.macroUse())
            : context.conjunction() == null
                ? returning(context, context.tuple())
                : visit(context.conjunction());
    return new Tree.If(span(context), left, right, new Tree.Literal(left.span(), DType.BOOL, 0));
  }

  @Override
  public Tree visitComparison(ComparisonContext context) {
    bounded(context.pipeline());
    return chain(context, true);
  }

  @Override
  public Tree visitPipeline(PipelineContext context) {
    List<Tree> stages = all(bounded(context.range()));
    Tree node = stages.get(0);
    for (Tree stage : stages.subList(1, stages.size())) {
      node =
          new Tree.Call(node.span().through(stage.span()), stage, List.of(node), List.of(), false);
    }
    return node;
  }

  @Override
  public Tree visitRange(RangeContext context) {
    List<Tree> parts = all(context.sum());
    return parts.size() == 1 ? parts.get(0) : apply(span(context), ":", parts.toArray(Tree[]::new));
  }

  @Override
  public Tree visitSum(SumContext context) {
    return chain(context, false);
  }

  @Override
  public Tree visitProduct(ProductContext context) {
    Tree product = chain(context, false);
    if (product instanceof Tree.Chain chain
        && context.juxtaposition(0).JUXTAPOSED(0) != null
        && context.getChildCount() > 1
        && chain.operands().get(0) instanceof Tree.Chain head) {
      // x'A * x is one chain of products.
      List<Tree> rest = chain.operands().subList(1, chain.operands().size());
      return new Tree.Chain(
          chain.span(),
          Stream.concat(head.operands().stream(), rest.stream()).toList(),
          Stream.concat(head.operators().stream(), chain.operators().stream()).toList(),
          false);
    }
    return product;
  }

  @Override
  public Tree visitJuxtaposition(JuxtapositionContext context) {
    return chain(context, false);
  }

  @Override
  public Tree visitUnary(UnaryContext context) {
    if (context.operator == null) {
      return visit(context.power());
    }
    Tree operand = visit(context.unary());
    return context.ARRAY_MACRO() != null
        ? Macros.onOperand(name(context.operator), operand)
        : operate(span(context), context.operator, List.of(operand));
  }

  @Override
  public Tree visitPower(PowerContext context) {
    Tree node = visit(context.primary());
    for (SuffixContext suffix : bounded(context.suffix())) {
      node = suffix(span(context.primary()).through(span(suffix)), node, suffix);
    }
    if (context.type() != null) {
      node =
          new Tree.Annotated(
              node.span().through(span(context.type())), node, visit(context.type()));
    }
    return context.POWER() == null
        ? node
        : operate(
            span(context),
            context.POWER().getSymbol(),
            List.of(node, visit(context.juxtaposition())));
  }

  private Tree operate(Span span, Token token, List<Tree> operands) {
    Tree.Name operator = name(token);
    boolean dotted = operator.text().startsWith(".");
    Tree callee = new Tree.Operator(operator.span(), operator.text().substring(dotted ? 1 : 0));
    return new Tree.Call(span, callee, operands, List.of(), dotted);
  }

  /** A rule whose children are operands with an operator between each two. */
  private Tree chain(ParserRuleContext context, boolean compares) {
    List<Tree> operands = new ArrayList<>();
    List<Tree.Name> operators = new ArrayList<>();
    for (ParseTree child : context.children) {
      if (child instanceof TerminalNode operator) {
        operators.add(name(operator.getSymbol()));
      } else if (!operators.isEmpty()
          && operators.get(operators.size() - 1).text().matches(NAMED_OPERATORS)) {
        Tree.Name operator = operators.remove(operators.size() - 1);
        Tree left =
            joined(
                operands.get(0).span().through(operands.get(operands.size() - 1).span()),
                operands,
                operators,
                compares);
        Tree right = visit(child);
        Tree callee = new Tree.Name(operator.span(), operator.text().replace(".", ""));
        operands =
            new ArrayList<>(
                List.of(
                    new Tree.Call(
                        left.span().through(right.span()),
                        callee,
                        List.of(left, right),
                        List.of(),
                        operator.text().startsWith("."))));
        operators = new ArrayList<>();
        bounded(context.getRuleContexts(ParserRuleContext.class));
      } else {
        operands.add(visit(child));
      }
    }
    return joined(span(context), operands, operators, compares);
  }

  private static Tree joined(
      Span span, List<Tree> operands, List<Tree.Name> operators, boolean compares) {
    return operators.isEmpty()
        ? operands.get(0)
        : new Tree.Chain(span, operands, operators, compares);
  }

  Tree expand(
      Token macro,
      ParserRuleContext whole,
      ParserRuleContext written,
      Supplier<Tree> operand,
      @Nullable String message) {
    ParseTree core = written;
    while (core.getChildCount() == 1) {
      core = core.getChild(0);
    }
    if ((macro.getText().equals("@.") || macro.getText().equals(Macros.SHOW))
        && written.getStart().getStartIndex() == macro.getStopIndex() + 1
        && written.getStart().getText().equals("(")
        && !(core instanceof ParenthesesContext)) {
      throw new DiagnosticException(
          Diagnostic.error(
                  span(whole), macro.getText() + "(…) as part of an expression is not supported")
              .withHelp("write (" + macro.getText() + " …)"));
    }
    boolean outer = inViews;
    inViews |= macro.getText().equals(Macros.VIEWS);
    try {
      return Macros.expand(name(macro), span(whole), operand.get(), message);
    } finally {
      inViews = outer;
    }
  }
}
