package dev.loopless.lang.let.flow;

import dev.loopless.lang.let.flow.Operand.Register;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints the control-flow IR and what the analyses found. */
public final class Listing {
  private static final int INSTRUCTION_WIDTH = 28;

  private Listing() {}

  public static String of(FlowGraph program) {
    return blocks(program, Instruction::text);
  }

  /** Each instruction with its own use and definition sets. */
  public static String withUses(FlowGraph program) {
    return blocks(
        program,
        instruction ->
            String.format(
                Locale.ROOT,
                "%-" + INSTRUCTION_WIDTH + "s  use %s  def %s",
                instruction.text(),
                set(instruction.uses()),
                set(instruction.defines())));
  }

  public static String of(Liveness liveness) {
    StringBuilder out = new StringBuilder();
    for (int index = 0; index < liveness.blocks().size(); index++) {
      Liveness.Sets sets = liveness.blocks().get(index);
      out.append(label(index) + ": use " + set(sets.use()) + "  def " + set(sets.def()));
      out.append("  live in " + set(sets.in()) + "  live out " + set(sets.out()) + "\n");
    }
    return out + "the fixed point was confirmed in round " + liveness.rounds() + "\n";
  }

  public static String of(List<Instruction> instructions) {
    return instructions.isEmpty() ? "  none\n" : lines(instructions, Instruction::text, "\n");
  }

  /** Graphviz text. Names and literals hold no quote or backslash, so labels need no escaping. */
  public static String dot(FlowGraph program) {
    StringBuilder out =
        new StringBuilder("digraph let {\n  node [shape=box fontname=monospace];\n");
    for (int index = 0; index < program.blocks().size(); index++) {
      Block block = program.blocks().get(index);
      out.append("  " + label(index) + " [label=\"" + label(index) + ":\\l");
      out.append(lines(block.instructions(), Instruction::text, "\\l")).append("\"];\n");
      for (int successor : block.successors()) {
        out.append("  " + label(index) + " -> " + label(successor) + ";\n");
      }
    }
    return out + "}\n";
  }

  private static String blocks(FlowGraph program, Function<Instruction, String> line) {
    return IntStream.range(0, program.blocks().size())
        .mapToObj(
            index ->
                label(index)
                    + ":\n"
                    + lines(program.blocks().get(index).instructions(), line, "\n"))
        .collect(Collectors.joining());
  }

  private static String lines(
      List<Instruction> instructions, Function<Instruction, String> line, String end) {
    return instructions.stream()
        .map(each -> "  " + line.apply(each) + end)
        .collect(Collectors.joining());
  }

  static String label(int block) {
    return "B" + block;
  }

  private static String set(Collection<Register> registers) {
    return registers.stream().map(Register::name).collect(Collectors.joining(", ", "{", "}"));
  }
}
