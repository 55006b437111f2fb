package dev.loopless.lang.let.flow;

import dev.loopless.lang.let.flow.Operand.Register;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Which registers may still be read, at the edges of each block: the least solution of
 *
 * <pre>
 * out(B) = ⋃ in(S) over the successors S of B
 * in(B)  = use(B) ∪ (out(B) − def(B))
 * </pre>
 *
 * @param rounds how many passes were made, counting the last, which changed nothing
 */
public record Liveness(List<Sets> blocks, int rounds) {
  /** {@code use} holds what a block reads before it writes; {@code def} what it writes. */
  public record Sets(
      NavigableSet<Register> use,
      NavigableSet<Register> def,
      NavigableSet<Register> in,
      NavigableSet<Register> out) {}

  /** Sets only grow and registers are finite, so the iteration ends. */
  public static Liveness of(FlowGraph program) {
    List<Sets> blocks = program.blocks().stream().map(Liveness::local).toList();
    int rounds = 0;
    for (boolean changed = true; changed; rounds++) {
      changed = false;
      for (int index = blocks.size() - 1; index >= 0; index--) {
        Sets sets = blocks.get(index);
        for (int successor : program.blocks().get(index).successors()) {
          changed |= sets.out.addAll(blocks.get(successor).in);
        }
        changed |= sets.in.addAll(sets.use);
        changed |=
            sets.in.addAll(sets.out.stream().filter(live -> !sets.def.contains(live)).toList());
      }
    }
    return new Liveness(blocks, rounds);
  }

  private static Sets local(Block block) {
    Sets sets = new Sets(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
    for (Instruction instruction : block.instructions()) {
      instruction.uses().stream().filter(read -> !sets.def.contains(read)).forEach(sets.use::add);
      sets.def.addAll(instruction.defines());
    }
    return sets;
  }
}
