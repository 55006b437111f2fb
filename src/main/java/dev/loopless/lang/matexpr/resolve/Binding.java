package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thing that a name can stand for. Two names mean the same if they have the same binding. */
public final class Binding {
  /** How a binding came to be. */
  public enum Kind {
    BUILT_IN,
    PACKAGE,
    GLOBAL,
    ARGUMENT,
    LOCAL
  }

  private final String name;
  private final Kind kind;
  private final LexicalScope scope;
  private final int index;
  private final @Nullable Span definition;
  private final List<Tree.Function> methods = new ArrayList<>();
  private Supplier<List<Binding>> members = List::of;
  private boolean isFunction;
  private boolean isVariable;
  private boolean isConstant;
  private @Nullable Tree declaredType;
  private Tree.@Nullable TypeDefinition type;
  private Tree.@Nullable TypeDefinition owner;

  Binding(String name, Kind kind, LexicalScope scope, int index, @Nullable Span definition) {
    this.name = name;
    this.kind = kind;
    this.scope = scope;
    this.index = index;
    this.definition = definition;
  }

  static Binding ofPackage(
      String name, LexicalScope scope, @Nullable Span manifest, Supplier<List<Binding>> members) {
    Binding binding = new Binding(name, Kind.PACKAGE, scope, 0, manifest);
    binding.members = members;
    return binding;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  public LexicalScope scope() {
    return scope;
  }

  /** Its position among the bindings of its scope. */
  public int index() {
    return index;
  }

  /** Where it is first defined, unless it is built in. */
  public @Nullable Span definition() {
    return definition;
  }

  /** The functions that are defined under this name. */
  public List<Tree.Function> methods() {
    return Collections.unmodifiableList(methods);
  }

  /** The functions and constants of a package. */
  public List<Binding> members() {
    return members.get();
  }

  /** Whether some {@code deriv} or {@code jacobian} differentiates by it. */
  public boolean isVariable() {
    return isVariable;
  }

  public boolean isConstant() {
    return isConstant;
  }

  /** The {@code T} of {@code x::T = …}, to which each of its values is converted. */
  public @Nullable Tree declaredType() {
    return declaredType;
  }

  /** The struct or abstract type that it names, if it does. */
  public Tree.@Nullable TypeDefinition type() {
    return type;
  }

  /** The struct that it is a field of, if it is one. */
  public Tree.@Nullable TypeDefinition owner() {
    return owner;
  }

  void markField(Tree.TypeDefinition struct) {
    owner = struct;
  }

  void markType(Tree.TypeDefinition definition) {
    type = type == null ? definition : type;
  }

  boolean mayHaveFields() {
    return kind != Kind.BUILT_IN && kind != Kind.PACKAGE && !isFunction;
  }

  void markFunction() {
    isFunction = true;
  }

  void addMethod(Tree.Function method) {
    methods.add(method);
  }

  void markVariable() {
    isVariable = true;
  }

  void markConstant() {
    isConstant = true;
  }

  void declareType(Tree type) {
    declaredType = type;
  }
}
