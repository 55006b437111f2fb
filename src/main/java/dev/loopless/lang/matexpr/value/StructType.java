package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.source.Span;
import java.util.List;

/**
 * What the definition of a struct or an abstract type says. Each definition is a type of its own.
 */
public final class StructType {
  private final Tree.TypeDefinition source;
  private final List<TypeName> variables;
  private final List<TypeName> fieldTypes;
  private final TypeName supertype;

  /** The field types and the supertype are written in terms of the variables. */
  public StructType(
      Tree.TypeDefinition source,
      List<TypeName> variables,
      List<TypeName> fieldTypes,
      TypeName supertype) {
    this.source = source;
    this.variables = variables;
    this.fieldTypes = fieldTypes;
    this.supertype = supertype;
  }

  public Tree.TypeDefinition source() {
    return source;
  }

  public String name() {
    return source.name().text();
  }

  public Span span() {
    return source.name().span();
  }

  public boolean isAbstract() {
    return source.kind() == Tree.TypeKind.ABSTRACT_TYPE;
  }

  public boolean isMutable() {
    return source.kind() == Tree.TypeKind.MUTABLE_STRUCT;
  }

  public List<String> fields() {
    return source.fields().stream().map(Tree.Name::text).toList();
  }

  /** Its parameters, each with its bound. */
  public List<TypeName> variables() {
    return variables;
  }

  /** The type as its bare name stands for it. */
  public TypeName bare() {
    return new TypeName(name(), Family.STRUCT, List.of(), this);
  }

  /** The fields' types under some parameters. A parameter that is not given stays a variable. */
  public List<TypeName> fieldTypes(TypeName applied) {
    return fieldTypes.stream()
        .map(type -> put(applied, type) instanceof TypeName known ? known : TypeName.ANY)
        .toList();
  }

  TypeName supertype(TypeName applied) {
    return (TypeName) put(applied, supertype);
  }

  private Value put(TypeName applied, Value part) {
    if (part instanceof TypeName type && type.family() == Family.VARIABLE) {
      for (int i = 0; i < applied.parameters().size(); i++) {
        if (variables.get(i).name().equals(type.name())) {
          return applied.parameters().get(i);
        }
      }
    }
    return part.mapParts(inner -> put(applied, inner));
  }
}
