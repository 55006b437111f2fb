package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value of a struct type.
 *
 * @param type with all of its parameters
 * @param fields a named tuple, in the order of the definition
 * @param aliasing which object in memory it is, if it is mutable
 */
public record Struct(TypeName type, Items fields, Aliasing aliasing) implements Value {
  /** A new value, from fields that have their types already. */
  public static Struct of(TypeName type, List<Value> values) {
    StructType definition = Objects.requireNonNull(type.definition());
    return new Struct(
        type,
        Items.named(values, definition.fields()),
        definition.isMutable() ? Aliasing.fresh() : Aliasing.NONE);
  }

  public StructType definition() {
    return Objects.requireNonNull(type.definition());
  }

  /** The position of a field. */
  public int indexOf(Algebra algebra, String name) {
    int index = fields.names().indexOf(name);
    if (index < 0) {
      String known =
          fields.names().isEmpty() ? "" : "; it has " + String.join(", ", fields.names());
      throw algebra.error(describe() + " has no field " + name + known);
    }
    return index;
  }

  /** Whether it is declared within {@code FieldVector}, and so is the vector of its fields. */
  public boolean isVector() {
    return type.builtInSupertype().name().equals("FieldVector");
  }

  @Override
  public @Nullable Matrix numbers(Algebra algebra) {
    return isVector() && Conversions.collected(algebra, fields) instanceof Matrix vector
        ? vector.shared(
            (aliasing.claims().isEmpty() ? Aliasing.fresh() : aliasing)
                .protectedAs("a FieldVector but by its fields"))
        : null;
  }

  @Override
  public List<Value> items(Algebra algebra) {
    return isVector() ? fields.values() : Value.super.items(algebra);
  }

  @Override
  public Struct shared(Aliasing other) {
    return new Struct(type, fields, other);
  }

  @Override
  public boolean holdsValues() {
    return true;
  }

  @Override
  public String describe() {
    return "a struct " + type.name();
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Struct(type, (Items) fields.mapParts(change), aliasing);
  }

  @Override
  public @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    if (!(other instanceof Struct that) || !(common(type, that.type) instanceof TypeName both)) {
      return null;
    }
    Value chosen = fields.mergedWith(that.fields, algebra, choose);
    return chosen instanceof Items items
        ? new Struct(both, items, aliasing.or(that.aliasing))
        : chosen;
  }

  /** A choice between an integer and a float is a float, in a type's parameters too. */
  private static @Nullable Value common(Value a, Value b) {
    if (TypeName.same(a, b)) {
      return a;
    }
    return a instanceof TypeName x && b instanceof TypeName y ? commonType(x, y) : null;
  }

  private static @Nullable TypeName commonType(TypeName x, TypeName y) {
    if (x.family().isWithin(Family.REAL) && y.family().isWithin(Family.REAL)) {
      return x.family() == Family.FLOAT || y.family() == Family.BOOL ? x : y;
    } else if (!TypeName.same(x.with(List.of()), y.with(List.of()))
        || x.parameters().size() != y.parameters().size()) {
      return null;
    }
    List<Value> parameters = new ArrayList<>();
    for (Value parameter : x.parameters()) {
      Value both = common(parameter, y.parameters().get(parameters.size()));
      if (both == null) {
        return null;
      }
      parameters.add(both);
    }
    return x.with(parameters);
  }
}
