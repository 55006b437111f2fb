package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.builtin.TypeMatch;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.source.DiagnosticException;

/** Evaluates what follows {@code ::}, and holds values to it. */
final class Annotations {
  private Annotations() {}

  static TypeName type(Elaborator in, Tree annotation, Frame frame) {
    return JuliaTypes.of(in.algebra, in.evaluate(annotation, frame));
  }

  static void require(Elaborator in, TypeName type, Tree annotation, Value value) {
    if (!new TypeMatch(in.algebra, true).accepts(type, value)) {
      throw new DiagnosticException(
          annotation.span(),
          "expected " + annotation.span().text() + ", but this is " + value.describe());
    }
  }

  /** The value of a typed name, or the result of a typed function. */
  static Value convert(Elaborator in, Tree annotation, Value value, Frame frame) {
    if (value instanceof Value.Conflict) {
      return value;
    }
    TypeName type = type(in, annotation, frame);
    Value given = in.refreshed(value);
    boolean hasOwnConversion =
        type.definition() != null
            || (ArraySorts.of(type) != Aliasing.Sort.UNKNOWN
                && new TypeMatch(in.algebra, true).accepts(type, given));
    Value converted =
        hasOwnConversion
            ? in.structs.call("convert", type, given)
            : JuliaTypes.convert(in.algebra, type, given);
    require(in, type, annotation, converted);
    return converted;
  }
}
