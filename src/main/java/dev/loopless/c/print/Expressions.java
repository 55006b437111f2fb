package dev.loopless.c.print;

import dev.loopless.c.schedule.Dataflow;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The C expression that computes a node from the names of its operands. */
final class Expressions {
  private final String[] names;
  private final Types types;
  private final Roundings roundings;
  private final Intrinsics intrinsics;
  private final ScalarSyntax scalars;
  private final VectorSyntax vectors;

  Expressions(Kernel kernel, Types types, Roundings roundings, Helpers helpers) {
    this.names = new String[kernel.graph().nodes().size()];
    this.roundings = roundings;
    this.types = types;
    this.intrinsics = Intrinsics.of(kernel.target());
    this.scalars = new ScalarSyntax(helpers);
    this.vectors = new VectorSyntax(types, intrinsics, helpers);
  }

  void bind(Node node, String name) {
    names[node.id()] = name;
  }

  /** The variable that holds a node, or its literal. */
  String name(Node node) {
    if (names[node.id()] == null && node.op() instanceof Op.Const constant) {
      bind(node, ScalarSyntax.literal(node.dtype(), constant.value()));
    }
    return names[node.id()];
  }

  /** A scalar stands for all lanes. */
  String lane(Node node, int index) {
    return node.type().isVector()
        ? types.read(node.type(), name(node), Integer.toString(index))
        : name(node);
  }

  String bounded(Node index, int most) {
    return scalars.bounded(name(index), most);
  }

  String broadcast(Type type, String scalar) {
    return types.isRegister(type) && type.dtype().isFloat()
        ? intrinsics.broadcast(type, scalar)
        : types.gather(type, Collections.nCopies(type.size(), scalar));
  }

  /** Whether a boolean holds, in any lane. */
  String any(Node condition) {
    if (types.isRegister(condition.type())) {
      return intrinsics.any(types.bits(condition.type()), name(condition));
    }
    List<String> lanes = new ArrayList<>();
    for (int k = 0; k < condition.type().count(); k++) {
      lanes.add(lane(condition, k));
    }
    return String.join(" || ", lanes);
  }

  /** Computes a value that touches no memory. */
  String of(Node node) {
    return roundings.whole(node, computed(node));
  }

  private String computed(Node node) {
    if (!node.type().isVector()) {
      return inLane(node, 0);
    }
    if (Dataflow.isBroadcast(node)) {
      return broadcast(node.type(), name(node.operand(0)));
    }
    String whole = types.isRegister(node.type()) ? inRegisters(node) : null;
    if (whole != null) {
      return whole;
    }
    List<String> lanes = new ArrayList<>();
    for (int k = 0; k < node.type().size(); k++) {
      lanes.add(inLane(node, k));
    }
    return types.gather(node.type(), lanes);
  }

  private String inLane(Node node, int lane) {
    Node first = node.operand(0);
    if (node.op() == Plain.STACK) {
      return name(node.operand(lane));
    }
    if (node.op() == Plain.INDEX) {
      int size = first.type().size();
      return node.operand(1).op() instanceof Op.Const index
          ? lane(first, Math.floorMod(index.value(), size))
          : types.read(first.type(), name(first), bounded(node.operand(1), size - 1));
    }
    if (node.op() == Plain.CAST) {
      return scalars.cast(first.dtype(), node.dtype(), lane(first, lane));
    }
    if (node.op() == Plain.BITCAST) {
      return scalars.bitcast(first.dtype(), node.dtype(), lane(first, lane));
    }
    if (node.op() instanceof Op.Shuffle shuffle) {
      int source = shuffle.lanes().get(lane);
      int size = first.type().size();
      return lane(node.operand(source / size), source % size);
    }
    ScalarOp op = operation(node);
    List<String> operands = new ArrayList<>();
    for (Node operand : node.operands()) {
      operands.add(
          op == ScalarOp.FMA && isNegation(operand)
              ? ScalarSyntax.negated(lane(operand.operand(0), lane))
              : lane(operand, lane));
    }
    String product = roundings.inLane(node, lane, operands);
    return product != null ? product : scalars.apply(op, node.lastOperand().dtype(), operands);
  }

  private @Nullable String inRegisters(Node node) {
    Node first = node.operand(0);
    Type from = node.lastOperand().type();
    if (!types.isRegister(from)) {
      return null;
    }
    if (node.op() == Plain.CAST) {
      return vectors.cast(from, node.type(), name(first));
    }
    if (node.op() == Plain.BITCAST) {
      return "(" + types.name(node.type()) + ")" + name(first);
    }
    if (node.op() instanceof Op.Shuffle shuffle) {
      return vectors.shuffle(
          from, node.type(), name(first), name(node.lastOperand()), shuffle.lanes());
    }
    ScalarOp op = operation(node);
    List<String> operands = new ArrayList<>();
    for (Node operand : node.operands()) {
      operands.add(name(op == ScalarOp.FMA ? Dataflow.unsigned(operand) : operand));
    }
    if (op == ScalarOp.FMA) {
      boolean minusProduct = isNegation(first) != isNegation(node.operand(1));
      return intrinsics.fma(from, operands, minusProduct, isNegation(node.lastOperand()));
    }
    return first.dtype() == DType.BOOL && !first.type().isVector()
        ? scalars.apply(op, from.dtype(), operands)
        : vectors.apply(op, from, operands);
  }

  private static ScalarOp operation(Node node) {
    if (node.op() instanceof Op.Apply apply) {
      return apply.op();
    }
    if (node.op() == Plain.FALLBACK) {
      return ScalarOp.WHERE;
    }
    throw new IllegalArgumentException(node.op() + " has no form in C");
  }

  private static boolean isNegation(Node node) {
    return node.is(ScalarOp.NEG);
  }
}
