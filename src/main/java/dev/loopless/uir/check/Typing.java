package dev.loopless.uir.check;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The type of each op, given its operands. */
public final class Typing implements Op.Visitor<TypedOperands, Type> {

  private final UirDialect dialect;

  public Typing(UirDialect dialect) {
    this.dialect = dialect;
  }

  /**
   * The type of a statement.
   *
   * @param declared the dtype and size that its attributes give, for an op that has such
   * @throws TypeException if the op does not accept the operands
   */
  public Type infer(Op op, List<Node> nodes, Type declared) {
    return op.accept(this, new TypedOperands(op, nodes, declared));
  }

  @Override
  public Type constant(Op.Const op, TypedOperands operands) {
    return operands.none();
  }

  @Override
  public Type param(Op.Param op, TypedOperands operands) {
    return operands.none();
  }

  @Override
  public Type apply(Op.Apply op, TypedOperands operands) {
    return op.op() == ScalarOp.WHERE ? choice(operands) : arithmetic(op.op(), operands);
  }

  @Override
  public Type shuffle(Op.Shuffle op, TypedOperands operands) {
    Type vector = vector(operands);
    operands.exactly(1, vector);
    Interval lanes = new Interval(0, 2L * vector.size() - 1);
    if (op.lanes().isEmpty() || !op.lanes().stream().allMatch(lanes::contains)) {
      throw new TypeException(
          TypeException.STATEMENT, "shuffle needs one or more lanes, each in " + lanes, null);
    }
    return Type.value(vector.dtype(), op.lanes().size());
  }

  @Override
  public Type lookup(Op.Lookup op, TypedOperands operands) {
    int lanes = operands.values(1).size();
    operands.exactly(0, Type.value(DType.I64, lanes));
    return Type.value(op.table().dtype(), lanes);
  }

  @Override
  public Type buffer(Op.Buffer op, TypedOperands operands) {
    return operands.none();
  }

  /** Each operand lies within one input. */
  @Override
  public Type invoke(Op.Invoke op, TypedOperands operands) {
    int position = 0;
    for (UirFunction.BufferParameter input : op.callee().inputs()) {
      Type wanted = input.buffer().type();
      for (int left = wanted.size(); left > 0; left -= operands.type(position++).count()) {
        if (position == operands.nodes().size()) {
          throw new TypeException(
              TypeException.STATEMENT,
              op.mnemonic() + " has too few operands to fill " + input.name(),
              null);
        } else if (operands.value(position).dtype() != wanted.dtype()
            || operands.type(position).count() > left) {
          throw operands.refuse(
              position, "at most " + left + " of " + wanted.dtype() + " for " + input.name());
        }
      }
    }
    operands.count(position);
    List<Type> inputs = op.callee().inputs().stream().map(each -> each.buffer().type()).toList();
    List<Type> outputs = op.callee().outputs().stream().map(each -> each.buffer().type()).toList();
    if (op.repeats()
        && (outputs.isEmpty()
            || outputs.get(0).dtype() != DType.BOOL
            || Collections.indexOfSubList(inputs, outputs) != 0)) {
      throw new TypeException(
          TypeException.STATEMENT,
          "repeat needs a routine whose outputs match its first inputs, starting with a bool",
          null);
    }
    return Type.VOID;
  }

  @Override
  public Type result(Op.Result op, TypedOperands operands) {
    operands.count(1);
    if (!(operands.nodes().get(0).op() instanceof Op.Invoke invoke)) {
      throw operands.refuse(0, "an invoke or a repeat");
    }
    List<UirFunction.BufferParameter> outputs = invoke.callee().outputs();
    if (op.output() >= outputs.size()
        || op.cell()
            > outputs.get(op.output()).buffer().type().size() - operands.declared().count()) {
      throw new TypeException(
          TypeException.STATEMENT, "result reads past the outputs of its routine", null);
    }
    return Type.value(outputs.get(op.output()).buffer().dtype(), operands.declared().size());
  }

  @Override
  public Type plain(Plain op, TypedOperands operands) {
    return switch (op) {
      case CALL -> operands.values();
      case STACK -> stack(operands);
      case INDEX -> {
        Type vector = vector(operands);
        operands.exactly(1, Type.OFFSET);
        yield Type.value(vector.dtype(), 0);
      }
      case CAST, BITCAST -> conversion(operands, operands.declared().dtype());
      case FALLBACK -> choice(operands);
      case ASSERT -> {
        operands.exactly(1, operands.values(2));
        yield Type.VOID;
      }
      case ALLOC -> operands.none();
      case SHRINK -> shrink(operands);
      case LOAD -> contents(operands, 1);
      case STORE -> {
        operands.exactly(1, contents(operands, 2));
        yield Type.VOID;
      }
      case AFTER -> after(operands);
    };
  }

  private Type arithmetic(ScalarOp op, TypedOperands operands) {
    laneWise(operands, op.arity());
    Type type = operands.type(0);
    if (!op.accepts(type.dtype())) {
      List<String> accepted = new ArrayList<>();
      for (DType dtype : DType.values()) {
        if (op.accepts(dtype) && dialect.has(dtype)) {
          accepted.add(dtype.toString());
        }
      }
      String wanted = String.join(" or ", accepted);
      throw op == ScalarOp.DIV && type.dtype().isFloat()
          ? operands.refuse(
              0,
              wanted,
              dialect == UirDialect.PLAIN
                  ? "to divide floats, multiply by a recip"
                  : "fdiv divides floats")
          : operands.refuse(0, wanted);
    }
    for (int position = 1; position < op.arity(); position++) {
      operands.exactly(position, type);
    }
    return op.result(type.dtype()) == type.dtype() ? type : Type.value(DType.BOOL, type.size());
  }

  /** One condition may choose for all lanes. */
  private Type choice(TypedOperands operands) {
    laneWise(operands, 3);
    Type type = operands.type(1);
    operands.exactly(0, Type.value(DType.BOOL, operands.type(0).isVector() ? type.size() : 0));
    operands.exactly(2, type);
    return type;
  }

  private Type conversion(TypedOperands operands, DType to) {
    laneWise(operands, 1);
    Type from = operands.type(0);
    if (operands.op() == Plain.BITCAST && from.dtype().bits() != to.bits()) {
      throw operands.refuse(0, "a dtype of the size of " + to);
    }
    return Type.value(to, from.size());
  }

  private void laneWise(TypedOperands operands, int count) {
    operands.values(count);
    for (int position = 0; dialect == UirDialect.PLAIN && position < count; position++) {
      if (operands.type(position).isVector()) {
        throw operands.refuse(
            position, "a scalar", "take the vector apart with index, and stack the results");
      }
    }
  }

  private static Type stack(TypedOperands operands) {
    Type scalar = Type.value(operands.values().dtype(), 0);
    for (int position = 0; position < operands.nodes().size(); position++) {
      operands.exactly(position, scalar);
    }
    return Type.value(scalar.dtype(), operands.nodes().size());
  }

  private static Type vector(TypedOperands operands) {
    if (!operands.values(2).isVector()) {
      throw operands.refuse(0, "a vector");
    }
    return operands.type(0);
  }

  /** The value that the first operand, which must be memory, holds. */
  private static Type contents(TypedOperands operands, int count) {
    operands.count(count);
    Type place = operands.memory(0);
    return Type.value(place.dtype(), place.size());
  }

  private static Type shrink(TypedOperands operands) {
    if (!contents(operands, 2).isVector()) {
      throw new TypeException(0, "a view of one scalar cannot be shrunk", null);
    }
    operands.exactly(1, Type.OFFSET);
    return Type.memory(operands.type(0).dtype(), operands.declared().size());
  }

  private static Type after(TypedOperands operands) {
    operands.count(2);
    Type place = operands.memory(0);
    if (operands.nodes().get(0).op() == Plain.SHRINK) {
      throw new TypeException(
          0,
          "after needs a whole version here, not a view",
          "name the buffer, alloc or after that the view is cut from");
    }
    if (operands.nodes().get(1).op() != Plain.STORE) {
      throw new TypeException(
          1, "after needs a store here, not " + operands.nodes().get(1).op().mnemonic(), null);
    }
    return place;
  }
}
