package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.ABSTRACT_TYPE;
import static dev.loopless.grammar.MatexprParser.MUTABLE_STRUCT;

import dev.loopless.grammar.MatexprParser.AssignmentContext;
import dev.loopless.grammar.MatexprParser.BeginBlockContext;
import dev.loopless.grammar.MatexprParser.BlockContext;
import dev.loopless.grammar.MatexprParser.BodyContext;
import dev.loopless.grammar.MatexprParser.BranchesContext;
import dev.loopless.grammar.MatexprParser.BrokenContext;
import dev.loopless.grammar.MatexprParser.ForBlockContext;
import dev.loopless.grammar.MatexprParser.FunctionBlockContext;
import dev.loopless.grammar.MatexprParser.IfBlockContext;
import dev.loopless.grammar.MatexprParser.JumpContext;
import dev.loopless.grammar.MatexprParser.LetBlockContext;
import dev.loopless.grammar.MatexprParser.MacroCallContext;
import dev.loopless.grammar.MatexprParser.ModifiedContext;
import dev.loopless.grammar.MatexprParser.NamesContext;
import dev.loopless.grammar.MatexprParser.StatementContext;
import dev.loopless.grammar.MatexprParser.TypeDefinitionContext;
import dev.loopless.grammar.MatexprParser.UsingPackagesContext;
import dev.loopless.grammar.MatexprParser.WhileBlockContext;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Builds the nodes of statements and blocks from ANTLR's tree. */
final class TreeBuilder extends ExpressionBuilder {
  private final Recovery recovery;
  private final List<Diagnostic> errors;

  TreeBuilder(SourceFile file, Recovery recovery, List<Diagnostic> errors) {
    super(file);
    this.recovery = recovery;
    this.errors = errors;
  }

  List<Tree> statements(BlockContext block) {
    List<Tree> statements = new ArrayList<>();
    for (StatementContext statement : block.statement()) {
      Tree node = statement(statement);
      int last = statements.size() - 1;
      if (last >= 0 && statements.get(last) instanceof Tree.Text docstring) {
        statements.set(last, Definitions.documented(node, docstring.text()));
      } else {
        statements.add(node);
      }
    }
    return statements;
  }

  private Tree statement(StatementContext statement) {
    try {
      return visit(statement);
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
      List<Lexeme> defined = recovery.definedBetween(statement.getStart(), statement.getStop());
      return new Tree.Broken(span(statement), defined.stream().map(this::name).toList());
    }
  }

  @Override
  public Tree visitBroken(BrokenContext broken) {
    List<Lexeme> defined = recovery.definedBy(broken.getStart());
    return new Tree.Broken(span(broken), defined.stream().map(this::name).toList());
  }

  @Override
  public Tree visitAssignment(AssignmentContext context) {
    Tree left = visit(context.tuple());
    if (context.statement() != null) {
      Tree target =
          context.comma == null || left instanceof Tree.Tuple
              ? left
              : new Tree.Tuple(left.span(), List.of(left), List.of());
      return Definitions.assignment(
          span(context), target, context.sign.getText(), visit(context.statement()));
    }
    if (left instanceof Tree.Call call && call.calls("include")) {
      if (call.arguments().size() != 1 || !(call.arguments().get(0) instanceof Tree.Text path)) {
        throw new DiagnosticException(call.span(), "include takes one file name in quotes");
      }
      return new Tree.Include(call.span(), path.text());
    }
    return left;
  }

  @Override
  public Tree visitMacroCall(MacroCallContext context) {
    String message = context.STRING() == null ? null : Atoms.text(context.STRING().getText());
    return expand(
        context.MACRO().getSymbol(),
        context,
        context.statement(),
        () -> visit(context.statement()),
        message);
  }

  @Override
  public Tree visitTypeDefinition(TypeDefinitionContext context) {
    Tree.TypeKind kind =
        switch (context.kind.getType()) {
          case MUTABLE_STRUCT -> Tree.TypeKind.MUTABLE_STRUCT;
          case ABSTRACT_TYPE -> Tree.TypeKind.ABSTRACT_TYPE;
          default -> Tree.TypeKind.STRUCT;
        };
    return Definitions.type(
        span(context),
        name(context.NAME().getSymbol()),
        kind,
        context.bounds() == null ? List.of() : variables(context.bounds()),
        context.type() == null ? null : visit(context.type()),
        visit(context.body()).children());
  }

  @Override
  public Tree visitModified(ModifiedContext context) {
    Tree.Modifier modifier =
        Tree.Modifier.valueOf(context.modifier.getText().toUpperCase(Locale.ROOT));
    Tree inner = visit(context.statement());
    if (inner instanceof Tree.Assign assign) {
      return new Tree.Modified(span(context), modifier, assign.target(), assign);
    }
    if (modifier == Tree.Modifier.CONST) {
      throw new DiagnosticException(
          span(context), "const needs an assignment, as in const g = 9.81");
    }
    return new Tree.Modified(span(context), modifier, Definitions.pattern(inner), null);
  }

  @Override
  public Tree visitUsingPackages(UsingPackagesContext context) {
    List<Tree.Name> members = context.names(1) == null ? List.of() : names(context.names(1));
    boolean isImport = context.getStart().getText().equals("import");
    return new Tree.Using(
        span(context),
        names(context.names(0)),
        members,
        isImport,
        context.AS() == null ? null : name(context.NAME().getSymbol()));
  }

  private List<Tree.Name> names(NamesContext names) {
    return names.NAME().stream().map(name -> name(name.getSymbol())).toList();
  }

  @Override
  public Tree visitBlock(BlockContext block) {
    return new Tree.Block(span(block), statements(block));
  }

  @Override
  public Tree visitBody(BodyContext body) {
    return body.block() == null ? nothing(body) : visit(body.block());
  }

  @Override
  public Tree visitBeginBlock(BeginBlockContext context) {
    return new Tree.Block(span(context), statements(context.block()));
  }

  @Override
  public Tree visitIfBlock(IfBlockContext context) {
    return branches(span(context), context.branches());
  }

  private Tree branches(Span span, BranchesContext branches) {
    Tree condition = visit(branches.expression());
    Tree then = visit(branches.body());
    Tree otherwise =
        branches.branches() != null
            ? branches(span(branches.branches()), branches.branches())
            : branches.block() != null ? visit(branches.block()) : nothing(branches);
    return new Tree.If(span, condition, then, otherwise);
  }

  @Override
  public Tree visitForBlock(ForBlockContext context) {
    List<Tree.Loop> loops = loops(context.loops());
    Tree node = visit(context.body());
    for (int i = loops.size() - 1; i >= 0; i--) {
      node = new Tree.For(span(context), loops.get(i), node);
    }
    return node;
  }

  @Override
  public Tree visitWhileBlock(WhileBlockContext context) {
    return new Tree.While(span(context), visit(context.expression()), visit(context.body()));
  }

  @Override
  public Tree visitJump(JumpContext context) {
    return new Tree.Jump(span(context), context.keyword.getText().equals("break"));
  }

  @Override
  public Tree visitLetBlock(LetBlockContext context) {
    Span span = span(context);
    List<Tree> bindings = all(bounded(context.argument()));
    Tree node = visit(context.body());
    if (bindings.isEmpty()) {
      return new Tree.Let(span, new Tree.Tuple(span, List.of(), List.of()), null, node);
    }
    for (int i = bindings.size() - 1; i >= 0; i--) {
      node =
          bindings.get(i) instanceof Tree.Assign assign && assign.operator() == null
              ? new Tree.Let(span, Definitions.pattern(assign.target()), assign.value(), node)
              : new Tree.Let(span, Definitions.pattern(bindings.get(i)), null, node);
    }
    return node;
  }

  @Override
  public Tree visitFunctionBlock(FunctionBlockContext context) {
    Tree header = visit(context.expression());
    return Definitions.function(span(context), header, visit(context.body()));
  }
}
