package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of one function, anonymous function, script or list of expressions. */
public final class Scope {
  private final Unit unit;

  /** What a nested or anonymous function is written in. */
  private final @Nullable Scope parent;

  private final boolean anonymous;
  private final Map<String, Variable> variables = new LinkedHashMap<>();

  /** The names that it mentions, itself or in its anonymous functions. */
  final Set<String> mentioned = new LinkedHashSet<>();

  final List<Statement.Import.Item> imports = new ArrayList<>();
  final Map<String, Routine> nested = new LinkedHashMap<>();

  Scope(Unit unit, @Nullable Scope parent, boolean anonymous) {
    this.unit = unit;
    this.parent = parent;
    this.anonymous = anonymous;
  }

  Unit unit() {
    return unit;
  }

  /**
   * The variables that it owns, inputs first. Those that it shares with a parent are the parent's.
   */
  public List<Variable> variables() {
    return List.copyOf(variables.values());
  }

  /** The variable that a name means here, whoever owns it. */
  public Optional<Variable> variable(String name) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Variable found = scope.variables.get(name);
      if (found != null) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }

  /** The outer variables whose values an anonymous function keeps when it is made. */
  public List<Variable> captures() {
    return !anonymous
        ? List.of()
        : mentioned.stream()
            .flatMap(name -> variable(name).stream())
            .filter(variable -> !equals(variable.owner()))
            .toList();
  }

  /** Makes a variable that no parent shares: an input, an output, or one that is declared. */
  void declare(Identifier name, Variable.Storage storage) {
    Variable known = variables.get(name.text());
    if (!name.isTilde() && (known == null || storage != Variable.Storage.LOCAL)) {
      variables.put(name.text(), new Variable(name, this, storage));
    }
  }

  /** Makes an assigned name a variable of the outermost function that mentions it. */
  void assign(Identifier name) {
    if (variable(name.text()).isEmpty()) {
      Scope owner = this;
      for (Scope outer = parent; outer != null; outer = outer.parent) {
        owner = outer.mentioned.contains(name.text()) ? outer : owner;
      }
      owner.declare(name, Variable.Storage.LOCAL);
    }
  }

  /** This and the scopes around it, from the inside out. */
  List<Scope> outwards() {
    return Stream.iterate(this, Objects::nonNull, scope -> scope.parent).toList();
  }

  /**
   * Counts a name as mentioned here, and outside each anonymous function that lacks it as an input.
   */
  void mention(String name) {
    if (mentioned.add(name) && anonymous && parent != null && !variables.containsKey(name)) {
      parent.mention(name);
    }
  }
}
