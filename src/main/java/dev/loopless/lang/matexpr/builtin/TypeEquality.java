package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Shape;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * {@code ==} of two types. It is refused where Julia's answer depends on more than is kept here.
 */
final class TypeEquality {
  /** The types that Julia can also spell with another name or in another order. */
  private static final Set<String> RESPELT = Set.of("Union", "NTuple", "Array");

  private TypeEquality() {}

  static boolean holds(Algebra algebra, TypeName a, TypeName b) {
    if (a.name().equals(b.name())
        && Objects.equals(a.definition(), b.definition())
        && areEqual(algebra, a.parameters(), b.parameters())) {
      return true;
    } else if (RESPELT.contains(a.name()) || RESPELT.contains(b.name())) {
      throw algebra.error(
          "comparing a Union, NTuple or Array type with another type is not supported",
          "compare eltype or size, or write a method for each type");
    }
    return a.family() == Family.TYPE_OF_ARRAY
        ? describes(algebra, b, a)
        : b.family() == Family.TYPE_OF_ARRAY && describes(algebra, a, b);
  }

  /** Whether a type is the very type of an array, and not just one that holds it. */
  private static boolean describes(Algebra algebra, TypeName type, TypeName ofArray) {
    Shape shape = Objects.requireNonNull(JuliaTypes.shape(algebra, ofArray));
    TypeName element = type.element();
    if (element == null || !element.equals(ofArray.element())) {
      return false;
    }
    Shape stated = JuliaTypes.shape(algebra, type);
    if (stated == null) {
      return type.name().equals(shape.cols() == 1 ? "Vector" : "Matrix");
    } else if (type.family() == Family.TYPE_OF_ARRAY
        && (stated.cols() == 1) == (shape.cols() == 1)) {
      throw algebra.error(
          "arrays of different sizes have one type in Julia unless they are static, which is not known here",
          "compare eltype or size");
    }
    return stated.equals(shape) && !type.name().startsWith("Static");
  }

  private static boolean areEqual(Algebra algebra, List<Value> a, List<Value> b) {
    return a.size() == b.size()
        && IntStream.range(0, a.size())
            .mapToObj(i -> Comparisons.equal(algebra, a.get(i), b.get(i)))
            .allMatch(same -> Conversions.known(algebra, same, "a type's parameter").get(0) != 0);
  }
}
