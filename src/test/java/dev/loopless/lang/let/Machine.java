package dev.loopless.lang.let;

import dev.loopless.lang.let.flow.FlowGraph;
import dev.loopless.lang.let.flow.Instruction;
import dev.loopless.lang.let.flow.Operand;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Runs the control-flow IR. Reading a register that was never set is a test failure. */
final class Machine {
  private final Map<Operand, LetValue> registers = new HashMap<>();

  Ending run(FlowGraph program, Consumer<LetValue> output) {
    int block = 0;
    while (true) {
      for (Instruction instruction : program.blocks().get(block).instructions()) {
        if (instruction instanceof Instruction.Copy copy) {
          registers.put(copy.target(), read(copy.source()));
        } else if (instruction instanceof Instruction.Compute op) {
          registers.put(op.target(), op.operator().apply(read(op.left()), read(op.right())));
        } else if (instruction instanceof Instruction.Print print) {
          output.accept(read(print.value()));
        } else if (instruction instanceof Instruction.Jump jump) {
          block = jump.block();
        } else if (instruction instanceof Instruction.Branch branch) {
          block = read(branch.condition()).isTrue() ? branch.yes() : branch.no();
        } else if (instruction instanceof Instruction.Fail fail) {
          return new Ending.Failed(fail.span());
        } else {
          return new Ending.Returned(read(((Instruction.Return) instruction).value()));
        }
      }
    }
  }

  private LetValue read(Operand operand) {
    return operand instanceof Operand.Constant constant
        ? constant.value()
        : Objects.requireNonNull(registers.get(operand), operand + " is not set");
  }
}
