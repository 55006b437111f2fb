package dev.loopless.lang.let.flow;

import dev.loopless.lang.let.Operator;
import dev.loopless.lang.let.flow.Operand.Register;
import dev.loopless.source.Span;
import java.util.List;

/** One step of a block. Blocks are named by their index in the program. */
public sealed interface Instruction {
  /** As listings show it. */
  String text();

  List<Operand> operands();

  default List<Register> uses() {
    return operands().stream()
        .filter(Register.class::isInstance)
        .map(Register.class::cast)
        .distinct()
        .toList();
  }

  default List<Register> defines() {
    return this instanceof Assignment assignment ? List.of(assignment.target()) : List.of();
  }

  /** The blocks that control may go to from here. */
  default List<Integer> successors() {
    return List.of();
  }

  /** Sets a register and does nothing else: the only kind of instruction that can be dead. */
  sealed interface Assignment extends Instruction {
    Register target();
  }

  record Copy(Register target, Operand source) implements Assignment {
    @Override
    public String text() {
      return target + " = " + source;
    }

    @Override
    public List<Operand> operands() {
      return List.of(source);
    }
  }

  record Compute(Register target, Operator operator, Operand left, Operand right)
      implements Assignment {
    @Override
    public String text() {
      return target + " = " + left + " " + operator.symbol() + " " + right;
    }

    @Override
    public List<Operand> operands() {
      return List.of(left, right);
    }
  }

  record Print(Operand value) implements Instruction {
    @Override
    public String text() {
      return "print " + value;
    }

    @Override
    public List<Operand> operands() {
      return List.of(value);
    }
  }

  /** Ends the run. Its target is never set; it gives the code that follows something to name. */
  record Fail(Register target, Span span) implements Instruction {
    @Override
    public String text() {
      return target + " = error";
    }

    @Override
    public List<Operand> operands() {
      return List.of();
    }

    @Override
    public List<Register> defines() {
      return List.of(target);
    }
  }

  record Jump(int block) implements Instruction {
    @Override
    public String text() {
      return "jump " + Listing.label(block);
    }

    @Override
    public List<Operand> operands() {
      return List.of();
    }

    @Override
    public List<Integer> successors() {
      return List.of(block);
    }
  }

  record Branch(Operand condition, int yes, int no) implements Instruction {
    @Override
    public String text() {
      return "branch " + condition + " " + Listing.label(yes) + " " + Listing.label(no);
    }

    @Override
    public List<Operand> operands() {
      return List.of(condition);
    }

    @Override
    public List<Integer> successors() {
      return List.of(yes, no);
    }
  }

  record Return(Operand value) implements Instruction {
    @Override
    public String text() {
      return "return " + value;
    }

    @Override
    public List<Operand> operands() {
      return List.of(value);
    }
  }
}
