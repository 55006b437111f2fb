package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabBaseVisitor;
import dev.loopless.grammar.MatlabParser;
import dev.loopless.grammar.MatlabParser.ArgumentContext;
import dev.loopless.grammar.MatlabParser.CellContext;
import dev.loopless.grammar.MatlabParser.ComparisonContext;
import dev.loopless.grammar.MatlabParser.ConjunctionContext;
import dev.loopless.grammar.MatlabParser.DottedNameContext;
import dev.loopless.grammar.MatlabParser.EntryContext;
import dev.loopless.grammar.MatlabParser.ExpressionContext;
import dev.loopless.grammar.MatlabParser.FactorContext;
import dev.loopless.grammar.MatlabParser.HandleContext;
import dev.loopless.grammar.MatlabParser.InputsContext;
import dev.loopless.grammar.MatlabParser.IntersectionContext;
import dev.loopless.grammar.MatlabParser.LiteralContext;
import dev.loopless.grammar.MatlabParser.MatrixContext;
import dev.loopless.grammar.MatlabParser.MetaClassContext;
import dev.loopless.grammar.MatlabParser.NameContext;
import dev.loopless.grammar.MatlabParser.OperandContext;
import dev.loopless.grammar.MatlabParser.ParenthesizedContext;
import dev.loopless.grammar.MatlabParser.PrefixContext;
import dev.loopless.grammar.MatlabParser.ProductContext;
import dev.loopless.grammar.MatlabParser.RangeContext;
import dev.loopless.grammar.MatlabParser.RowContext;
import dev.loopless.grammar.MatlabParser.RowsContext;
import dev.loopless.grammar.MatlabParser.StepContext;
import dev.loopless.grammar.MatlabParser.SuffixContext;
import dev.loopless.grammar.MatlabParser.SumContext;
import dev.loopless.grammar.MatlabParser.UnionContext;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Builds expressions from ANTLR's tree. */
final class ValueBuilder extends MatlabBaseVisitor<Expression> {
  private static final Map<String, BinaryOperation> BINARY =
      new HashMap<>(
          Map.of(
              "!=",
              BinaryOperation.NE,
              "**",
              BinaryOperation.MPOWER,
              ".**",
              BinaryOperation.POWER));

  private static final String DISPUTED_COMMENT =
      "a comment line after `...` in a row (start it with `...`: MATLAB ends the row at it, and Octave does not)";
  private static final String DISPUTED_SIGN =
      "a sign just before `...` in a row (put a space after it to go on, or a comma before it to start an entry)";

  static {
    for (BinaryOperation operation : BinaryOperation.values()) {
      BINARY.put(operation.symbol(), operation);
    }
  }

  private final SourceFile file;

  ValueBuilder(SourceFile file) {
    this.file = file;
  }

  Span span(ParserRuleContext rule) {
    return Span.of(file, rule);
  }

  Span span(Token token) {
    return Span.of(file, token);
  }

  Identifier identifier(TerminalNode name) {
    return new Identifier(span(name.getSymbol()), name.getText());
  }

  DottedName name(DottedNameContext name) {
    return new DottedName(name.NAME().stream().map(this::identifier).toList());
  }

  List<Identifier> inputs(@Nullable InputsContext inputs) {
    return inputs == null
        ? List.of()
        : inputs.input().stream()
            .map(input -> new Identifier(span(input), input.NAME() == null ? "~" : input.getText()))
            .toList();
  }

  List<Expression> arguments(List<ArgumentContext> arguments) {
    return arguments.stream().map(this::visit).toList();
  }

  Expression.Binary.Operand operand(String symbol, Token sign, Expression value) {
    return new Expression.Binary.Operand(
        Objects.requireNonNull(BINARY.get(symbol)), span(sign), value);
  }

  @Override
  public Expression visitArgument(ArgumentContext argument) {
    if (argument.expression() == null) {
      return new Expression.Colon(span(argument));
    }
    Expression value = visit(argument.expression());
    return argument.NAME() == null
        ? value
        : new Expression.NamedArgument(span(argument), identifier(argument.NAME()), value);
  }

  @Override
  public Expression visitExpression(ExpressionContext expression) {
    Expression value = shortCircuit(true, expression.conjunction());
    List<InputsContext> inputs = limited(expression.inputs());
    for (int i = inputs.size() - 1; i >= 0; i--) {
      value =
          new Expression.Lambda(
              span(expression.AT(i).getSymbol()).through(value.span()),
              inputs(inputs.get(i)),
              value);
    }
    return value;
  }

  @Override
  public Expression visitConjunction(ConjunctionContext conjunction) {
    return shortCircuit(false, conjunction.union());
  }

  private Expression shortCircuit(boolean isOr, List<? extends ParserRuleContext> parts) {
    if (parts.size() == 1) {
      return visit(parts.get(0));
    }
    return new Expression.ShortCircuit(
        span(parts.get(0)).through(span(parts.get(parts.size() - 1))),
        isOr,
        parts.stream().map(this::visit).toList());
  }

  @Override
  public Expression visitUnion(UnionContext chain) {
    return binary(chain);
  }

  @Override
  public Expression visitIntersection(IntersectionContext chain) {
    return binary(chain);
  }

  @Override
  public Expression visitComparison(ComparisonContext chain) {
    return binary(chain);
  }

  @Override
  public Expression visitSum(SumContext chain) {
    return binary(chain);
  }

  @Override
  public Expression visitProduct(ProductContext chain) {
    return binary(chain);
  }

  /** Its children are operands and signs in turn. */
  private Expression binary(ParserRuleContext chain) {
    Expression first = visit(chain.getChild(0));
    if (chain.getChildCount() == 1) {
      return first;
    }
    List<Expression.Binary.Operand> rest = new ArrayList<>();
    for (int i = 1; i < chain.getChildCount(); i += 2) {
      Token sign = (Token) chain.getChild(i).getPayload();
      rest.add(operand(sign.getText(), sign, visit(chain.getChild(i + 1))));
    }
    return new Expression.Binary(span(chain), first, List.copyOf(rest));
  }

  /** {@code a:b:c:d} is {@code (a:b:c):d}. */
  @Override
  public Expression visitRange(RangeContext range) {
    List<SumContext> parts = limited(range.sum());
    Expression value = visit(parts.get(0));
    for (int i = 1; i < parts.size(); i += 2) {
      Expression step = i + 1 < parts.size() ? visit(parts.get(i)) : null;
      Expression to = visit(parts.get(step == null ? i : i + 1));
      value = new Expression.Range(value.span().through(to.span()), value, step, to);
    }
    return value;
  }

  @Override
  public Expression visitFactor(FactorContext factor) {
    if (factor.getChildCount() == 1) {
      return visit(factor.getChild(0));
    }
    Expression value = visit(factor.operand());
    for (SuffixContext suffix : limited(factor.suffix())) {
      Token sign = suffix.getStart();
      if (suffix.POWER() == null) {
        UnaryOperation operation =
            sign.getStartIndex() == sign.getStopIndex()
                ? UnaryOperation.CTRANSPOSE
                : UnaryOperation.TRANSPOSE;
        value =
            indexed(
                new Expression.Unary(value.span().through(span(sign)), operation, value),
                steps(suffix.step()));
      } else {
        Expression exponent = prefixed(suffix.prefix(), visit(suffix.operand()));
        value =
            new Expression.Binary(
                value.span().through(exponent.span()),
                value,
                List.of(operand(sign.getText(), sign, exponent)));
      }
    }
    return prefixed(factor.prefix(), value);
  }

  private Expression prefixed(List<PrefixContext> prefixes, Expression operand) {
    Expression value = operand;
    for (int i = limited(prefixes).size() - 1; i >= 0; i--) {
      UnaryOperation operation =
          switch (prefixes.get(i).getText()) {
            case "+" -> UnaryOperation.UPLUS;
            case "-" -> UnaryOperation.UMINUS;
            default -> UnaryOperation.NOT;
          };
      value = new Expression.Unary(span(prefixes.get(i)).through(value.span()), operation, value);
    }
    return value;
  }

  private <T extends ParserRuleContext> List<T> limited(List<T> chain) {
    if (chain.size() > MatlabSyntax.MAX_CHAIN) {
      throw new DiagnosticException(
          span(chain.get(MatlabSyntax.MAX_CHAIN)),
          "this is past the limit of " + MatlabSyntax.MAX_CHAIN + " chained operators");
    }
    return chain;
  }

  @Override
  public Expression visitOperand(OperandContext operand) {
    List<StepContext> steps = operand.step();
    if (!(operand.primary() instanceof NameContext name)) {
      return indexed(visit(operand.primary()), steps(steps));
    }
    Identifier head = identifier(name.NAME());
    if (name.dottedName() != null) {
      return superCall(head.span(), head, name.dottedName(), List.of(), steps(steps));
    }
    if (steps.isEmpty() || steps.get(0).dottedName() == null) {
      return new Expression.Access(span(operand), head, steps(steps));
    }
    // obj.area@Shape(x) is area@Shape(obj, x).
    return superCall(
        head.span(),
        identifier(steps.get(0).NAME()),
        steps.get(0).dottedName(),
        List.of(new Expression.Access(head.span(), head, List.of())),
        steps(steps.subList(1, steps.size())));
  }

  private Expression superCall(
      Span start,
      Identifier name,
      DottedNameContext base,
      List<Expression> receiver,
      List<Step> steps) {
    if (steps.isEmpty() || !(steps.get(0) instanceof Step.Parentheses call)) {
      return indexed(
          new Expression.SuperCall(start.through(span(base)), name, name(base), receiver), steps);
    }
    List<Expression> arguments =
        Stream.concat(receiver.stream(), call.arguments().stream()).toList();
    return indexed(
        new Expression.SuperCall(start.through(call.span()), name, name(base), arguments),
        steps.subList(1, steps.size()));
  }

  private static Expression indexed(Expression target, List<Step> steps) {
    return steps.isEmpty()
        ? target
        : new Expression.Indexed(
            target.span().through(steps.get(steps.size() - 1).span()), target, steps);
  }

  private List<Step> steps(List<StepContext> steps) {
    return steps.isEmpty() ? List.of() : steps.stream().map(this::step).toList();
  }

  private Step step(StepContext step) {
    if (step.dottedName() != null) {
      throw new DiagnosticException(
          span(step), "a superclass's method is called as name@Base(obj) or obj.name@Base");
    }
    if (step.parentheses() != null) {
      return new Step.Parentheses(span(step), arguments(step.parentheses().argument()));
    }
    if (step.braces() != null) {
      return new Step.Braces(span(step), arguments(step.braces().argument()));
    }
    return step.NAME() != null
        ? new Step.Field(span(step), identifier(step.NAME()))
        : new Step.DynamicField(span(step), visit(step.expression()));
  }

  @Override
  public Expression visitLiteral(LiteralContext literal) {
    Span span = span(literal);
    String text = literal.getText();
    return switch (literal.value.getType()) {
      case MatlabParser.NUMBER -> numeral(span, text);
      case MatlabParser.BIT_PATTERN -> bitPattern(span, text);
      case MatlabParser.CHARS -> new Expression.Chars(span, unquoted(text));
      case MatlabParser.STRING -> new Expression.StringLiteral(span, unquoted(text));
      default -> new Expression.End(span);
    };
  }

  private static String unquoted(String text) {
    String quote = text.substring(0, 1);
    return text.substring(1, text.length() - 1).replace(quote + quote, quote);
  }

  private static Expression numeral(Span span, String text) {
    boolean imaginary = Character.isLetter(text.charAt(text.length() - 1));
    String digits = imaginary ? text.substring(0, text.length() - 1) : text;
    return new Expression.Numeral(
        span, Double.parseDouble(digits.replace('d', 'e').replace('D', 'e')), imaginary);
  }

  /** Without a suffix, the class is the smallest unsigned one that holds as many digits. */
  private static Expression bitPattern(Span span, String text) {
    int digitBits = Character.toLowerCase(text.charAt(1)) == 'x' ? 4 : 1;
    int suffix = Math.max(text.indexOf('u'), text.indexOf('s'));
    String digits = text.substring(2, suffix < 0 ? text.length() : suffix);
    int bits = digitBits * digits.length();
    int width =
        suffix >= 0
            ? Integer.parseInt(text.substring(suffix + 1))
            : bits <= 8 ? 8 : bits <= 16 ? 16 : bits <= 32 ? 32 : 64;
    if (bits > width) {
      throw new DiagnosticException(span, "this number has too many digits for " + width + " bits");
    }
    long value = Long.parseUnsignedLong(digits, 1 << digitBits);
    boolean signed = text.indexOf('s') >= 0;
    return new Expression.BitPattern(
        span, signed ? (value << (64 - width)) >> (64 - width) : value, signed, width);
  }

  @Override
  public Expression visitParenthesized(ParenthesizedContext group) {
    return group.ASSIGN() != null
        ? new Expression.Foreign(span(group), "an assignment inside an expression")
        : new Expression.Parenthesized(span(group), visit(group.expression(0)));
  }

  @Override
  public Expression visitMatrix(MatrixContext matrix) {
    return disputed(matrix.rows())
        .orElseGet(() -> new Expression.MatrixLiteral(span(matrix), rows(matrix.rows())));
  }

  @Override
  public Expression visitCell(CellContext cell) {
    return disputed(cell.rows())
        .orElseGet(() -> new Expression.CellLiteral(span(cell), rows(cell.rows())));
  }

  /** The two readings differ only if an entry follows before the row ends anyway. */
  private Optional<Expression> disputed(RowsContext rows) {
    for (int i = 1; i < rows.getChildCount(); i += 2) {
      Token mark = (Token) rows.getChild(i).getPayload();
      if (mark.getType() == MatlabParser.DISPUTED_BREAK
          && !((RowContext) rows.getChild(i + 1)).entry().isEmpty()) {
        return Optional.of(
            new Expression.Foreign(
                span(mark), "+-".contains(span(mark).text()) ? DISPUTED_SIGN : DISPUTED_COMMENT));
      }
    }
    return Optional.empty();
  }

  private List<List<Expression>> rows(RowsContext rows) {
    return rows.row().stream()
        .map(row -> row.entry().stream().map(this::visit).toList())
        .filter(row -> !row.isEmpty())
        .toList();
  }

  @Override
  public Expression visitEntry(EntryContext entry) {
    if (entry.NOT() != null) {
      throw new DiagnosticException(
          span(entry), "a `~` alone can only stand for an output, left of `=`");
    }
    return visit(entry.expression());
  }

  @Override
  public Expression visitHandle(HandleContext handle) {
    return new Expression.Handle(span(handle), name(handle.dottedName()));
  }

  @Override
  public Expression visitMetaClass(MetaClassContext metaClass) {
    return new Expression.MetaClass(span(metaClass), name(metaClass.dottedName()));
  }
}
