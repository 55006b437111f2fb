package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;

/** A {@code classdef}. Each member carries the attributes of its block. */
public record ClassDefinition(
    Span span,
    Identifier name,
    Attributes attributes,
    List<DottedName> superclasses,
    List<Property> properties,
    List<Method> methods,
    List<Enumerator> enumerators,
    List<Identifier> events) {

  /** A line of a {@code properties} block. */
  public record Property(Attributes attributes, Declaration declaration) {
    public String name() {
      return declaration.name().text();
    }
  }

  /** Without a body it is only a signature: it is abstract, or in a file of its own. */
  public record Method(Attributes attributes, FunctionDefinition definition, boolean hasBody) {}

  /** A member of an {@code enumeration} block, with the arguments for its constructor. */
  public record Enumerator(Identifier name, List<Expression> arguments) {}
}
