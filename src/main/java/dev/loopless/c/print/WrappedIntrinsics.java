package dev.loopless.c.print;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Type;
import java.util.List;

/**
 * Puts each intrinsic into a helper. Compilers inline an intrinsic even without optimizing, and
 * then give its arguments new room on the stack at every use. A helper is inlined only when they
 * optimize.
 */
record WrappedIntrinsics(Intrinsics bare, Helpers helpers) implements Intrinsics {
  @Override
  public String type(Type type) {
    return bare.type(type);
  }

  @Override
  public String load(Type type, String pointer) {
    String parameter = "const " + ScalarSyntax.type(type.dtype()) + " *from";
    return call(giving(type, "load", parameter, bare.load(type, "from")), List.of(pointer));
  }

  @Override
  public String store(Type type, String pointer, String value) {
    String parameters = ScalarSyntax.type(type.dtype()) + " *to, " + type(type) + " a";
    return call(
        helpers.function(
            "void", name("store", type), parameters, bare.store(type, "to", "a") + ";"),
        List.of(pointer, value));
  }

  @Override
  public String broadcast(Type type, String scalar) {
    String parameter = ScalarSyntax.type(type.dtype()) + " a";
    return call(giving(type, "all", parameter, bare.broadcast(type, "a")), List.of(scalar));
  }

  @Override
  public String fma(Type type, List<String> operands, boolean minusProduct, boolean minusAddend) {
    String job = (minusProduct ? "fnm" : "fm") + (minusAddend ? "sub" : "add");
    String value = bare.fma(type, List.of("a", "b", "c"), minusProduct, minusAddend);
    String parameters = type(type) + " a, " + type(type) + " b, " + type(type) + " c";
    return call(giving(type, job, parameters, value), operands);
  }

  @Override
  public String unary(ScalarOp op, Type type, String operand) {
    return call(
        giving(type, op.toString(), type(type) + " a", bare.unary(op, type, "a")),
        List.of(operand));
  }

  /** It is the body of a helper already. */
  @Override
  public String extremum(ScalarOp op, Type type, String mask) {
    return bare.extremum(op, type, mask);
  }

  @Override
  public String any(int bits, String mask) {
    return bare.any(bits, mask);
  }

  private String giving(Type type, String job, String parameters, String value) {
    return helpers.function(type(type), name(job, type), parameters, "return " + value + ";");
  }

  private static String name(String job, Type type) {
    return "ll_" + job + "_" + type.dtype() + "x" + type.size();
  }
}
