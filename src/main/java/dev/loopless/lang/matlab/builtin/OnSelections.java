package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Masks;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.lang.matlab.value.Selected;
import dev.loopless.source.DiagnosticException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies built-ins to {@link Selected} elements without telling their lengths apart. */
final class OnSelections {
  /** Those that work on each element by itself, and fail for none. */
  private static final Set<String> ENTRYWISE =
      Set.of(
          ("plus minus times rdivide ldivide power uminus uplus eq ne lt le gt ge and or not xor abs sign sqrt exp log log10 sin cos tan asin acos atan atan2"
                  + " sinh cosh tanh hypot floor ceil fix mod rem isnan isinf isfinite double")
              .split(" "));

  private OnSelections() {}

  /** Null if the call needs a case for each length. */
  static @Nullable Datum apply(BuiltinCall call) {
    List<Selected> parts =
        call.arguments().stream()
            .filter(Selected.class::isInstance)
            .map(Selected.class::cast)
            .toList();
    if (parts.isEmpty() || call.outputs() > 1) {
      return null;
    }
    Selected first = parts.get(0);
    boolean areAlike =
        call.arguments().stream()
            .allMatch(
                each ->
                    each instanceof Selected other
                        ? first.hasMaskOf(other)
                            && first.whole().dims().equals(other.whole().dims())
                        : each instanceof Numbers && each.dims().isScalar());
    boolean scales =
        parts.size() == 1
            && (call.name().equals("mtimes")
                || (call.name().equals("mrdivide") && call.get(0) instanceof Selected));
    if (!areAlike || !(scales || ENTRYWISE.contains(call.name()))) {
      return call.count() == 1 ? reduced(call, first) : null;
    }
    try {
      return new Selected(
          first.mask(),
          (Numbers)
              call.builtin(
                  call.name(),
                  call.arguments().stream()
                      .map(each -> each instanceof Selected part ? part.whole() : each)
                      .toArray(Datum[]::new)));
    } catch (DiagnosticException refused) {
      // The cause, such as the root of a known negative number, may be an element that is left out.
      return null;
    }
  }

  private static @Nullable Datum reduced(BuiltinCall call, Selected part) {
    MatlabContext in = call.in();
    Supplier<Datum> count = () -> call.builtin("nnz", part.mask());
    return switch (call.name()) {
      case "numel", "length" -> count.get();
      case "isempty" -> call.builtin("eq", count.get(), call.number(0));
      case "sum", "any", "nnz", "norm" -> call.builtin(call.name(), part.filled(in, 0));
      case "prod", "all" -> call.builtin(call.name(), part.filled(in, 1));
      case "mean" ->
          part.whole().type().isInteger()
              ? null
              : call.builtin("rdivide", call.builtin("sum", part.filled(in, 0)), count.get());
      case "max", "min" ->
          !part.whole().type().isFloat()
              ? null
              : Datum.of(
                  in.choose(
                      Pointwise.holds(in, count.get()),
                      () -> call.builtin(call.name(), part.filled(in, Double.NaN)),
                      () ->
                          call.builtin(
                              call.name(),
                              Numbers.zeros(
                                  in.algebra,
                                  Masks.dimsOfFound(part.whole().dims(), 0),
                                  part.whole().type()))));
      default -> null;
    };
  }
}
