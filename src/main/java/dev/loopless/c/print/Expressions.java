package dev.loopless.c.print;

import dev.loopless.c.schedule.Dataflow;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The C expression that computes a node from the names of its operands. */
final class Expressions implements Op.Visitor<Node, String> {
  private final String[] names;
  private final CTypes types;
  private final Roundings roundings;
  private final Intrinsics intrinsics;
  private final ScalarSyntax scalars;
  private final VectorSyntax vectors;

  Expressions(UirFunction kernel, CTypes types, Roundings roundings, Helpers helpers) {
    this.names = new String[kernel.graph().nodes().size()];
    this.roundings = roundings;
    this.types = types;
    this.intrinsics = types.intrinsics();
    this.scalars = new ScalarSyntax(helpers);
    this.vectors = new VectorSyntax(types, intrinsics, helpers);
  }

  void bind(Node node, String name) {
    names[node.id()] = name;
  }

  /** The variable that holds a node, or its literal. */
  String name(Node node) {
    if (names[node.id()] == null && node.isConstant()) {
      bind(node, node.op().accept(this, node));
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

  /** Chooses between two registers of floats, by whether each lane of some integers is not 0. */
  String whereNonzero(Node integers, Type type, String then, String otherwise) {
    Type masks = Type.value(type.dtype().sameSizeInteger(), type.size());
    String wide =
        types.isRegister(integers.type())
            ? vectors.cast(integers.type(), masks, name(integers))
            : types.gather(masks, each(masks, k -> lane(integers, k)));
    return vectors.select(
        type, List.of("(" + types.name(masks) + ")(" + wide + " != 0)", then, otherwise));
  }

  /** Without optimizing, clang gives each {@code ?:} room of its own on the stack. */
  String choiceInHelper(Node where) {
    return scalars.choiceInHelper(
        where.dtype(), where.operands().stream().map(this::name).toList());
  }

  /** Whether a boolean holds, in any lane. */
  String any(Node condition) {
    if (types.isRegister(condition.type())) {
      return vectors.any(condition.type(), name(condition));
    }
    return String.join(" || ", each(condition.type(), k -> lane(condition, k)));
  }

  /** Computes a value that touches no memory. */
  String of(Node node) {
    return roundings.whole(node, node.op().accept(this, node));
  }

  @Override
  public String constant(Op.Const op, Node node) {
    return ScalarSyntax.literal(node.dtype(), op.value());
  }

  @Override
  public String param(Op.Param op, Node node) {
    throw noExpression(op);
  }

  @Override
  public String apply(Op.Apply op, Node node) {
    return arithmetic(op.op(), node);
  }

  @Override
  public String shuffle(Op.Shuffle op, Node node) {
    Type from = node.operand(0).type();
    int size = from.size();
    List<Integer> picks = op.lanes();
    return inRegisters(node)
        ? vectors.shuffle(from, node.type(), name(node.operand(0)), name(node.operand(1)), picks)
        : laneByLane(node, k -> lane(node.operand(picks.get(k) / size), picks.get(k) % size));
  }

  @Override
  public String lookup(Op.Lookup op, Node node) {
    return laneByLane(node, k -> scalars.lookup(op.table(), lane(node.operand(0), k)));
  }

  @Override
  public String buffer(Op.Buffer op, Node node) {
    throw noExpression(op);
  }

  @Override
  public String invoke(Op.Invoke op, Node node) {
    throw noExpression(op);
  }

  @Override
  public String result(Op.Result op, Node node) {
    throw noExpression(op);
  }

  @Override
  public String plain(Plain op, Node node) {
    return switch (op) {
      case STACK ->
          node.isBroadcast()
              ? broadcast(node.type(), name(node.operand(0)))
              : laneByLane(node, k -> name(node.operand(k)));
      case INDEX -> element(node.operand(0), node.operand(1));
      case CAST -> cast(node.operand(0), node);
      case BITCAST -> bitcast(node.operand(0), node);
      case FALLBACK -> arithmetic(ScalarOp.WHERE, node);
      case CALL, ASSERT, ALLOC, SHRINK, LOAD, STORE, AFTER -> throw noExpression(op);
    };
  }

  private String element(Node vector, Node index) {
    int size = vector.type().size();
    return index.isConstant()
        ? lane(vector, Math.floorMod(index.value(), size))
        : types.read(vector.type(), name(vector), bounded(index, size - 1));
  }

  private String cast(Node from, Node to) {
    String whole = inRegisters(to) ? vectors.cast(from.type(), to.type(), name(from)) : null;
    return whole != null
        ? whole
        : laneByLane(to, k -> scalars.cast(from.dtype(), to.dtype(), lane(from, k)));
  }

  private String bitcast(Node from, Node to) {
    return inRegisters(to)
        ? "(" + types.name(to.type()) + ")" + name(from)
        : laneByLane(to, k -> scalars.bitcast(from.dtype(), to.dtype(), lane(from, k)));
  }

  private String arithmetic(ScalarOp op, Node node) {
    String whole = inRegisters(node) ? onRegisters(op, node) : null;
    return whole != null ? whole : laneByLane(node, k -> onLane(op, node, k));
  }

  private String onLane(ScalarOp op, Node node, int lane) {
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

  private @Nullable String onRegisters(ScalarOp op, Node node) {
    Node first = node.operand(0);
    Type from = node.lastOperand().type();
    List<String> operands = new ArrayList<>();
    for (Node operand : node.operands()) {
      operands.add(name(op == ScalarOp.FMA ? Dataflow.withoutSign(operand) : operand));
    }
    if (op == ScalarOp.FMA) {
      boolean minusProduct = isNegation(first) != isNegation(node.operand(1));
      return intrinsics.fma(from, operands, minusProduct, isNegation(node.lastOperand()));
    }
    return first.dtype() == DType.BOOL && !first.type().isVector()
        ? scalars.apply(op, from.dtype(), operands)
        : vectors.apply(op, from, operands);
  }

  private boolean inRegisters(Node node) {
    return types.isRegister(node.type()) && types.isRegister(node.lastOperand().type());
  }

  private String laneByLane(Node node, IntFunction<String> lane) {
    return node.type().isVector()
        ? types.gather(node.type(), each(node.type(), lane))
        : lane.apply(0);
  }

  static List<String> each(Type type, IntFunction<String> lane) {
    return IntStream.range(0, type.count()).mapToObj(lane).toList();
  }

  private static IllegalArgumentException noExpression(Op op) {
    return new IllegalArgumentException(op.mnemonic() + " is no expression in C");
  }

  private static boolean isNegation(Node node) {
    return node.is(ScalarOp.NEG);
  }
}
