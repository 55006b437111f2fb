package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabBaseVisitor;
import dev.loopless.grammar.MatlabParser;
import dev.loopless.grammar.MatlabParser.BlockContext;
import dev.loopless.grammar.MatlabParser.BranchContext;
import dev.loopless.grammar.MatlabParser.CommandContext;
import dev.loopless.grammar.MatlabParser.DeclareContext;
import dev.loopless.grammar.MatlabParser.ExpressionContext;
import dev.loopless.grammar.MatlabParser.ForContext;
import dev.loopless.grammar.MatlabParser.IfContext;
import dev.loopless.grammar.MatlabParser.JumpContext;
import dev.loopless.grammar.MatlabParser.LineContext;
import dev.loopless.grammar.MatlabParser.MatrixContext;
import dev.loopless.grammar.MatlabParser.RowContext;
import dev.loopless.grammar.MatlabParser.ShellContext;
import dev.loopless.grammar.MatlabParser.SimpleContext;
import dev.loopless.grammar.MatlabParser.SpmdContext;
import dev.loopless.grammar.MatlabParser.StatementContext;
import dev.loopless.grammar.MatlabParser.SwitchContext;
import dev.loopless.grammar.MatlabParser.TryContext;
import dev.loopless.grammar.MatlabParser.WhileContext;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Builds statements from ANTLR's tree. */
final class BlockBuilder extends MatlabBaseVisitor<Statement> {
  private static final Pattern IMPORTED = Pattern.compile("\\w++(?:\\.\\w++)*+(\\.\\*)?");

  private final ValueBuilder values;

  BlockBuilder(ValueBuilder values) {
    this.values = values;
  }

  List<Statement> lines(List<LineContext> lines) {
    return lines.stream()
        .map(LineContext::statement)
        .filter(Objects::nonNull)
        .map(this::visit)
        .toList();
  }

  private List<Statement> block(@Nullable BlockContext block) {
    return block == null ? List.of() : lines(block.line());
  }

  private static boolean isShown(StatementContext statement) {
    return statement.getParent().getStop().getType() != MatlabParser.SEMICOLON;
  }

  @Override
  public Statement visitSimple(SimpleContext simple) {
    Span span = values.span(simple);
    boolean shown = isShown(simple);
    ExpressionContext left = simple.expression(0);
    if (simple.sign == null) {
      return new Statement.Evaluate(span, values.visit(left), shown);
    }
    if (simple.sign.getType() != MatlabParser.ASSIGN) {
      return update(simple);
    }
    Expression value = values.visit(simple.expression(1));
    ParseTree alone = left;
    while (alone.getChildCount() == 1) {
      alone = alone.getChild(0);
    }
    if (alone instanceof MatrixContext list) {
      return new Statement.MultiAssign(span, targets(list), value, shown);
    }
    Expression.Access target = target(left);
    List<Step> steps = target.steps();
    boolean deletes =
        !steps.isEmpty()
            && steps.get(steps.size() - 1) instanceof Step.Parentheses
            && ((value instanceof Expression.MatrixLiteral matrix && matrix.rows().isEmpty())
                || (value instanceof Expression.Chars chars && chars.text().isEmpty()));
    return deletes
        ? new Statement.Delete(span, target, shown)
        : new Statement.Assign(span, target, value, shown);
  }

  /** Octave's {@code x += y} and {@code x++}. The target is built twice: it is also read. */
  private Statement update(SimpleContext simple) {
    Span span = values.span(simple);
    String symbol = simple.sign.getText().substring(0, simple.sign.getText().length() - 1);
    Expression amount =
        simple.STEP() != null
            ? new Expression.Numeral(values.span(simple.sign), 1, false)
            : values.visit(simple.expression(1));
    Expression value =
        new Expression.Binary(
            span,
            target(simple.expression(0)),
            List.of(values.operand(symbol, simple.sign, amount)));
    return new Statement.Assign(span, target(simple.expression(0)), value, isShown(simple));
  }

  private List<Target> targets(MatrixContext list) {
    List<RowContext> rows = list.rows().row();
    if (rows.size() > 1 || rows.get(0).entry().isEmpty()) {
      throw new DiagnosticException(
          values.span(list), "the outputs left of `=` must be one row of variables");
    }
    return rows.get(0).entry().stream()
        .<Target>map(
            entry ->
                entry.NOT() != null
                    ? new Target.Discard(values.span(entry))
                    : target(entry.expression()))
        .toList();
  }

  private Expression.Access target(ExpressionContext written) {
    if (values.visit(written) instanceof Expression.Access access) {
      return access;
    }
    throw new DiagnosticException(
        values.span(written), "only a variable or a part of one can be assigned to");
  }

  @Override
  public Statement visitCommand(CommandContext command) {
    Span span = values.span(command);
    List<Expression.Chars> words =
        command.WORD().stream()
            .map(word -> new Expression.Chars(values.span(word.getSymbol()), word.getText()))
            .toList();
    Identifier name = values.identifier(command.NAME());
    if (name.text().equals("import")) {
      return new Statement.Import(span, words.stream().map(BlockBuilder::imported).toList());
    }
    Step arguments =
        new Step.Parentheses(
            words.get(0).span().through(words.get(words.size() - 1).span()), List.copyOf(words));
    return new Statement.Evaluate(
        span, new Expression.Access(span, name, List.of(arguments)), isShown(command));
  }

  private static Statement.Import.Item imported(Expression.Chars word) {
    Matcher form = IMPORTED.matcher(word.text());
    if (!form.matches()) {
      throw new DiagnosticException(
          word.span(), "expected a name such as pkg.name or pkg.* after `import`");
    }
    List<Identifier> parts = new ArrayList<>();
    int start = word.span().start();
    for (String part : word.text().replace(".*", "").split("\\.", -1)) {
      parts.add(new Identifier(new Span(word.span().file(), start, start + part.length()), part));
      start += part.length() + 1;
    }
    return new Statement.Import.Item(new DottedName(List.copyOf(parts)), form.group(1) != null);
  }

  private Statement.Branch branch(BranchContext branch) {
    return new Statement.Branch(values.visit(branch.expression()), block(branch.block()));
  }

  @Override
  public Statement visitIf(IfContext choice) {
    return new Statement.If(
        values.span(choice),
        choice.branch().stream().map(this::branch).toList(),
        block(choice.block()));
  }

  @Override
  public Statement visitFor(ForContext loop) {
    return new Statement.For(
        values.span(loop),
        values.identifier(loop.loop().NAME()),
        values.visit(loop.loop().expression()),
        block(loop.block()));
  }

  @Override
  public Statement visitWhile(WhileContext loop) {
    Statement.Branch branch = branch(loop.branch());
    return new Statement.While(values.span(loop), branch.test(), branch.body());
  }

  @Override
  public Statement visitSwitch(SwitchContext choice) {
    return new Statement.Switch(
        values.span(choice),
        values.visit(choice.expression()),
        choice.branch().stream().map(this::branch).toList(),
        block(choice.block()));
  }

  @Override
  public Statement visitTry(TryContext attempt) {
    return new Statement.Try(
        values.span(attempt),
        block(attempt.block(0)),
        attempt.NAME() == null ? null : values.identifier(attempt.NAME()),
        block(attempt.block(1)));
  }

  @Override
  public Statement visitJump(JumpContext jump) {
    return new Statement.Jump(
        values.span(jump), Statement.Jump.Kind.valueOf(jump.getText().toUpperCase(Locale.ROOT)));
  }

  @Override
  public Statement visitDeclare(DeclareContext declare) {
    if (declare.expression() != null) {
      return new Statement.Unsupported(
          values.span(declare), "a value in a `" + declare.keyword.getText() + "` declaration");
    }
    return new Statement.Declare(
        values.span(declare),
        declare.GLOBAL() != null,
        declare.NAME().stream().map(values::identifier).toList());
  }

  @Override
  public Statement visitSpmd(SpmdContext spmd) {
    return new Statement.Unsupported(values.span(spmd.getStart()), "`spmd`");
  }

  @Override
  public Statement visitShell(ShellContext shell) {
    return new Statement.Unsupported(values.span(shell), "a shell command");
  }
}
