package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What structs and named tuples have in common: parts, each with a name and a declared type. */
public final class Records {
  private Records() {}

  public static boolean isRecord(Value value) {
    return value instanceof Struct || (value instanceof Items items && !items.names().isEmpty());
  }

  /** Whether a type is the user's own, or says which fields a named tuple has. */
  public static boolean isRecordType(TypeName type) {
    return type.definition() != null
        || (type.family() == Family.NAMED_TUPLE && !type.parameters().isEmpty());
  }

  /** The fields or items of a struct, a tuple or a list. Null for any other value. */
  public static @Nullable Items parts(Value value) {
    return value instanceof Struct struct
        ? struct.fields()
        : value instanceof Items items ? items : null;
  }

  /** The same kind of value with other parts. */
  public static Value withParts(Value value, List<Value> parts) {
    Iterator<Value> next = parts.iterator();
    return value.mapParts(unused -> next.next());
  }

  /** The names in {@code NamedTuple{(:a, :b), …}}. */
  public static List<String> names(Algebra algebra, TypeName namedTuple) {
    List<Value> symbols =
        namedTuple.parameters().get(0) instanceof Items items ? items.values() : List.of();
    List<String> names =
        symbols.stream()
            .filter(Value.Word.class::isInstance)
            .map(symbol -> ((Value.Word) symbol).text())
            .distinct()
            .toList();
    if (names.isEmpty() || names.size() < symbols.size()) {
      throw algebra.error(
          "a named tuple's type lists its fields, each once",
          "write @NamedTuple{mass::Float64, drag::SVector{2}}");
    }
    return names;
  }

  /** The type that the type of a struct, a tuple or a list declares for each of so many parts. */
  public static List<TypeName> partTypes(TypeName type, int count) {
    List<Value> parameters = type.parameters();
    if (type.definition() != null && type.definition().fields().size() == count) {
      return type.definition().fieldTypes(type);
    } else if (type.family() == Family.TUPLE && parameters.size() == count) {
      return parameters.stream()
          .map(part -> part instanceof TypeName t ? t : TypeName.ANY)
          .toList();
    }
    TypeName inner =
        type.family().isWithin(Family.ARRAY)
            ? type.element()
            : parameters.size() == 2 && parameters.get(1) instanceof TypeName second
                ? second
                : null;
    if (inner != null && type.family() == Family.NAMED_TUPLE) {
      return partTypes(inner, count);
    }
    return Collections.nCopies(
        count, inner == null || type.family() == Family.TUPLE ? TypeName.ANY : inner);
  }

  /** A type with {@code Float64} for each {@code Int} among its parameters. */
  public static TypeName floated(TypeName type) {
    return type.family() == Family.INT
        ? TypeName.of(DType.F64)
        : (TypeName) type.mapParts(part -> part instanceof TypeName inner ? floated(inner) : part);
  }

  /** Every matrix in a value, in order. */
  public static List<Matrix> matrices(Algebra algebra, Value value) {
    List<Matrix> found = new ArrayList<>();
    Items.mapMatrices(
        value,
        matrix -> {
          found.add(matrix);
          return matrix;
        },
        algebra.steps());
    return found;
  }
}
