package dev.loopless.lang.let.flow;

import dev.loopless.lang.let.LetExpr;
import dev.loopless.lang.let.Scope;
import dev.loopless.lang.let.flow.Operand.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a tree into blocks. Each case emits its code and returns the operand with its value. */
public final class FlowBuilder implements LetExpr.Visitor<Operand> {
  private final Scope<Register> scope = new Scope<>();
  private final Map<String, Integer> timesBound = new HashMap<>();
  private final List<List<Instruction>> blocks = new ArrayList<>();
  private int registers;
  private int temporaries;

  private FlowBuilder() {}

  public static FlowGraph lower(LetExpr wellTyped) {
    FlowBuilder lowering = new FlowBuilder();
    lowering.startBlock();
    lowering.emit(new Instruction.Return(lowering.visit(wellTyped)));
    return new FlowGraph(lowering.blocks.stream().map(List::copyOf).map(Block::new).toList());
  }

  @Override
  public Operand literal(LetExpr.Literal literal) {
    return new Operand.Constant(literal.value());
  }

  @Override
  public Operand variable(LetExpr.Variable variable) {
    return scope.get(variable.name());
  }

  @Override
  public Operand binary(LetExpr.Binary binary) {
    Operand left = visit(binary.left());
    Operand right = visit(binary.right());
    Register result = temporary();
    emit(new Instruction.Compute(result, binary.operator(), left, right));
    return result;
  }

  @Override
  public Operand let(LetExpr.Let let) {
    Operand value = visit(let.value());
    int count = timesBound.merge(let.name(), 1, Integer::sum);
    Register register =
        new Register(registers++, count == 1 ? let.name() : let.name() + "." + count);
    emit(new Instruction.Copy(register, value));
    return scope.with(let.name(), register, () -> visit(let.body()));
  }

  /** The blocks are numbered as they start, so the exits are added once their targets are known. */
  @Override
  public Operand choice(LetExpr.If choice) {
    Operand condition = visit(choice.condition());
    List<Instruction> test = current();
    Register result = temporary();
    int yes = startBlock();
    emit(new Instruction.Copy(result, visit(choice.yes())));
    List<Instruction> endOfYes = current();
    int no = startBlock();
    emit(new Instruction.Copy(result, visit(choice.no())));
    List<Instruction> endOfNo = current();
    int join = startBlock();
    test.add(new Instruction.Branch(condition, yes, no));
    endOfYes.add(new Instruction.Jump(join));
    endOfNo.add(new Instruction.Jump(join));
    return result;
  }

  @Override
  public Operand print(LetExpr.Print print) {
    Operand value = visit(print.operand());
    emit(new Instruction.Print(value));
    return value;
  }

  @Override
  public Operand fail(LetExpr.Fail fail) {
    Register result = temporary();
    emit(new Instruction.Fail(result, fail.span()));
    return result;
  }

  private Register temporary() {
    return new Register(registers++, "%" + ++temporaries);
  }

  private int startBlock() {
    blocks.add(new ArrayList<>());
    return blocks.size() - 1;
  }

  private List<Instruction> current() {
    return blocks.get(blocks.size() - 1);
  }

  private void emit(Instruction instruction) {
    current().add(instruction);
  }
}
