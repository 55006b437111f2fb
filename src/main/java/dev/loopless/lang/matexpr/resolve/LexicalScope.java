package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bindings of a function, {@code let}, loop or comprehension. The outermost scope holds the
 * globals of one file, and around that are its imports.
 */
public final class LexicalScope {
  private final @Nullable LexicalScope parent;
  private final Tree.@Nullable Function function;
  private final @Nullable Span span;
  private final @Nullable Imports imports;
  private final Map<String, Binding> bindings = new LinkedHashMap<>();
  private final Map<String, Binding> declaredGlobal = new HashMap<>();

  LexicalScope(
      @Nullable LexicalScope parent, Tree.@Nullable Function function, @Nullable Span span) {
    this.parent = parent;
    this.function = function;
    this.span = span;
    imports = parent == null ? null : parent.imports;
  }

  /** The globals of a file. */
  LexicalScope(Imports imports) {
    parent = null;
    function = null;
    span = null;
    this.imports = imports;
  }

  /** The innermost function around it, if any. */
  public Tree.@Nullable Function function() {
    return function;
  }

  /** The text that it covers, if it is local. */
  public @Nullable Span span() {
    return span;
  }

  public int size() {
    return bindings.size();
  }

  /** What a name means here. This is the one place where names are looked up. */
  public @Nullable Binding lookUp(String name) {
    for (LexicalScope scope = this; scope != null; scope = scope.parent) {
      Binding binding = scope.bindings.getOrDefault(name, scope.declaredGlobal.get(name));
      if (binding != null) {
        return binding;
      }
    }
    return imports == null ? null : imports.lookUp(name);
  }

  /** Every binding that can be named here, the innermost first. */
  public List<Binding> visible() {
    Map<String, Binding> visible = new LinkedHashMap<>();
    for (LexicalScope scope = this; scope != null; scope = scope.parent) {
      scope.bindings.forEach(visible::putIfAbsent);
    }
    if (imports != null) {
      imports.visible().forEach(binding -> visible.putIfAbsent(binding.name(), binding));
    }
    return List.copyOf(visible.values());
  }

  @Nullable Binding own(String name) {
    return bindings.get(name);
  }

  boolean binds(String name) {
    return bindings.containsKey(name);
  }

  /** Whether an assignment here goes to an existing binding rather than making a new one. */
  boolean sharesAssignmentsTo(String name) {
    for (LexicalScope scope = this; scope != null && scope.span != null; scope = scope.parent) {
      if (scope.binds(name) || scope.declaredGlobal.containsKey(name)) {
        return true;
      }
    }
    return false;
  }

  /** This scope's own binding of a name, which is made if there is none. */
  Binding bind(String name, Binding.Kind kind, @Nullable Span definition) {
    Binding binding = bindings.get(name);
    if (binding == null) {
      binding = new Binding(name, kind, this, bindings.size(), definition);
      bindings.put(name, binding);
    }
    return binding;
  }

  void declareGlobal(Binding global) {
    declaredGlobal.put(global.name(), global);
  }
}
