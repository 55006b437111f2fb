package dev.loopless.lang.let;

import dev.loopless.grammar.LetBaseVisitor;
import dev.loopless.grammar.LetLexer;
import dev.loopless.grammar.LetParser;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.math.BigInteger;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;

/** Reads Let text into a tree. */
public final class Syntax extends LetBaseVisitor<LetExpr> {
  /** Every pass recurses on the tree, so this bounds their stacks too. */
  static final int MAX_DEPTH = 10_000;

  /** {@code new BigInteger(text)} is quadratic, so longer literals are read in halves. */
  private static final int DIRECT_DIGITS = 1000;

  private final SourceFile file;
  private int depth;

  private Syntax(SourceFile file) {
    this.file = file;
  }

  public static LetExpr parse(SourceFile file) {
    LetParser parser =
        new LetParser(new CommonTokenStream(Parsing.lexer(file, LetLexer::new))) {
          @Override
          public void enterRecursionRule(
              ParserRuleContext context, int state, int rule, int precedence) {
            checkDepth(_precedenceStack.size(), Span.of(file, getCurrentToken()));
            super.enterRecursionRule(context, state, rule, precedence);
          }
        };
    return new Syntax(file)
        .visit(
            Parsing.parse(parser, LetParser::program, stop -> LetSyntaxErrors.describe(file, stop))
                .expr());
  }

  private static void checkDepth(int depth, Span span) {
    if (depth > MAX_DEPTH) {
      throw new DiagnosticException(
          span, "expressions may be nested " + MAX_DEPTH + " deep at most");
    }
  }

  /** A long sum is flat to the parser but deep as a tree, so depth is checked here again. */
  @Override
  public LetExpr visit(ParseTree tree) {
    checkDepth(++depth, span((ParserRuleContext) tree));
    LetExpr expr = tree.accept(this);
    depth--;
    return expr;
  }

  @Override
  public LetExpr visitAdd(LetParser.AddContext add) {
    return new LetExpr.Binary(span(add), Operator.ADD, visit(add.left), visit(add.right));
  }

  @Override
  public LetExpr visitEqual(LetParser.EqualContext equal) {
    return new LetExpr.Binary(span(equal), Operator.EQUAL, visit(equal.left), visit(equal.right));
  }

  @Override
  public LetExpr visitLet(LetParser.LetContext let) {
    return new LetExpr.Let(span(let), let.NAME().getText(), visit(let.value), visit(let.body));
  }

  @Override
  public LetExpr visitIf(LetParser.IfContext choice) {
    return new LetExpr.If(
        span(choice), visit(choice.condition), visit(choice.yes), visit(choice.no));
  }

  @Override
  public LetExpr visitPrint(LetParser.PrintContext print) {
    return new LetExpr.Print(span(print), visit(print.expr()));
  }

  @Override
  public LetExpr visitGroup(LetParser.GroupContext group) {
    return visit(group.expr());
  }

  @Override
  public LetExpr visitFailure(LetParser.FailureContext failure) {
    return new LetExpr.Fail(span(failure));
  }

  @Override
  public LetExpr visitBoolean(LetParser.BooleanContext literal) {
    return new LetExpr.Literal(span(literal), new LetValue.Bool(literal.TRUE() != null));
  }

  @Override
  public LetExpr visitInteger(LetParser.IntegerContext literal) {
    String text = literal.getText();
    BigInteger number = text.startsWith("-") ? natural(text.substring(1)).negate() : natural(text);
    return new LetExpr.Literal(span(literal), new LetValue.Int(number));
  }

  @Override
  public LetExpr visitVariable(LetParser.VariableContext variable) {
    return new LetExpr.Variable(span(variable), variable.getText());
  }

  private static BigInteger natural(String digits) {
    if (digits.length() <= DIRECT_DIGITS) {
      return new BigInteger(digits);
    }
    int half = digits.length() / 2;
    return natural(digits.substring(0, half))
        .multiply(BigInteger.TEN.pow(digits.length() - half))
        .add(natural(digits.substring(half)));
  }

  private Span span(ParserRuleContext context) {
    return Span.of(file, context);
  }
}
