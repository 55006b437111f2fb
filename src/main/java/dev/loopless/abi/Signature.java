package dev.loopless.abi;

import dev.loopless.matrix.Aggregate;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that the caller of a compiled function must know.
 *
 * @param documentation the user's docstring, or empty
 * @param parameters the inputs, then the outputs, then the status if it can fail. A position here
 *     is the slot of a UIR buffer.
 * @param failures what each status from 1 on means
 */
public record Signature(String documentation, List<Parameter> parameters, List<Failure> failures) {
  public Signature(String documentation, List<Parameter> parameters) {
    this(documentation, parameters, List.of());
  }

  /** That of a simplified kernel, whose results have the structure that was proved of them. */
  public static Signature of(Kernel kernel, Layout layout) {
    List<Parameter> parameters = new ArrayList<>();
    for (Port input : kernel.inputs()) {
      boolean byValue = input.value().shape().isScalar() && input.owner() == null;
      Role role = byValue ? Role.VALUE : Role.INPUT;
      parameters.add(parameter(input, role, layout));
    }
    kernel.outputs().forEach(output -> parameters.add(parameter(output, Role.OUTPUT, layout)));
    if (kernel.status() != null) {
      parameters.add(parameter(kernel.written().get(kernel.outputs().size()), Role.STATUS, layout));
    }
    return new Signature(kernel.documentation(), List.copyOf(parameters), kernel.failures());
  }

  /** That of a function written in UIR, which knows no matrices: each buffer is a vector. */
  public static Signature of(UirFunction function) {
    List<Parameter> vectors = new ArrayList<>();
    for (BufferParameter each : function.parameters()) {
      Type type = each.buffer().type();
      Pattern all = Pattern.dense(new Shape(type.size(), 1));
      vectors.add(
          new Parameter(
              each.name(), each.role(), type.dtype(), all, Structure.DENSE, Storage.COLUMNS));
    }
    return new Signature("", List.copyOf(vectors));
  }

  /** The parameters that a caller fills: all but those at the end that are only written. */
  public List<Parameter> inputs() {
    int count = parameters.size();
    while (count > 0 && parameters.get(count - 1).role().isOnlyWritten()) {
      count--;
    }
    return parameters.subList(0, count);
  }

  public boolean canFail() {
    return parameters.stream().anyMatch(parameter -> parameter.role() == Role.STATUS);
  }

  public List<Parameter> outputs() {
    return written().stream().filter(parameter -> parameter.role() == Role.OUTPUT).toList();
  }

  /** The outputs and the status. */
  public List<Parameter> written() {
    return parameters.subList(inputs().size(), parameters.size());
  }

  /** The inputs as C takes them, with the fields of a struct together. */
  public List<Member> arguments() {
    return members(0, inputs().size(), 0);
  }

  /** The outputs likewise. */
  public List<Member> results() {
    return members(inputs().size(), inputs().size() + outputs().size(), 0);
  }

  /** The arguments, the results and the status. */
  public List<Member> members() {
    List<Member> all = new ArrayList<>(arguments());
    all.addAll(members(inputs().size(), parameters.size(), 0));
    return all;
  }

  /** The same for a batch, in which a struct that is not shared is one array for each matrix. */
  public List<Member> batchMembers(Set<Integer> sharedSlots) {
    List<Member> all = new ArrayList<>();
    for (Member member : members()) {
      if (sharedSlots.containsAll(member.slots())) {
        all.add(member);
      } else {
        member
            .slots()
            .forEach(slot -> all.add(new Member.Array(parameters.get(slot).name(), slot)));
      }
    }
    return all;
  }

  /** For the slot of each output that C stores into an argument, the slot of that input. */
  public Map<Integer, Integer> updates() {
    Map<Integer, Integer> updates = new TreeMap<>();
    for (Member result : results()) {
      for (Member argument : arguments()) {
        if (result instanceof Member.Struct struct && argument.name().equals(struct.replaces())) {
          Iterator<Integer> inputs = argument.slots().iterator();
          result.slots().forEach(slot -> updates.put(slot, inputs.next()));
        }
      }
    }
    return updates;
  }

  public boolean hasStructs() {
    return parameters.stream().anyMatch(parameter -> parameter.owner() != null);
  }

  /** Groups a range of slots that all lie in the same structs down to a depth. */
  private List<Member> members(int from, int to, int depth) {
    List<Member> members = new ArrayList<>();
    int slot = from;
    while (slot < to) {
      Aggregate struct = structAt(slot, depth);
      int end = slot + 1;
      while (struct != null && end < to && struct.equals(structAt(end, depth))) {
        end++;
      }
      Aggregate outer = depth == 0 ? null : structAt(slot, depth - 1);
      String path = struct == null ? parameters.get(slot).name() : struct.path();
      String name = outer == null ? path : outer.fieldAt(path);
      members.add(
          struct == null
              ? new Member.Array(name, slot)
              : new Member.Struct(
                  name,
                  struct.type(),
                  struct.definition(),
                  members(slot, end, depth + 1),
                  struct.replaces()));
      slot = end;
    }
    return members;
  }

  private @Nullable Aggregate structAt(int slot, int depth) {
    Aggregate owner = parameters.get(slot).owner();
    List<Aggregate> nesting = owner == null ? List.of() : owner.nesting();
    return depth < nesting.size() ? nesting.get(depth) : null;
  }

  /** The array of each parameter before a call, with zeros in the outputs. */
  public List<long[]> pack(List<Values> arguments) {
    List<long[]> arrays = new ArrayList<>();
    inputs().forEach(input -> arrays.add(input.pack(arguments.get(arrays.size()))));
    written().forEach(output -> arrays.add(new long[output.size()]));
    return arrays;
  }

  /** The results, from the array of each parameter after a call. */
  public List<Values> unpack(List<long[]> arrays) {
    List<Values> results = new ArrayList<>();
    for (int slot = inputs().size(); slot < parameters.size(); slot++) {
      results.add(parameters.get(slot).unpack(arrays.get(slot)));
    }
    return results;
  }

  private static Parameter parameter(Port port, Role role, Layout layout) {
    Expr value = port.value();
    Storage whole = layout == Layout.COL ? Storage.COLUMNS : Storage.ROWS;
    Storage storage =
        switch (port.packing()) {
          case WHOLE -> whole;
          case PACKED -> value.shape().isScalar() ? whole : packed(port);
          case SPARSE -> Storage.SPARSE;
        };
    return new Parameter(
        port.name(), role, value.dtype(), value.pattern(), port.structure(), storage, port.owner());
  }

  private static Storage packed(Port port) {
    return switch (port.value().shape().isSquare() ? port.structure() : Structure.DENSE) {
      case DIAGONAL, IDENTITY, ZERO -> Storage.DIAGONAL;
      case SYMMETRIC, UPPER_TRIANGULAR -> Storage.UPPER;
      case LOWER_TRIANGULAR -> Storage.LOWER;
      case DENSE ->
          throw new DiagnosticException(
              Diagnostic.error(
                      port.span(),
                      "cannot pack "
                          + port.name()
                          + ": it is not known to be symmetric, diagonal or triangular")
                  .withHelp("if it is, say so with a wrapper such as Symmetric(…)"));
    };
  }
}
