package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.DottedName;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.lang.matlab.syntax.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one body: finds its variables, and records where and how each name is mentioned. */
final class ScopeReader implements Statement.Visitor<List<Identifier>, Scope> {
  /** The indices around an expression, from the inside out. */
  record Enclosing(Subscript subscript, @Nullable Enclosing outer) {}

  private static final Use LISTED = new Use(Use.Kind.EXPAND, 1);
  private static final Use ASSIGNED = new Use(Use.Kind.ASSIGN, 0);

  private final MatlabNames names;
  private final Mentions mentions;
  private final List<Identifier> assigned = new ArrayList<>();
  private final Deque<Expression.Access> possibleScripts = new ArrayDeque<>();

  ScopeReader(MatlabNames names, Mentions mentions) {
    this.names = names;
    this.mentions = mentions;
  }

  void function(FunctionDefinition definition, Scope scope) {
    declare(definition.inputs(), Variable.Storage.LOCAL, scope);
    declare(definition.outputs(), Variable.Storage.LOCAL, scope);
    for (FunctionDefinition.ArgumentsBlock block : definition.argumentsBlocks()) {
      for (Declaration declaration : block.declarations()) {
        variable(declaration.name().parts().get(0), scope);
        declaration(declaration, scope);
      }
    }
    body(definition.body(), scope);
  }

  void declaration(Declaration declaration, Scope scope) {
    if (declaration.className() != null) {
      callee(declaration.className(), scope);
    }
    list(declaration.validators(), scope);
    if (declaration.initial() != null) {
      read(declaration.initial(), Use.VALUE, scope, null);
    }
  }

  void list(List<Expression> expressions, Scope scope) {
    expressions.forEach(expression -> read(expression, LISTED, scope, null));
  }

  /** Reads statements, and then the scripts that they call, whose assignments count as theirs. */
  void body(List<Statement> statements, Scope scope) {
    Set<Binding> scripts = Collections.newSetFromMap(new IdentityHashMap<>());
    block(statements, scope);
    assigned.forEach(scope::assign);
    while (!possibleScripts.isEmpty()) {
      if (names.reference(possibleScripts.remove()).binding() instanceof Binding.Script script
          && scripts.add(script)) {
        assigned.clear();
        block(script.statements(), scope);
        assigned.forEach(scope::assign);
      }
    }
  }

  private void block(List<Statement> statements, Scope scope) {
    for (Statement statement : statements) {
      assigned.addAll(statement.accept(this, scope));
      statement.blocks().forEach(inner -> block(inner, scope));
    }
  }

  // Each visit reads a statement's own expressions, and gives the names that it assigns.

  @Override
  public List<Identifier> visitEvaluate(Statement.Evaluate node, Scope scope) {
    read(node.value(), new Use(Use.Kind.EXPAND, 0), scope, null);
    if (node.value() instanceof Expression.Access call && call.children().isEmpty()) {
      possibleScripts.add(call);
    }
    return List.of();
  }

  @Override
  public List<Identifier> visitAssign(Statement.Assign node, Scope scope) {
    read(node.target(), ASSIGNED, scope, null);
    read(node.value(), Use.VALUE, scope, null);
    return List.of(node.target().head());
  }

  @Override
  public List<Identifier> visitDelete(Statement.Delete node, Scope scope) {
    read(node.target(), new Use(Use.Kind.DELETE, 0), scope, null);
    return List.of(node.target().head());
  }

  @Override
  public List<Identifier> visitMultiAssign(Statement.MultiAssign node, Scope scope) {
    node.assigned().forEach(target -> read(target, ASSIGNED, scope, null));
    read(node.value(), new Use(Use.Kind.EXPAND, node.targets().size()), scope, null);
    return node.assigned().stream().map(Expression.Access::head).toList();
  }

  @Override
  public List<Identifier> visitFor(Statement.For node, Scope scope) {
    variable(node.variable(), scope);
    readOnly(node, scope);
    return List.of(node.variable());
  }

  @Override
  public List<Identifier> visitTry(Statement.Try node, Scope scope) {
    List<Identifier> exception = Stream.ofNullable(node.exception()).toList();
    exception.forEach(name -> variable(name, scope));
    return exception;
  }

  @Override
  public List<Identifier> visitDeclare(Statement.Declare node, Scope scope) {
    declare(
        node.names(), node.global() ? Variable.Storage.GLOBAL : Variable.Storage.PERSISTENT, scope);
    return List.of();
  }

  @Override
  public List<Identifier> visitImport(Statement.Import node, Scope scope) {
    scope.imports.addAll(node.items());
    return List.of();
  }

  @Override
  public List<Identifier> visitIf(Statement.If node, Scope scope) {
    return readOnly(node, scope);
  }

  @Override
  public List<Identifier> visitWhile(Statement.While node, Scope scope) {
    return readOnly(node, scope);
  }

  @Override
  public List<Identifier> visitSwitch(Statement.Switch node, Scope scope) {
    return readOnly(node, scope);
  }

  @Override
  public List<Identifier> visitJump(Statement.Jump node, Scope scope) {
    return readOnly(node, scope);
  }

  @Override
  public List<Identifier> visitUnsupported(Statement.Unsupported node, Scope scope) {
    return readOnly(node, scope);
  }

  private List<Identifier> readOnly(Statement statement, Scope scope) {
    statement.children().forEach(child -> read(child, Use.VALUE, scope, null));
    return List.of();
  }

  private void declare(List<Identifier> declared, Variable.Storage storage, Scope scope) {
    for (Identifier name : declared) {
      scope.declare(name, storage);
      variable(name, scope);
    }
  }

  private void variable(Identifier name, Scope scope) {
    if (!name.isTilde()) {
      scope.mention(name.text());
      mentions.add(new Mention(new DottedName(List.of(name)), Mention.Kind.VARIABLE, scope, null));
    }
  }

  void callee(DottedName name, Scope scope) {
    mentions.add(new Mention(name, Mention.Kind.FUNCTION, scope, null));
  }

  /** Most kinds of expression hold no name of their own, and are only searched. */
  private void read(Expression expression, Use use, Scope scope, @Nullable Enclosing enclosing) {
    if (expression instanceof Expression.Access access) {
      access(access, use, scope);
      subscripts(access, access.steps(), scope, enclosing);
    } else if (expression instanceof Expression.Indexed indexed) {
      read(indexed.target(), Use.VALUE, scope, enclosing);
      subscripts(indexed, indexed.steps(), scope, enclosing);
    } else if (expression instanceof Expression.Lambda lambda) {
      Scope inner = new Scope(scope.unit(), scope, true);
      mentions.lambdas.put(lambda, inner);
      declare(lambda.inputs(), Variable.Storage.LOCAL, inner);
      read(lambda.body(), LISTED, inner, null);
    } else if (expression instanceof Expression.Handle handle) {
      callee(handle.name(), scope);
    } else if (expression instanceof Expression.End end && enclosing != null) {
      mentions.ends.put(end, enclosing);
    } else {
      if (expression instanceof Expression.SuperCall call) {
        variable(call.name(), scope);
        callee(call.base(), scope);
      }
      boolean lists =
          expression instanceof Expression.MatrixLiteral
              || expression instanceof Expression.CellLiteral
              || expression instanceof Expression.SuperCall;
      expression
          .children()
          .forEach(child -> read(child, lists ? LISTED : Use.VALUE, scope, enclosing));
    }
  }

  private void access(Expression.Access access, Use use, Scope scope) {
    List<Identifier> parts = new ArrayList<>(List.of(access.head()));
    while (parts.size() <= access.steps().size()
        && access.steps().get(parts.size() - 1) instanceof Step.Field field) {
      parts.add(field.name());
    }
    scope.mention(access.head().text());
    if (access.head().text().equals("ans")) {
      assigned.add(access.head());
    }
    boolean isSingle =
        use.kind() == Use.Kind.EXPAND
            && access.steps().stream().allMatch(Step.Parentheses.class::isInstance);
    mentions.add(
        new Mention(
            new DottedName(parts),
            Mention.Kind.EITHER,
            scope,
            isSingle ? new Use(Use.Kind.READ, use.outputs()) : use));
  }

  private void subscripts(
      Expression chain, List<Step> steps, Scope scope, @Nullable Enclosing outer) {
    for (Step step : steps) {
      List<Expression> arguments = step.arguments();
      for (int i = 0; i < arguments.size(); i++) {
        read(
            arguments.get(i),
            LISTED,
            scope,
            step instanceof Step.DynamicField
                ? outer
                : new Enclosing(new Subscript(chain, step, i), outer));
      }
    }
  }
}
