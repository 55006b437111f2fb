package dev.loopless.lang.let.flow;

import java.util.List;

/** Instructions that run in order. The last, and only the last, is a jump, branch or return. */
public record Block(List<Instruction> instructions) {
  List<Integer> successors() {
    return instructions.get(instructions.size() - 1).successors();
  }
}
