package dev.loopless.lang.matexpr.syntax;

import static dev.loopless.grammar.MatexprParser.NAME;

import dev.loopless.grammar.MatexprParser.AssignmentContext;
import dev.loopless.grammar.MatexprParser.BeginBlockContext;
import dev.loopless.grammar.MatexprParser.BlockContext;
import dev.loopless.grammar.MatexprParser.BodyContext;
import dev.loopless.grammar.MatexprParser.BranchesContext;
import dev.loopless.grammar.MatexprParser.BrokenContext;
import dev.loopless.grammar.MatexprParser.ForBlockContext;
import dev.loopless.grammar.MatexprParser.FunctionBlockContext;
import dev.loopless.grammar.MatexprParser.IfBlockContext;
import dev.loopless.grammar.MatexprParser.LetBlockContext;
import dev.loopless.grammar.MatexprParser.MacroCallContext;
import dev.loopless.grammar.MatexprParser.ModifiedContext;
import dev.loopless.grammar.MatexprParser.StatementContext;
import dev.loopless.grammar.MatexprParser.UsingPackagesContext;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;

/** Builds the nodes of statements and blocks from ANTLR's tree. */
final class TreeBuilder extends ExpressionBuilder {
  private final Recovery recovery;
  private final List<Diagnostic> errors;

  TreeBuilder(SourceFile file, Recovery recovery, List<Diagnostic> errors) {
    super(file);
    this.recovery = recovery;
    this.errors = errors;
  }

  List<Node> statements(BlockContext block) {
    List<Node> statements = new ArrayList<>();
    for (StatementContext statement : block.statement()) {
      Node node = statement(statement);
      int last = statements.size() - 1;
      if (last >= 0 && statements.get(last) instanceof Node.Text docstring) {
        statements.set(last, Definitions.documented(node, docstring.text()));
      } else {
        statements.add(node);
      }
    }
    return statements;
  }

  private Node statement(StatementContext statement) {
    try {
      return visit(statement);
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
      List<Lexeme> defined = recovery.definedBetween(statement.getStart(), statement.getStop());
      return new Node.Broken(span(statement), defined.stream().map(this::name).toList());
    }
  }

  @Override
  public Node visitBroken(BrokenContext broken) {
    List<Lexeme> defined = recovery.definedBy(broken.getStart());
    return new Node.Broken(span(broken), defined.stream().map(this::name).toList());
  }

  @Override
  public Node visitAssignment(AssignmentContext context) {
    Node left = visit(context.tuple());
    if (context.statement() != null) {
      Node target =
          context.comma == null || left instanceof Node.Tuple
              ? left
              : new Node.Tuple(left.span(), List.of(left), List.of());
      return Definitions.assignment(
          span(context), target, context.sign.getText(), visit(context.statement()));
    }
    if (left instanceof Node.Call call && call.calls("include")) {
      if (call.arguments().size() != 1 || !(call.arguments().get(0) instanceof Node.Text path)) {
        throw new DiagnosticException(call.span(), "include takes one file name in quotes");
      }
      return new Node.Include(call.span(), path.text());
    }
    return left;
  }

  @Override
  public Node visitMacroCall(MacroCallContext context) {
    String message = context.STRING() == null ? null : Atoms.text(context.STRING().getText());
    return Macros.expand(
        name(context.MACRO().getSymbol()), span(context), visit(context.statement()), message);
  }

  @Override
  public Node visitModified(ModifiedContext context) {
    Node.Modifier modifier =
        Node.Modifier.valueOf(context.modifier.getText().toUpperCase(Locale.ROOT));
    Node inner = visit(context.statement());
    if (inner instanceof Node.Assign assign) {
      return new Node.Modified(span(context), modifier, assign.target(), assign);
    }
    if (modifier == Node.Modifier.CONST) {
      throw new DiagnosticException(
          span(context), "const needs an assignment, as in const g = 9.81");
    }
    return new Node.Modified(span(context), modifier, Definitions.pattern(inner), null);
  }

  @Override
  public Node visitUsingPackages(UsingPackagesContext context) {
    List<Node.Name> packages = new ArrayList<>();
    List<Node.Name> members = new ArrayList<>();
    List<Node.Name> names = packages;
    for (ParseTree child : context.children) {
      if (child.getText().equals(":")) {
        names = members;
      } else if (child.getPayload() instanceof Token token && token.getType() == NAME) {
        names.add(name(token));
      }
    }
    return new Node.Using(span(context), packages, members);
  }

  @Override
  public Node visitBlock(BlockContext block) {
    return new Node.Block(span(block), statements(block));
  }

  @Override
  public Node visitBody(BodyContext body) {
    return body.block() == null ? nothing(body) : visit(body.block());
  }

  @Override
  public Node visitBeginBlock(BeginBlockContext context) {
    return new Node.Block(span(context), statements(context.block()));
  }

  @Override
  public Node visitIfBlock(IfBlockContext context) {
    return branches(span(context), context.branches());
  }

  private Node branches(Span span, BranchesContext branches) {
    Node condition = visit(branches.expression());
    Node then = visit(branches.body());
    Node otherwise =
        branches.branches() != null
            ? branches(span(branches.branches()), branches.branches())
            : branches.block() != null ? visit(branches.block()) : nothing(branches);
    return new Node.If(span, condition, then, otherwise);
  }

  @Override
  public Node visitForBlock(ForBlockContext context) {
    List<Node.Loop> loops = loops(context.loops());
    Node node = visit(context.body());
    for (int i = loops.size() - 1; i >= 0; i--) {
      node = new Node.For(span(context), loops.get(i), node);
    }
    return node;
  }

  @Override
  public Node visitLetBlock(LetBlockContext context) {
    Span span = span(context);
    List<Node> bindings = all(bounded(context.argument()));
    Node node = visit(context.body());
    if (bindings.isEmpty()) {
      return new Node.Let(span, new Node.Tuple(span, List.of(), List.of()), null, node);
    }
    for (int i = bindings.size() - 1; i >= 0; i--) {
      node =
          bindings.get(i) instanceof Node.Assign assign && assign.operator() == null
              ? new Node.Let(span, Definitions.pattern(assign.target()), assign.value(), node)
              : new Node.Let(span, Definitions.pattern(bindings.get(i)), null, node);
    }
    return node;
  }

  @Override
  public Node visitFunctionBlock(FunctionBlockContext context) {
    Node header = visit(context.expression());
    return Definitions.function(span(context), header, visit(context.body()));
  }
}
