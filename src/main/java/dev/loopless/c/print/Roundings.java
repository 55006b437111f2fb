package dev.loopless.c.print;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.c.schedule.Dataflow;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps compilers from fusing a product that must round by itself with the sum that it enters.
 *
 * <p>By default clang fuses only within one statement, and each operation has its own. gcc and nvcc
 * fuse across statements and inlined calls, so such a product goes through a helper that hides it.
 * A pragma would also stop the products that may fuse, and does not survive inlining.
 */
final class Roundings {
  private static final String GCC = "defined(__GNUC__) && !defined(__clang__)";

  /** Adding -0.0 changes no product, and unlike assembly it lets gcc vectorize. */
  private static final String IN_ISO_C =
      """
      #if %1$s && defined(__FP_FAST_FMA%2$s) && defined(__arm__)
      a *= b;
      __asm__("" : "+%4$s"(a));
      return a;
      #elif %1$s && defined(__FP_FAST_FMA%2$s)
      return __builtin_fma%3$s(a, b, -0.0%3$s);
      #elif %1$s && __GNUC__ >= 12
      return __builtin_assoc_barrier(a * b);
      #else
      return a * b;
      #endif
      """;

  private final Target target;
  private final Graph graph;
  private final CTypes types;
  private final Helpers helpers;

  /** The nodes whose value may reach a sum, here or in a caller. */
  private final BitSet exposed = new BitSet();

  Roundings(UirFunction kernel, Dataflow flow, CTypes types, Helpers helpers) {
    this.target = kernel.target();
    this.graph = kernel.graph();
    this.types = types;
    this.helpers = helpers;
    for (Node node : flow.needed()) {
      if (!consumes(node)) {
        node.operands().forEach(operand -> exposed.set(operand.id()));
      }
    }
  }

  /** Vector targets: the expression for a whole scalar or register, hidden if it needs to be. */
  String whole(Node node, String expression) {
    if (!target.hasVectors() || types.isStruct(node.type()) || !mustRound(node)) {
      return expression;
    }
    for (int lane = 0; lane < node.type().count(); lane++) {
      if (!node.is(ScalarOp.MUL) && factor(node, lane) == null) {
        return expression;
      }
    }
    return hidden("rounded", node, expression);
  }

  /** A value in a register, of which gcc does not know where it came from. */
  String hidden(String purpose, Node node, String expression) {
    String type = types.name(node.type());
    String name =
        "ll_"
            + purpose
            + "_"
            + node.dtype()
            + (node.type().isVector() ? "x" + node.type().size() : "");
    String body =
        "#if %s\n__asm__(\"\" : \"+%s\"(a));\n#endif\nreturn a;"
            .formatted(GCC, target == Target.NEON ? "w" : "v");
    return call(helpers.function(type, name, type + " a", body), List.of(expression));
  }

  /** Scalar targets and arrays: one lane as a hidden product, or null if it needs no hiding. */
  @Nullable String inLane(Node node, int lane, List<String> operands) {
    if ((target.hasVectors() && !types.isStruct(node.type())) || !mustRound(node)) {
      return null;
    }
    String factor = node.is(ScalarOp.MUL) ? operands.get(1) : factor(node, lane);
    if (factor == null) {
      return null;
    }
    String type = ScalarSyntax.type(node.dtype());
    String parameters = type + " a, " + type + " b";
    return call(
        helpers.function(type, "ll_mul_" + node.dtype(), parameters, product(node.dtype())),
        List.of(operands.get(0), factor));
  }

  private String product(DType dtype) {
    boolean single = dtype == DType.F32;
    if (target == Target.CUDA) {
      return "return __" + (single ? "f" : "d") + "mul_rn(a, b);";
    }
    return single ? IN_ISO_C.formatted(GCC, "F", "f", "t") : IN_ISO_C.formatted(GCC, "", "", "w");
  }

  private boolean mustRound(Node node) {
    return node.dtype().isFloat() && exposed.get(node.id()) && !graph.mayFuse(node);
  }

  /** Whether no product can fuse through a node, even once it is inlined with constant operands. */
  private boolean consumes(Node node) {
    return node.op() instanceof Op.Apply apply
        && switch (apply.op()) {
          case FMA, SQRT, RECIP, CMPLT, CMPLE, CMPEQ -> true;
          case MUL -> !graph.mayFuse(node);
          default -> false;
        };
  }

  /** Compilers turn {@code x + x} and {@code x / 4} into products: by 2 and 0.25, given here. */
  private static @Nullable String factor(Node node, int lane) {
    DType dtype = node.dtype();
    if (node.is(ScalarOp.ADD) && node.operand(0).equals(node.operand(1))) {
      return ScalarSyntax.literal(dtype, dtype.encode(2));
    }
    if (!node.is(ScalarOp.FDIV)) {
      return null;
    }
    Node divisors = node.operand(1);
    Node divisor = divisors.op() == Plain.STACK ? divisors.operand(lane) : divisors;
    if (divisor.isConstant()) {
      double value = dtype.decode(divisor.value());
      long reciprocal = dtype.encode(1 / value);
      boolean isPowerOfTwo = Math.abs(value) == Math.scalb(1.0, Math.getExponent(value));
      if (isPowerOfTwo && dtype.decode(reciprocal) * value == 1) {
        return ScalarSyntax.literal(dtype, reciprocal);
      }
    }
    return null;
  }
}
