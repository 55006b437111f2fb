package dev.loopless.c.print;

import static dev.loopless.c.print.ScalarSyntax.call;
import static dev.loopless.c.print.ScalarSyntax.infix;
import static dev.loopless.c.print.ScalarSyntax.literal;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Operations on whole registers, in GNU C. A method gives null where the target has no good
 * instruction, and the caller goes lane by lane.
 */
final class VectorSyntax {
  private final CTypes types;
  private final Intrinsics intrinsics;
  private final Helpers helpers;

  VectorSyntax(CTypes types, Intrinsics intrinsics, Helpers helpers) {
    this.types = types;
    this.intrinsics = intrinsics;
    this.helpers = helpers;
  }

  /** An operation whose last operand is of a type. */
  @Nullable String apply(ScalarOp op, Type type, List<String> operands) {
    String a = operands.get(0);
    String b = operands.get(operands.size() - 1);
    return switch (op) {
      case WHERE -> matchesMask(type) ? select(type, operands) : null;
      case CMPLT, CMPLE, CMPEQ ->
          matchesMask(type) && (type.dtype().isFloat() || !a.equals(b))
              ? as(types.signed(type), infix(op, a, b))
              : null;
      case AND, OR, XOR -> infix(op, a, b);
      case NOT -> "~" + a;
      default -> type.dtype().isFloat() ? onFloats(op, type, a, b) : onIntegers(op, type, a, b);
    };
  }

  @Nullable String cast(Type from, Type to, String operand) {
    if (from.dtype() == DType.BOOL) {
      String one = literal(to.dtype(), to.dtype().encode(1));
      String ones = types.gather(to, Collections.nCopies(to.size(), one));
      return matchesMask(to)
          ? as(types.name(to), operand + " & (" + types.signed(to) + ")" + ones)
          : null;
    }
    if (to.dtype() == DType.BOOL) {
      return matchesMask(from)
          ? as(types.name(to), operand + " != " + literal(from.dtype(), 0))
          : null;
    }
    return from.dtype().isFloat() && to.dtype().isInteger()
        ? null
        : call("__builtin_convertvector", List.of(operand, types.name(to)));
  }

  /** Lanes of two registers laid end to end. */
  String shuffle(Type from, Type to, String first, String second, List<Integer> lanes) {
    if (Math.max(types.bits(from), types.bits(to)) == 512 && !Avx512Shuffle.isRun(lanes)) {
      return call(
          permutation(
              from,
              to,
              lanes.stream()
                  .map(lane -> first.equals(second) ? lane % from.size() : lane)
                  .toList()),
          List.of(first, second));
    }
    if (from.dtype().isFloat()
        && types.bits(from) == 128
        && types.bits(to) == 256
        && IntStream.range(0, to.size()).allMatch(lane -> lanes.get(lane) == lane % from.size())) {
      // Only in this form does gcc fold a load into it, so that it needs no shuffle unit.
      String body = "return _mm256_set_m128" + (from.dtype() == DType.F64 ? "d" : "") + "(a, a);";
      return call(
          helpers.function(
              types.name(to), "ll_twice_" + suffix(from), types.name(from) + " a", body),
          List.of(first));
    }
    List<String> arguments = new ArrayList<>(List.of(first, second));
    for (int lane : lanes) {
      arguments.add(Integer.toString(lane));
    }
    String name = "ll_shuffle" + to.size() + "_" + suffix(from);
    return call(helpers.has(name) ? name : defineShuffle(name, from, to), arguments);
  }

  /** A helper for one shuffle of AVX-512, for the reason that {@link WrappedIntrinsics} gives. */
  private String permutation(Type from, Type to, List<Integer> lanes) {
    String digits =
        lanes.stream().map(lane -> lane / 10 + "" + lane % 10).collect(Collectors.joining());
    int laneBits = types.bits(from) / from.size();
    String floats =
        intrinsics.type(Type.value(laneBits == 64 ? DType.F64 : DType.F32, from.size()));
    String value =
        from.dtype().isFloat()
            ? Avx512Shuffle.of(laneBits, from.size(), "a", "b", lanes)
            : as(
                types.name(to),
                Avx512Shuffle.of(laneBits, from.size(), as(floats, "a"), as(floats, "b"), lanes));
    return helpers.function(
        types.name(to),
        "ll_permute" + digits + "_" + suffix(from),
        "%1$s a, %1$s b".formatted(types.name(from)),
        "(void)a;\n(void)b;\nreturn " + value + ";");
  }

  /** Whether any lane of a register of Bools is true. */
  String any(Type type, String mask) {
    String body = "return " + intrinsics.any(types.bits(type), "a") + ";";
    return call(
        helpers.function("bool", "ll_any_" + suffix(type), types.name(type) + " a", body),
        List.of(mask));
  }

  /** Before version 12, gcc has only a shuffle that keeps the number of lanes. */
  private String defineShuffle(String name, Type from, Type to) {
    List<String> indices = new ArrayList<>();
    List<String> picks = new ArrayList<>();
    for (int k = 0; k < to.size(); k++) {
      indices.add("i" + k);
      picks.add("(i%1$s < %2$s ? a : b)[i%1$s %% %2$s]".formatted(k, from.size()));
    }
    String list = String.join(", ", indices);
    String older =
        from.size() == to.size()
            ? "__builtin_shuffle(a, b, __extension__(" + types.signed(to) + "){" + list + "})"
            : "__extension__(" + types.name(to) + "){" + String.join(", ", picks) + "}";
    return helpers.guarded(
        name,
        """
        #if defined(__clang__) || __GNUC__ >= 12
        #define %1$s __builtin_shufflevector
        #else
        #define %1$s(a, b, %2$s) %3$s
        #endif\
        """
            .formatted(name, list, older));
  }

  private @Nullable String onFloats(ScalarOp op, Type type, String a, String b) {
    String name = types.name(type);
    String magnitude = "INT" + type.dtype().bits() + "_MAX";
    return switch (op) {
      case ADD, SUB, MUL, FDIV -> infix(op, a, b);
      case NEG -> "-" + a;
      case RECIP -> literal(type.dtype(), type.dtype().encode(1)) + " / " + a;
      case SQRT, FLOOR, CEIL, TRUNC, ROUND -> intrinsics.unary(op, type, a);
      case ABS -> as(name, bits(type, a) + " & " + magnitude);
      case COPYSIGN ->
          as(
              name,
              "(%s & %s) | (%s & ~%s)"
                  .formatted(bits(type, a), magnitude, bits(type, b), magnitude));
      case MAX, MIN -> {
        String body = "return " + intrinsics.extremum(op, type, types.signed(type)) + ";";
        String parameters = name + " a, " + name + " b";
        yield call(
            helpers.function(name, "ll_" + op + "_" + suffix(type), parameters, body),
            List.of(a, b));
      }
      default -> null;
    };
  }

  private @Nullable String onIntegers(ScalarOp op, Type type, String a, String b) {
    String name = types.name(type);
    String unsigned = "(" + types.unsigned(type) + ")";
    String inRange = " & " + (type.dtype().bits() - 1) + ")";
    return switch (op) {
      case ADD, SUB, MUL -> as(name, infix(op, unsigned + a, unsigned + b));
      case NEG -> as(name, "-" + unsigned + a);
      case SHL -> as(name, unsigned + a + " << (" + unsigned + b + inRange);
      case SHR -> a + " >> (" + b + inRange;
      default -> null;
    };
  }

  String select(Type type, List<String> operands) {
    String name = types.name(type);
    String parameters = types.signed(type) + " mask, " + name + " a, " + name + " b";
    String chosen = "(mask & " + bits(type, "a") + ") | (~mask & " + bits(type, "b") + ")";
    String body = "return " + as(name, chosen) + ";";
    return call(helpers.function(name, "ll_where_" + suffix(type), parameters, body), operands);
  }

  /** Whether the booleans that go with a register's lanes are a register of the same size. */
  private boolean matchesMask(Type type) {
    return types.bits(Type.value(DType.BOOL, type.size())) == types.bits(type);
  }

  private String bits(Type type, String operand) {
    return "(" + types.signed(type) + ")" + operand;
  }

  private String suffix(Type type) {
    return (type.dtype().isFloat() ? "f" : "i")
        + types.bits(type) / type.size()
        + "x"
        + type.size();
  }

  private static String as(String type, String expression) {
    return "(" + type + ")(" + expression + ")";
  }
}
