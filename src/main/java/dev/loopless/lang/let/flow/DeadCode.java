package dev.loopless.lang.let.flow;

import dev.loopless.lang.let.flow.Operand.Register;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A program without the assignments whose target is not live after them.
 *
 * @param removed those assignments, in program order
 */
public record DeadCode(FlowGraph remaining, List<Instruction> removed) {
  /**
   * Removing an assignment may kill those that fed it. Edges go forward, so one backward sweep that
   * tracks liveness as it removes finds all that repeated rounds of analysis and removal would.
   */
  public static DeadCode remove(FlowGraph program) {
    Map<Integer, Set<Register>> liveIn = new HashMap<>();
    Deque<Block> blocks = new ArrayDeque<>();
    Deque<Instruction> removed = new ArrayDeque<>();
    for (int index = program.blocks().size() - 1; index >= 0; index--) {
      Block block = program.blocks().get(index);
      Set<Register> live = new HashSet<>();
      block
          .successors()
          .forEach(successor -> live.addAll(Objects.requireNonNull(liveIn.get(successor))));
      Deque<Instruction> kept = new ArrayDeque<>();
      for (int at = block.instructions().size() - 1; at >= 0; at--) {
        Instruction instruction = block.instructions().get(at);
        if (instruction instanceof Instruction.Assignment assignment
            && !live.contains(assignment.target())) {
          removed.addFirst(instruction);
        } else {
          kept.addFirst(instruction);
          instruction.defines().forEach(live::remove);
          live.addAll(instruction.uses());
        }
      }
      liveIn.put(index, live);
      blocks.addFirst(new Block(List.copyOf(kept)));
    }
    return new DeadCode(new FlowGraph(List.copyOf(blocks)), List.copyOf(removed));
  }
}
