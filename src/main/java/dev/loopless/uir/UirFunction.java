package dev.loopless.uir;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A graph as one C function. Its results are the last versions of its buffers.
 *
 * @param name the function's name in C
 * @param parameters one for each buffer, in slot order
 */
public record UirFunction(
    String name, Target target, Graph graph, List<BufferParameter> parameters) {
  /** The slot of its status, if it can fail. */
  public OptionalInt statusSlot() {
    return IntStream.range(0, parameters.size())
        .filter(slot -> parameters.get(slot).role() == Role.STATUS)
        .findFirst();
  }

  /** The last version of each parameter, in order. */
  public List<Node> results() {
    Memory memory = new Memory(graph);
    List<Node> results = new ArrayList<>();
    for (BufferParameter parameter : parameters) {
      results.add(memory.last(parameter.buffer()));
    }
    return results;
  }

  /**
   * A buffer as a parameter.
   *
   * @param name as the user wrote it, which need not be valid in C
   */
  public record BufferParameter(String name, Node buffer, Role role) {}

  /** How a buffer is passed, and which others may be the same array. */
  public enum Role {
    /** One cell, passed by value. */
    VALUE,
    /** Only read. */
    INPUT,
    /** Only written. It may be the very same array as an input of its dtype and size. */
    OUTPUT,
    /** Read and written, and shared with no other: every buffer of plain UIR. */
    STATE,

    /**
     * One {@code i32} for each instance, stored once. Unless it is 0, C skips that instance's
     * stores into outputs. The function for a single instance returns it.
     */
    STATUS;

    public boolean isOnlyWritten() {
      return this == OUTPUT || this == STATUS;
    }
  }
}
