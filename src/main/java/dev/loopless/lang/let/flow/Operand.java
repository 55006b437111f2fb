package dev.loopless.lang.let.flow;

import dev.loopless.lang.let.LetValue;

/** What an instruction reads. */
public sealed interface Operand {
  record Constant(LetValue value) implements Operand {
    @Override
    public String toString() {
      return value.toString();
    }
  }

  /** A variable of the IR. Each has its own name, so shadowing is gone. Ordered by creation. */
  record Register(int id, String name) implements Operand, Comparable<Register> {
    @Override
    public int compareTo(Register other) {
      return Integer.compare(id, other.id);
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
