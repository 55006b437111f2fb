package dev.loopless.c.print;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import java.util.List;

/**
 * How one kernel's values are held in C. A vector that fills a register of the target is a GNU
 * vector, where a true lane has all its bits set. Any other vector is a struct around an array.
 */
final class CTypes {
  /** The lanes of the widest register. */
  private static final int MOST_JOINED_LANES = 16;

  private final Target target;
  private final Helpers helpers;
  private final DType maskLane;

  CTypes(Target target, Helpers helpers, List<Node> nodes) {
    this.target = target;
    this.helpers = helpers;
    this.maskLane = maskLane(nodes);
  }

  /** Boolean lanes are as wide as the numbers that the kernel compares and chooses between. */
  private static DType maskLane(List<Node> nodes) {
    for (Node node : nodes) {
      if (node.type().isVector() && node.op() instanceof Op.Apply apply) {
        DType dtype = node.lastOperand().dtype();
        if (dtype != DType.BOOL && (apply.op() == ScalarOp.WHERE || node.dtype() == DType.BOOL)) {
          return dtype.sameSizeInteger();
        }
      }
    }
    return DType.I64;
  }

  Intrinsics intrinsics() {
    return new WrappedIntrinsics(Intrinsics.of(target), helpers);
  }

  boolean isRegister(Type type) {
    return target.hasVectors()
        && Integer.bitCount(type.size()) == 1
        && type.size() <= target.lanes(lane(type))
        && bits(type) >= Target.NARROWEST_VECTOR_BITS;
  }

  boolean isStruct(Type type) {
    return type.isVector() && !isRegister(type);
  }

  /** The size of a register. */
  int bits(Type type) {
    return type.size() * lane(type).bits();
  }

  String name(Type type) {
    if (!type.isVector()) {
      return ScalarSyntax.type(type.dtype());
    }
    if (!isRegister(type)) {
      return struct(type);
    }
    return type.dtype().isFloat() ? Intrinsics.of(target).type(type) : signed(type);
  }

  /** The struct of an array, which unlike the array can be copied without a loop. */
  String struct(Type type) {
    String name = "ll_array_" + type.dtype() + "x" + type.size();
    String lanes = ScalarSyntax.type(type.dtype()) + " lane[" + type.size() + "];";
    return helpers.guarded(name, "typedef struct { " + lanes + " } " + name + ";");
  }

  /** The register of signed integers with the same lanes as another. */
  String signed(Type type) {
    return integers(type, "i", "");
  }

  String unsigned(Type type) {
    return integers(type, "u", "u");
  }

  /** Reads one lane of a vector. */
  String read(Type type, String vector, String index) {
    if (!isRegister(type)) {
      return vector + ".lane[" + index + "]";
    }
    return (type.dtype() == DType.BOOL ? "(bool)" : "") + vector + "[" + index + "]";
  }

  /** A vector of scalar expressions. */
  String gather(Type type, List<String> lanes) {
    // C++ turns no int into a bool inside braces.
    String cast = isRegister(type) ? "-(int)(" : "(bool)(";
    String list =
        type.dtype() == DType.BOOL
            ? cast + String.join("), " + cast, lanes) + ")"
            : String.join(", ", lanes);
    return target.hasVectors() && type.size() <= MOST_JOINED_LANES
        ? joiner(type) + "(" + list + ")"
        : literal(type, list);
  }

  /** In a helper, since an unoptimized build gives each literal room of its own on the stack. */
  private String joiner(Type type) {
    DType element = isRegister(type) ? lane(type) : type.dtype();
    String name = (isRegister(type) ? "ll_join_" : "ll_list_") + element + "x" + type.size();
    if (helpers.has(name)) {
      return name;
    }
    List<String> lanes = Expressions.each(type, lane -> "a" + lane);
    String declared = ScalarSyntax.type(element) + " ";
    String parameters = declared + String.join(", " + declared, lanes);
    return helpers.function(
        name(type), name, parameters, "return " + literal(type, String.join(", ", lanes)) + ";");
  }

  private String literal(Type type, String lanes) {
    // C++ has no compound literals.
    String make =
        helpers.macro(
            "ll_make", "(T, ...)", "defined(__cplusplus)", "T{__VA_ARGS__}", "(T){__VA_ARGS__}");
    return make + "(" + name(type) + ", " + (isRegister(type) ? lanes : "{" + lanes + "}") + ")";
  }

  /** The keyword that gives each thread its own copy of a variable, which C99 lacks. */
  String perThread() {
    return helpers.macro("ll_per_thread", "", "defined(__GNUC__)", "__thread", "_Thread_local");
  }

  private DType lane(Type type) {
    return type.dtype() == DType.BOOL ? maskLane : type.dtype();
  }

  private String integers(Type type, String letter, String sign) {
    String name = "ll_" + letter + lane(type).bits() + "x" + type.size();
    String element = sign + ScalarSyntax.type(lane(type).sameSizeInteger());
    String size = "__attribute__((vector_size(" + bits(type) / Byte.SIZE + ")))";
    return helpers.guarded(name, "typedef " + element + " " + name + " " + size + ";");
  }
}
