package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Aliasing.Sort;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import java.util.List;
import java.util.stream.Stream;

/**
 * Follows which arrays are static, as far as that is plain to see. It picks between methods, and
 * says whether a conversion copies.
 */
public final class ArraySorts {
  private ArraySorts() {}

  /** The sort that a type's values have, if they all have one. */
  public static Sort of(TypeName type) {
    if (type.family() == Family.TYPE_OF_ARRAY || type.definition() != null) {
      return Sort.UNKNOWN;
    }
    return switch (type.name()) {
      case "SVector", "SMatrix", "SArray", "SA", "SA_F64" -> Sort.STATIC;
      case "MVector", "MMatrix", "MArray" -> Sort.MUTABLE_STATIC;
      case "Vector", "Matrix", "Array" -> Sort.PLAIN;
      default -> Sort.UNKNOWN;
    };
  }

  public static boolean isStatic(Sort sort) {
    return sort == Sort.STATIC || sort == Sort.MUTABLE_STATIC;
  }

  /** An array of its own of some sort. Any other value is left as it is. */
  public static Value made(Value array, Sort sort) {
    return array.aliasing().claims().isEmpty() ? array : array.shared(Aliasing.fresh(sort));
  }

  /**
   * Notes the sort of a result, if it is an array that was made from some operands since a time.
   */
  public static Value computed(Value result, List<Value> operands, long start) {
    if (result instanceof Matrix array && array.isArray()) {
      Aliasing.Storage storage = array.aliasing().storage();
      if (storage.birth > start && storage.sort == Sort.UNKNOWN) {
        List<Sort> sorts = operands.stream().flatMap(ArraySorts::of).distinct().toList();
        storage.sort =
            sorts.isEmpty() ? Sort.PLAIN : sorts.size() == 1 ? sorts.get(0) : Sort.UNKNOWN;
      }
    }
    return result;
  }

  private static Stream<Sort> of(Value operand) {
    if (operand instanceof Matrix matrix) {
      return matrix.isArray() ? Stream.of(matrix.aliasing().sort()) : Stream.empty();
    } else if (operand instanceof TypeName type) {
      return type.family().isWithin(Family.ARRAY) ? Stream.of(of(type)) : Stream.empty();
    } else if (operand instanceof Value.Range) {
      return Stream.of(Sort.PLAIN);
    }
    boolean holdsNoArray =
        operand.isTuple()
            || operand instanceof Scaling
            || operand instanceof Value.Word
            || operand instanceof Value.Singleton
            || operand instanceof Value.Callable;
    return holdsNoArray ? Stream.empty() : Stream.of(Sort.UNKNOWN);
  }
}
