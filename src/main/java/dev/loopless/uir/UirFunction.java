package dev.loopless.uir;

import java.util.ArrayList;
import java.util.List;

/**
 * A graph as one C function. Its results are the last versions of its buffers.
 *
 * @param name the function's name in C
 * @param parameters one for each buffer, in slot order
 */
public record UirFunction(
    String name, Target target, Graph graph, List<BufferParameter> parameters) {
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
    STATE
  }
}
