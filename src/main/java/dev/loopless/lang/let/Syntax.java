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
public final class Syntax extends LetBaseVisitor<Expr> {
  /** Every pass recurses on the tree, so this bounds their stacks too. */
  static final int MAX_DEPTH = 10_000;

  /** {@code new BigInteger(text)} is quadratic, so longer literals are read in halves. */
  private static final int DIRECT_DIGITS = 1000;

  private final SourceFile file;
  private int depth;

  private Syntax(SourceFile file) {
    this.file = file;
  }

  public static Expr parse(SourceFile file) {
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
            Parsing.parse(parser, LetParser::program, stop -> SyntaxErrors.describe(file, stop))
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
  public Expr visit(ParseTree tree) {
    checkDepth(++depth, span((ParserRuleContext) tree));
    Expr expr = tree.accept(this);
    depth--;
    return expr;
  }

  @Override
  public Expr visitAdd(LetParser.AddContext add) {
    return new Expr.Binary(span(add), Operator.ADD, visit(add.left), visit(add.right));
  }

  @Override
  public Expr visitEqual(LetParser.EqualContext equal) {
    return new Expr.Binary(span(equal), Operator.EQUAL, visit(equal.left), visit(equal.right));
  }

  @Override
  public Expr visitLet(LetParser.LetContext let) {
    return new Expr.Let(span(let), let.NAME().getText(), visit(let.value), visit(let.body));
  }

  @Override
  public Expr visitIf(LetParser.IfContext choice) {
    return new Expr.If(span(choice), visit(choice.condition), visit(choice.yes), visit(choice.no));
  }

  @Override
  public Expr visitPrint(LetParser.PrintContext print) {
    return new Expr.Print(span(print), visit(print.expr()));
  }

  @Override
  public Expr visitGroup(LetParser.GroupContext group) {
    return visit(group.expr());
  }

  @Override
  public Expr visitFailure(LetParser.FailureContext failure) {
    return new Expr.Fail(span(failure));
  }

  @Override
  public Expr visitBoolean(LetParser.BooleanContext literal) {
    return new Expr.Literal(span(literal), new Value.Bool(literal.TRUE() != null));
  }

  @Override
  public Expr visitInteger(LetParser.IntegerContext literal) {
    String text = literal.getText();
    BigInteger number = text.startsWith("-") ? natural(text.substring(1)).negate() : natural(text);
    return new Expr.Literal(span(literal), new Value.Int(number));
  }

  @Override
  public Expr visitVariable(LetParser.VariableContext variable) {
    return new Expr.Variable(span(variable), variable.getText());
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
