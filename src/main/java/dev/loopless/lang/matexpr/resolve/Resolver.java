package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Node;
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
 */
public final class Resolver {
  private final List<Node> statements;
  private final boolean isComplete;
  private final Scope globals;
  private final Imports imports;
  private final Resolution resolution;

  /** The words of statements that did not parse, any of which they may have defined. */
  private final Set<String> unread = new HashSet<>();

  /** Declares a file's globals, which other files can then find. */
  Resolver(Unit unit, Scope globals, Imports imports, Resolution resolution) {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    statements = unit.statements().stream().filter(seen::add).toList();
    isComplete = unit.isComplete();
    this.globals = globals;
    this.imports = imports;
    this.resolution = resolution;
    statements.forEach(statement -> collect(statement, globals));
  }

  /** Resolves the file's names, and returns its globals. */
  Scope resolve() {
    statements.forEach(statement -> visit(statement, globals));
    return globals;
  }

  /** Makes the bindings that a node adds to the scope in which it stands. */
  private void collect(Node node, Scope scope) {
    if (node instanceof Node.Modified modified) {
      for (Node.Name name : Targets.boundBy(modified.target())) {
        if (modified.modifier() == Node.Modifier.GLOBAL) {
          scope.declareGlobal(globals.bind(name.text(), Binding.Kind.GLOBAL, name.span()));
        } else if (modified.modifier() == Node.Modifier.LOCAL) {
          bind(name, scope);
        }
      }
    }
    for (Node.Name name : Targets.boundByStatement(node)) {
      if (!scope.sharesAssignmentsTo(name.text())) {
        bind(name, scope);
      }
    }
    if (node instanceof Node.Function function && function.name() != null) {
      Optional.ofNullable(scope.own(function.name().text())).ifPresent(Binding::markFunction);
    }
    if (node instanceof Node.For loop) {
      collect(loop.loop().source(), scope);
    } else if (node instanceof Node.Let let) {
      if (let.value() != null) {
        collect(let.value(), scope);
      }
    } else if (!(node instanceof Node.Function || node instanceof Node.Generator)) {
      node.children().forEach(child -> collect(child, scope));
    }
  }

  private void bind(Node.Name name, Scope scope) {
    Binding.Kind kind = scope.equals(globals) ? Binding.Kind.GLOBAL : Binding.Kind.LOCAL;
    scope.bind(name.text(), kind, name.span());
  }

  private void visit(@Nullable Node node, Scope scope) {
    if (node == null) {
      return;
    }
    Placement.check(node, scope).ifPresent(resolution::report);
    if (node instanceof Node.Name name) {
      use(name, scope);
    } else if (node instanceof Node.Broken broken) {
      broken.defined().forEach(name -> define(name, scope));
      unread.addAll(List.of(broken.span().text().split("[\\s\\p{Punct}&&[^_]]+")));
    } else if (node instanceof Node.Assign assign && !assign.dotted()) {
      visit(assign.value(), scope);
      target(assign.target(), scope);
    } else if (node instanceof Node.Modified modified) {
      modified(modified, scope);
    } else if (node instanceof Node.Function function) {
      function(function, scope);
    } else if (node instanceof Node.For loop) {
      visit(loop.loop().source(), scope);
      body(loop.body(), open(loop, loop.span(), scope, List.of(loop.loop().target())));
    } else if (node instanceof Node.Let let) {
      visit(let.value(), scope);
      body(let.body(), open(let, let.span(), scope, List.of(let.target())));
    } else if (node instanceof Node.Generator generator) {
      generator(generator, scope);
    } else if (node instanceof Node.Field field) {
      field(field, scope);
    } else {
      node.children().forEach(child -> visit(child, scope));
      if (node instanceof Node.Call call && differentiates(call, resolution)) {
        Targets.roots(call.arguments().get(1)).stream()
            .map(resolution::binding)
            .filter(Objects::nonNull)
            .forEach(Binding::markVariable);
      }
    }
  }

  /** Whether a call is the built-in {@code deriv(f, x)} or {@code jacobian(f, x)}. */
  public static boolean differentiates(Node.Call call, Resolution resolution) {
    if (!(call.calls("deriv") || call.calls("jacobian")) || call.arguments().size() != 2) {
      return false;
    }
    Binding binding = resolution.binding((Node.Name) call.callee());
    return binding != null
        && binding.kind() == Binding.Kind.BUILT_IN
        && !call.broadcasts()
        && call.keywords().isEmpty();
  }

  private void use(Node.Name name, Scope scope) {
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

  /** A function has no fields, so it does not hide a package of its name before a dot. */
  private void field(Node.Field field, Scope scope) {
    if (field.target() instanceof Node.Name name) {
      Binding plain = scope.lookUp(name.text());
      Binding qualifier = imports.packageNamed(name.text());
      if (qualifier != null && (plain == null || !plain.mayHaveFields())) {
        resolution.note(name, qualifier, false);
        imports.member(qualifier, field.name(), resolution);
        return;
      }
    }
    visit(field.target(), scope);
  }

  private Binding define(Node.Name name, Scope scope) {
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

  private void target(Node target, Scope scope) {
    if (target instanceof Node.Tuple tuple) {
      tuple.items().forEach(item -> target(item, scope));
    } else if (target instanceof Node.Annotated annotated) {
      visit(annotated.type(), scope);
      Targets.boundBy(target).forEach(name -> define(name, scope).declareType(annotated.type()));
    } else if (target instanceof Node.Name) {
      Targets.boundBy(target).forEach(name -> define(name, scope));
    } else {
      visit(target, scope);
    }
  }

  private void modified(Node.Modified modified, Scope scope) {
    visit(modified.assignment(), scope);
    for (Node.Name name : Targets.boundBy(modified.target())) {
      if (modified.assignment() == null) {
        use(name, scope);
      } else if (modified.modifier() == Node.Modifier.CONST) {
        Objects.requireNonNull(scope.lookUp(name.text())).markConstant();
      }
    }
  }

  private Scope open(Node opener, Span span, Scope parent, List<Node> targets) {
    Scope scope = resolution.open(opener, new Scope(parent, parent.function(), span));
    targets.forEach(target -> introduce(target, Binding.Kind.LOCAL, scope));
    return scope;
  }

  /** Binds a parameter or a loop's variable, which hides any outer binding of its name. */
  private void introduce(Node pattern, Binding.Kind kind, Scope scope) {
    for (Node.Name name : Targets.boundBy(pattern)) {
      if (scope.binds(name.text())) {
        report(name.span(), name.text() + " is named twice");
      }
      resolution.note(name, scope.bind(name.text(), kind, name.span()), true);
    }
  }

  private void body(Node body, Scope scope) {
    collect(body, scope);
    visit(body, scope);
  }

  private void generator(Node.Generator generator, Scope outer) {
    Scope scope = outer;
    for (List<Node.Loop> clause : generator.clauses()) {
      for (Node.Loop loop : clause) {
        visit(loop.source(), scope);
      }
      List<Node> targets = clause.stream().map(Node.Loop::target).toList();
      scope = open(targets.get(0), generator.span(), scope, targets);
    }
    visit(generator.filter(), scope);
    body(generator.body(), scope);
  }

  private void function(Node.Function function, Scope outer) {
    if (function.name() != null) {
      Binding binding = define(function.name(), outer);
      Placement.checkMethod(function, binding).ifPresent(resolution::report);
      binding.addMethod(function);
    }
    Scope scope = resolution.open(function, new Scope(outer, function, function.span()));
    for (Node.TypeVariable variable : function.signature().typeVariables()) {
      introduce(variable.name(), Binding.Kind.LOCAL, scope);
    }
    function.signature().typeVariables().forEach(variable -> visit(variable.bound(), scope));
    // A default sees only the parameters before it.
    for (Node.Parameter parameter : function.signature().parameters()) {
      visit(parameter.type(), scope);
      visit(parameter.defaultValue(), scope);
      introduce(parameter.target(), Binding.Kind.ARGUMENT, scope);
    }
    visit(function.signature().resultType(), scope);
    function.declarations().forEach(declaration -> visit(declaration.dimensions(), scope));
    body(function.body(), scope);
    declarations(function, scope);
  }

  private void declarations(Node.Function function, Scope scope) {
    Set<String> inputs = new HashSet<>();
    for (Node.Declaration declaration : function.declarations()) {
      Node.Name name = declaration.name();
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
