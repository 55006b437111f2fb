package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.syntax.TreeVisitor;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Julia's scope rules. An assignment anywhere in a local scope makes a binding of that scope,
 * unless an enclosing local scope has the name too. So a scope's assignments are collected before
 * any of its names is looked up. {@code if} and {@code begin} open no scope.
 *
 * <p>Each visit returns the children that are left to resolve in the same scope.
 */
public final class Resolver implements TreeVisitor<List<Tree>, LexicalScope> {
  private final List<Tree> statements;
  private final boolean isComplete;
  private final LexicalScope globals;
  private final Imports imports;
  private final Resolution resolution;

  /** The words of statements that did not parse, any of which they may have defined. */
  private final Set<String> unread = new HashSet<>();

  /** The scopes in which a {@code break} has a loop to leave. */
  private final Set<LexicalScope> inLoops = new HashSet<>();

  /** Declares a file's globals, which other files can then find. */
  Resolver(SourceUnit unit, LexicalScope globals, Imports imports, Resolution resolution) {
    Set<Tree> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    statements = unit.statements().stream().filter(seen::add).toList();
    isComplete = unit.isComplete();
    this.globals = globals;
    this.imports = imports;
    this.resolution = resolution;
    statements.forEach(statement -> collect(statement, globals));
  }

  /** Resolves the file's names, and returns its globals. */
  LexicalScope resolve() {
    statements.forEach(statement -> visit(statement, globals));
    return globals;
  }

  /** Makes the bindings that a node adds to the scope in which it stands. */
  private void collect(Tree node, LexicalScope scope) {
    if (node instanceof Tree.Modified modified) {
      for (Tree.Name name : modified.target().boundNames()) {
        if (modified.modifier() == Tree.Modifier.GLOBAL) {
          scope.declareGlobal(globals.bind(name.text(), Binding.Kind.GLOBAL, name.span()));
        } else if (modified.modifier() == Tree.Modifier.LOCAL) {
          bind(name, scope);
        }
      }
    }
    if (node instanceof Tree.Function function && extended(function, scope) != null) {
      return;
    }
    for (Tree.Name name : node.defined()) {
      if (!scope.sharesAssignmentsTo(name.text())) {
        bind(name, scope);
      }
    }
    if (node instanceof Tree.Function function && function.name() != null) {
      Optional.ofNullable(scope.own(function.name().text())).ifPresent(Binding::markFunction);
    }
    if (node instanceof Tree.TypeDefinition type) {
      Optional.ofNullable(scope.own(type.name().text())).ifPresent(own -> own.markType(type));
    }
    node.childrenInScope().forEach(child -> collect(child, scope));
  }

  /** The type or the imported built-in that a named function adds a method to, if it does. */
  private @Nullable Binding extended(Tree.Function function, LexicalScope scope) {
    if (function.name() == null || scope.function() != null || function.isKernel()) {
      return null;
    }
    Binding own = globals.own(function.title());
    return own != null && own.type() != null ? own : imports.extensible(function.title());
  }

  private void bind(Tree.Name name, LexicalScope scope) {
    Binding.Kind kind = scope.equals(globals) ? Binding.Kind.GLOBAL : Binding.Kind.LOCAL;
    scope.bind(name.text(), kind, name.span());
  }

  private void visit(@Nullable Tree node, LexicalScope scope) {
    if (node != null) {
      node.accept(this, scope).forEach(child -> visit(child, scope));
    }
  }

  @Override
  public List<Tree> visitLiteral(Tree.Literal node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitText(Tree.Text node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitSymbol(Tree.Symbol node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitEdge(Tree.Edge node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitName(Tree.Name node, LexicalScope scope) {
    use(node, scope);
    return List.of();
  }

  @Override
  public List<Tree> visitBroken(Tree.Broken node, LexicalScope scope) {
    node.defined().forEach(name -> define(name, scope));
    unread.addAll(List.of(node.span().text().split("[\\s\\p{Punct}&&[^_]]+")));
    return List.of();
  }

  @Override
  public List<Tree> visitChain(Tree.Chain node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitIf(Tree.If node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitCall(Tree.Call node, LexicalScope scope) {
    node.children().forEach(child -> visit(child, scope));
    if (differentiates(node, resolution)) {
      Targets.roots(node.arguments().get(1)).stream()
          .map(resolution::binding)
          .filter(Objects::nonNull)
          .forEach(Binding::markVariable);
    }
    return List.of();
  }

  @Override
  public List<Tree> visitOperator(Tree.Operator node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitSplat(Tree.Splat node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitIndex(Tree.Index node, LexicalScope scope) {
    return node.children();
  }

  /** A function has no fields, so it does not hide a package of its name before a dot. */
  @Override
  public List<Tree> visitField(Tree.Field field, LexicalScope scope) {
    if (field.target() instanceof Tree.Name name) {
      Binding plain = scope.lookUp(name.text());
      Binding qualifier = imports.packageNamed(name.text());
      if (qualifier != null && (plain == null || !plain.mayHaveFields())) {
        resolution.note(name, qualifier, false);
        imports.member(qualifier, field.name(), resolution);
        return List.of();
      }
    }
    return field.children();
  }

  @Override
  public List<Tree> visitInstance(Tree.Instance node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitAnnotated(Tree.Annotated node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitTuple(Tree.Tuple node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitListing(Tree.Listing node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitRows(Tree.Rows node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitTypedArray(Tree.TypedArray node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitGenerator(Tree.Generator generator, LexicalScope outer) {
    Placement.check(generator).ifPresent(resolution::report);
    LexicalScope scope = outer;
    for (List<Tree.Loop> clause : generator.clauses()) {
      for (Tree.Loop loop : clause) {
        visit(loop.source(), scope);
      }
      List<Tree> targets = clause.stream().map(Tree.Loop::target).toList();
      scope = open(targets.get(0), generator.span(), scope, targets);
    }
    visit(generator.filter(), scope);
    body(generator.body(), scope);
    return List.of();
  }

  @Override
  public List<Tree> visitFor(Tree.For node, LexicalScope scope) {
    visit(node.loop().source(), scope);
    loopBody(node.body(), open(node, node.span(), scope, List.of(node.loop().target())));
    return List.of();
  }

  @Override
  public List<Tree> visitWhile(Tree.While node, LexicalScope scope) {
    if (node.condition().holdsJump()) {
      report(node.condition().span(), "break and continue belong in the body of a loop");
    }
    visit(node.condition(), scope);
    loopBody(node.body(), open(node, node.span(), scope, List.of()));
    return List.of();
  }

  private void loopBody(Tree body, LexicalScope scope) {
    inLoops.add(scope);
    body(body, scope);
  }

  @Override
  public List<Tree> visitJump(Tree.Jump node, LexicalScope scope) {
    return inLoops.contains(scope)
        ? List.of()
        : misplaced(node, node.span().text() + " is outside any for or while loop");
  }

  @Override
  public List<Tree> visitLet(Tree.Let node, LexicalScope scope) {
    visit(node.value(), scope);
    LexicalScope inner = open(node, node.span(), scope, List.of(node.target()));
    if (inLoops.contains(scope)) {
      inLoops.add(inner);
    }
    body(node.body(), inner);
    return List.of();
  }

  @Override
  public List<Tree> visitBlock(Tree.Block node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitAssign(Tree.Assign node, LexicalScope scope) {
    if (node.dotted()) {
      return node.children();
    }
    visit(node.value(), scope);
    target(node.target(), scope);
    return List.of();
  }

  @Override
  public List<Tree> visitModified(Tree.Modified modified, LexicalScope scope) {
    Placement.check(modified, scope).ifPresent(resolution::report);
    visit(modified.assignment(), scope);
    for (Tree.Name name : modified.target().boundNames()) {
      if (modified.assignment() == null) {
        use(name, scope);
      } else if (modified.modifier() == Tree.Modifier.CONST) {
        Objects.requireNonNull(scope.lookUp(name.text())).markConstant();
      }
    }
    return List.of();
  }

  @Override
  public List<Tree> visitReturn(Tree.Return node, LexicalScope scope) {
    return scope.function() == null
        ? misplaced(node, "return is outside any function")
        : node.children();
  }

  @Override
  public List<Tree> visitAssert(Tree.Assert node, LexicalScope scope) {
    return node.children();
  }

  @Override
  public List<Tree> visitUsing(Tree.Using node, LexicalScope scope) {
    return misplaced(node, "include and using stand at the top level of a file");
  }

  @Override
  public List<Tree> visitInclude(Tree.Include node, LexicalScope scope) {
    return misplaced(node, "include and using stand at the top level of a file");
  }

  @Override
  public List<Tree> visitDeclare(Tree.Declare node, LexicalScope scope) {
    return misplaced(node, "there is one @declare, at the start of a function");
  }

  @Override
  public List<Tree> visitFunction(Tree.Function function, LexicalScope outer) {
    Placement.check(function, outer).ifPresent(resolution::report);
    Binding extended = extended(function, outer);
    if (function.name() != null && extended != null) {
      resolution.note(function.name(), extended, false);
      if (extended.type() != null) {
        extended.addMethod(function);
      }
    } else if (function.name() != null) {
      Binding binding = define(function.name(), outer);
      Placement.checkMethod(function, binding).ifPresent(resolution::report);
      binding.addMethod(function);
    }
    LexicalScope scope = withTypeVariables(function, outer);
    // A default sees only the parameters before it.
    for (Tree.Parameter parameter : function.signature().parameters()) {
      visit(parameter.type(), scope);
      visit(parameter.defaultValue(), scope);
      introduce(parameter.target(), Binding.Kind.ARGUMENT, scope);
    }
    visit(function.signature().resultType(), scope);
    function.declarations().forEach(declaration -> visit(declaration.dimensions(), scope));
    body(function.body(), scope);
    declarations(function, scope);
    return List.of();
  }

  private LexicalScope withTypeVariables(Tree.Function function, LexicalScope outer) {
    LexicalScope scope =
        resolution.open(function, new LexicalScope(outer, function, function.span()));
    for (Tree.TypeVariable variable : function.signature().typeVariables()) {
      introduce(variable.name(), Binding.Kind.LOCAL, scope);
    }
    function.signature().typeVariables().forEach(variable -> visit(variable.bound(), scope));
    return scope;
  }

  /** A field hides no type of its name. Only the defaults of later fields can read it. */
  private void fields(Tree.TypeDefinition type, LexicalScope outer) {
    LexicalScope scope = withTypeVariables(type.layout(), outer);
    Tree.Signature layout = type.layout().signature();
    visit(layout.resultType(), scope);
    layout.parameters().forEach(field -> visit(field.type(), scope));
    Set<String> variables = new HashSet<>();
    layout.typeVariables().forEach(variable -> variables.add(variable.name().text()));
    for (Tree.Parameter field : layout.parameters()) {
      visit(field.defaultValue(), scope);
      // As in Pose{T} with a field T, which Julia allows unless the field is also a keyword.
      if (type.hasKeywords() || !variables.remove(field.target().span().text())) {
        introduce(field.target(), Binding.Kind.ARGUMENT, scope);
      }
    }
  }

  @Override
  public List<Tree> visitMethod(Tree.Method method, LexicalScope scope) {
    return scope.function() == null
        ? method.children()
        : misplaced(method, "a method for a type or a built-in stands at the top level of a file");
  }

  @Override
  public List<Tree> visitTypeDefinition(Tree.TypeDefinition type, LexicalScope outer) {
    Placement.check(type, outer).ifPresent(resolution::report);
    define(type.name(), outer).markConstant();
    fields(type, outer);
    type.fields().stream()
        .map(resolution::binding)
        .filter(Objects::nonNull)
        .forEach(field -> field.markField(type));
    LexicalScope scope = open(type, type.span(), outer, List.of());
    scope.bind("new", Binding.Kind.LOCAL, null);
    type.constructors().forEach(constructor -> visit(constructor, scope));
    return List.of();
  }

  private List<Tree> misplaced(Tree node, String message) {
    report(node.span(), message);
    return node.children();
  }

  /** Whether a call is the built-in {@code deriv(f, x)} or {@code jacobian(f, x)}. */
  public static boolean differentiates(Tree.Call call, Resolution resolution) {
    if (!(call.calls("deriv") || call.calls("jacobian")) || call.arguments().size() != 2) {
      return false;
    }
    Binding binding = resolution.binding((Tree.Name) call.callee());
    return binding != null
        && binding.kind() == Binding.Kind.BUILT_IN
        && !call.broadcasts()
        && call.keywords().isEmpty();
  }

  private void use(Tree.Name name, LexicalScope scope) {
    Binding binding = scope.lookUp(name.text());
    if (binding != null) {
      resolution.note(name, binding, false);
    } else if (isComplete && !unread.contains(name.text())) {
      resolution.report(
          imports
              .explain(name)
              .orElseGet(
                  () -> imports.withDamagedFiles(UnknownNames.describe(name, scope, resolution))));
    }
  }

  private Binding define(Tree.Name name, LexicalScope scope) {
    if (!scope.sharesAssignmentsTo(name.text())) {
      bind(name, scope);
    }
    Binding binding = Objects.requireNonNull(scope.lookUp(name.text()));
    if (binding.isConstant()) {
      report(name.span(), name.text() + " is a const and cannot be assigned again");
    }
    resolution.note(name, binding, true);
    return binding;
  }

  private void target(Tree target, LexicalScope scope) {
    if (target instanceof Tree.Tuple tuple) {
      tuple.items().forEach(item -> target(item, scope));
    } else if (target instanceof Tree.Annotated annotated) {
      visit(annotated.type(), scope);
      target.boundNames().forEach(name -> define(name, scope).declareType(annotated.type()));
    } else if (target instanceof Tree.Name) {
      target.boundNames().forEach(name -> define(name, scope));
    } else {
      visit(target, scope);
    }
  }

  private LexicalScope open(Tree opener, Span span, LexicalScope parent, List<Tree> targets) {
    LexicalScope scope = resolution.open(opener, new LexicalScope(parent, parent.function(), span));
    targets.forEach(target -> introduce(target, Binding.Kind.LOCAL, scope));
    return scope;
  }

  /** Binds a parameter or a loop's variable, which hides any outer binding of its name. */
  private void introduce(Tree pattern, Binding.Kind kind, LexicalScope scope) {
    for (Tree.Name name : pattern.boundNames()) {
      if (scope.binds(name.text())) {
        report(name.span(), name.text() + " is named twice");
      }
      resolution.note(name, scope.bind(name.text(), kind, name.span()), true);
    }
  }

  private void body(Tree body, LexicalScope scope) {
    collect(body, scope);
    visit(body, scope);
  }

  private void declarations(Tree.Function function, LexicalScope scope) {
    Set<String> inputs = new HashSet<>();
    for (Tree.Declaration declaration : function.declarations()) {
      Tree.Name name = declaration.name();
      Binding binding = scope.own(name.text());
      boolean isInput = declaration.dimensions() != null;
      if (isInput && (binding == null || binding.kind() != Binding.Kind.ARGUMENT)) {
        resolution.report(UnknownNames.notAnArgument(name, function));
      } else if (isInput && !inputs.add(name.text())) {
        report(name.span(), "the argument " + name.text() + " is declared twice; declare it once");
      } else if (binding != null) {
        resolution.note(name, binding, false);
      }
    }
  }

  private void report(Span span, String message) {
    resolution.report(Diagnostic.error(span, message));
  }
}
