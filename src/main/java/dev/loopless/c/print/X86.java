package dev.loopless.c.print;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Type;
import java.util.List;

/** The intrinsics of AVX2 and AVX-512. */
final class X86 implements Intrinsics {
  @Override
  public String type(Type type) {
    return "__m" + bits(type) + (type.dtype() == DType.F64 ? "d" : "");
  }

  @Override
  public String load(Type type, String pointer) {
    return call(name("loadu", type), List.of(pointer));
  }

  @Override
  public String store(Type type, String pointer, String value) {
    return call(name("storeu", type), List.of(pointer, value));
  }

  @Override
  public String broadcast(Type type, String scalar) {
    return call(name("set1", type), List.of(scalar));
  }

  @Override
  public String fma(Type type, List<String> operands, boolean minusProduct, boolean minusAddend) {
    return call(
        name((minusProduct ? "fnm" : "fm") + (minusAddend ? "sub" : "add"), type), operands);
  }

  @Override
  public String unary(ScalarOp op, Type type, String operand) {
    if (op == ScalarOp.SQRT) {
      return call(name("sqrt", type), List.of(operand));
    }
    String direction =
        switch (op) {
          case FLOOR -> "NEG_INF";
          case CEIL -> "POS_INF";
          case TRUNC -> "ZERO";
          default -> "NEAREST_INT";
        };
    return call(
        name(bits(type) == 512 ? "roundscale" : "round", type),
        List.of(operand, "_MM_FROUND_TO_" + direction + " | _MM_FROUND_NO_EXC"));
  }

  /**
   * The instructions give their second operand for two zeros or a NaN, so both orders are taken.
   * Or-ing them keeps a NaN and a minus sign; and-ing keeps a plus sign but needs the NaN put back.
   */
  @Override
  public String extremum(ScalarOp op, Type type, String mask) {
    String function = "(" + mask + ")" + name(op.toString(), type);
    String bits =
        op == ScalarOp.MIN
            ? "%1$s(a, b) | %1$s(b, a)"
            : "(%1$s(a, b) & %1$s(b, a)) | (%2$s)((a != a) | (b != b))";
    return "(" + type(type) + ")(" + bits.formatted(function, mask) + ")";
  }

  @Override
  public String any(int bits, String mask) {
    String register = "(__m" + bits + "i)" + mask;
    return bits == 512
        ? call("_mm512_test_epi32_mask", List.of(register, register)) + " != 0"
        : call(prefix(bits) + "movemask_epi8", List.of(register)) + " != 0";
  }

  private static String name(String operation, Type type) {
    return prefix(bits(type)) + operation + (type.dtype() == DType.F64 ? "_pd" : "_ps");
  }

  private static String prefix(int bits) {
    return bits == 128 ? "_mm_" : "_mm" + bits + "_";
  }

  private static int bits(Type type) {
    return type.size() * type.dtype().bits();
  }
}
