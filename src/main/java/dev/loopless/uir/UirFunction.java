package dev.loopless.uir;

import dev.loopless.uir.rolled.Procedure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A graph as one C function. Its results are the last versions of its buffers.
 *
 * @param name the function's name in C
 * @param parameters one for each buffer, in slot order
 * @param procedure if there is one, it is the body, and the graph holds only the buffers
 */
public record UirFunction(
    String name,
    Target target,
    Graph graph,
    List<BufferParameter> parameters,
    @Nullable Procedure procedure) {
  /** A function that is all in its graph. */
  public UirFunction(String name, Target target, Graph graph, List<BufferParameter> parameters) {
    this(name, target, graph, parameters, null);
  }

  public UirFunction named(String other) {
    return new UirFunction(other, target, graph, parameters, procedure);
  }

  /** Whether it loops over arrays. */
  public boolean isRolled() {
    return procedure != null;
  }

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

  /** The parameters that it only reads, in order. */
  public List<BufferParameter> inputs() {
    return parameters.stream()
        .filter(each -> each.role() == Role.VALUE || each.role() == Role.INPUT)
        .toList();
  }

  public List<BufferParameter> outputs() {
    return parameters.stream().filter(each -> each.role() == Role.OUTPUT).toList();
  }

  /** How it runs other functions, however indirectly: once for each, after its own callees. */
  public List<Op.Invoke> invocations() {
    Set<Op.Invoke> found = new LinkedHashSet<>();
    addInvocations(found);
    return List.copyOf(found);
  }

  private void addInvocations(Set<Op.Invoke> found) {
    for (Node node : graph.nodes()) {
      if (node.op() instanceof Op.Invoke invoke && !found.contains(invoke)) {
        invoke.callee().addInvocations(found);
        found.add(invoke);
      }
    }
  }

  /** Its callees, and then itself. */
  public List<UirFunction> withCallees() {
    return Stream.concat(invocations().stream().map(Op.Invoke::callee), Stream.of(this))
        .distinct()
        .toList();
  }

  /** Whether its arguments decide how many turns some loop takes. */
  public boolean hasLoops() {
    return procedure != null
        ? procedure.repeats()
        : invocations().stream().anyMatch(invoke -> invoke.repeats() && !invoke.rare());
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
