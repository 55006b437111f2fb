package dev.loopless.c.print;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Type;
import java.util.List;

/** The intrinsics of 64-bit Arm. */
final class Neon implements Intrinsics {
  @Override
  public String type(Type type) {
    return "float" + type.dtype().bits() + "x" + type.size() + "_t";
  }

  @Override
  public String load(Type type, String pointer) {
    return call(name("ld1", type), List.of(pointer));
  }

  @Override
  public String store(Type type, String pointer, String value) {
    return call(name("st1", type), List.of(pointer, value));
  }

  @Override
  public String broadcast(Type type, String scalar) {
    return call("vdupq_n_" + type.dtype(), List.of(scalar));
  }

  @Override
  public String fma(Type type, List<String> operands, boolean minusProduct, boolean minusAddend) {
    return call(
        name(minusProduct ? "fms" : "fma", type),
        List.of((minusAddend ? "-" : "") + operands.get(2), operands.get(0), operands.get(1)));
  }

  @Override
  public String unary(ScalarOp op, Type type, String operand) {
    String operation =
        switch (op) {
          case SQRT -> "sqrt";
          case FLOOR -> "rndm";
          case CEIL -> "rndp";
          case TRUNC -> "rnd";
          default -> "rndn";
        };
    return call(name(operation, type), List.of(operand));
  }

  @Override
  public String extremum(ScalarOp op, Type type, String mask) {
    return name(op.toString(), type) + "(a, b)";
  }

  @Override
  public String any(int bits, String mask) {
    return "vmaxvq_u32((uint32x4_t)" + mask + ") != 0";
  }

  private static String name(String operation, Type type) {
    return "v" + operation + "q_" + type.dtype();
  }
}
