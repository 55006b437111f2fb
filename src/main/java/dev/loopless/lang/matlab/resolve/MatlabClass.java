package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Attributes;
import dev.loopless.lang.matlab.syntax.ClassDefinition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A {@code classdef} with its superclasses and methods. There is one object for each class. */
public final class MatlabClass {
  /**
   * A method, and the class that defines it.
   *
   * @param binding a function; unknown if the method is only declared, or unreadable
   */
  public record Member(MatlabClass owner, Attributes attributes, Binding binding) {}

  private final MatlabNames names;
  private final LoadedFiles files;
  private final ClassDefinition definition;
  private final Scope scope;
  private final String name;
  private final Map<String, Optional<Member>> methods = new HashMap<>();

  MatlabClass(MatlabNames names, LoadedFiles files, ClassDefinition definition, Scope scope) {
    this.names = names;
    this.files = files;
    this.definition = definition;
    this.scope = scope;
    name = scope.unit().className().orElseThrow();
  }

  /** With its packages. */
  public String name() {
    return name;
  }

  public ClassDefinition definition() {
    return definition;
  }

  /** Where the defaults of its properties and the arguments of its enumeration are evaluated. */
  public Scope scope() {
    return scope;
  }

  /** One for each of the definition's, in order. */
  public List<Reference> superclasses() {
    return definition.superclasses().stream()
        .map(base -> names.global(base.text(), scope))
        .toList();
  }

  /** This class and the user's classes above it, each once and before all that it inherits from. */
  public List<MatlabClass> lineage() {
    Deque<MatlabClass> lineage = new ArrayDeque<>();
    addLineage(new HashSet<>(), lineage);
    return List.copyOf(lineage);
  }

  private void addLineage(Set<MatlabClass> seen, Deque<MatlabClass> lineage) {
    if (seen.add(this)) {
      List<Reference> bases = superclasses();
      for (int i = bases.size() - 1; i >= 0; i--) {
        if (bases.get(i).binding() instanceof Binding.Constructor base) {
          base.matlabClass().addLineage(seen, lineage);
        }
      }
      lineage.addFirst(this);
    }
  }

  /**
   * Whether it is this class or derives from it, which may be a built-in such as {@code handle}.
   */
  public boolean inherits(String className) {
    return name.equals(className)
        || lineage().stream()
            .flatMap(each -> each.definition.superclasses().stream())
            .anyMatch(base -> base.text().equals(className));
  }

  public Optional<Routine> constructor() {
    return declared(scope.unit().name())
        .filter(ClassDefinition.Method::hasBody)
        .map(method -> files.routine(scope.unit(), method.definition()));
  }

  /** Its own or an inherited method. One with a body comes before an abstract one. */
  public Optional<Member> method(String method) {
    if (method.equals(scope.unit().name())) {
      // The constructor hides a superclass's method that converts to this class.
      return Optional.empty();
    }
    Optional<Member> known = methods.get(method);
    if (known == null) {
      List<Member> all =
          lineage().stream().flatMap(each -> each.ownMethod(method).stream()).toList();
      known =
          all.stream()
              .filter(member -> !(member.binding instanceof Binding.Unknown))
              .findFirst()
              .or(() -> all.stream().findFirst());
      methods.put(method, known);
    }
    return known;
  }

  private Optional<Member> ownMethod(String method) {
    Unit unit = scope.unit();
    if (method.equals(unit.name())) {
      return Optional.empty();
    }
    Optional<ClassDefinition.Method> declared = declared(method);
    Attributes attributes =
        declared.map(ClassDefinition.Method::attributes).orElse(new Attributes(List.of()));
    return declared
        .filter(ClassDefinition.Method::hasBody)
        .<Binding>map(each -> new Binding.Function(files.routine(unit, each.definition())))
        .or(() -> names.methodBeside(unit, method, scope))
        .or(() -> declared.map(unused -> new Binding.Unknown()))
        .map(binding -> new Member(this, attributes, binding));
  }

  private Optional<ClassDefinition.Method> declared(String method) {
    return definition.methods().stream()
        .filter(each -> each.definition().name().text().equals(method))
        .findFirst();
  }

  @Override
  public String toString() {
    return name;
  }
}
