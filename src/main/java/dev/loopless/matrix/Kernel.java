package dev.loopless.matrix;

import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function from matrices to matrices: what each pass takes and returns.
 *
 * @param span where its name is defined
 * @param documentation its docstring, or empty
 * @param inputs each an {@link Op.Input} whose index is its position
 * @param status null unless it can fail at run time
 * @param call null unless its language has more to say of the values than the ports do
 */
public record Kernel(
    String name,
    Span span,
    String documentation,
    Graph graph,
    List<Port> inputs,
    List<Port> outputs,
    @Nullable Status status,
    @Nullable SourceCall call) {
  /** One whose ports say all. */
  public Kernel(
      String name,
      Span span,
      String documentation,
      Graph graph,
      List<Port> inputs,
      List<Port> outputs,
      @Nullable Status status) {
    this(name, span, documentation, graph, inputs, outputs, status, null);
  }

  /** One that cannot fail. */
  public Kernel(
      String name,
      Span span,
      String documentation,
      Graph graph,
      List<Port> inputs,
      List<Port> outputs) {
    this(name, span, documentation, graph, inputs, outputs, null);
  }

  /**
   * Whether a call fails. If it does, its outputs mean nothing and are not stored.
   *
   * @param code an integer scalar: 0, or the position of a failure, counting from 1
   */
  public record Status(Expr code, List<Failure> failures) {}

  /**
   * An argument or a result.
   *
   * @param structure declared for an input; for an output, dense until simplification proves more
   * @param owner the struct that it is a field of
   */
  public record Port(
      String name,
      Span span,
      Expr value,
      Structure structure,
      Packing packing,
      @Nullable Aggregate owner) {
    /** One that is in no struct, and is whole unless it is {@link Packing#PACKED}. */
    public Port(String name, Span span, Expr value, Structure structure, boolean packed) {
      this(name, span, value, structure, packed ? Packing.PACKED : Packing.WHOLE, null);
    }

    private Port whole() {
      return new Port(name, span, value, structure, Packing.WHOLE, owner);
    }

    public boolean packed() {
      return packing == Packing.PACKED;
    }

    /** The name of the whole argument or result that it is, or lies in. */
    public String outerName() {
      return owner == null ? name : owner.nesting().get(0).path();
    }

    public Port with(Expr newValue, Structure newStructure) {
      return new Port(name, span, newValue, newStructure, packing, owner);
    }

    private Port withTypeNames(UnaryOperator<String> rename) {
      return owner == null
          ? this
          : new Port(name, span, value, structure, packing, owner.withTypeNames(rename));
    }
  }

  public boolean hasStructs() {
    return Stream.concat(inputs.stream(), outputs.stream()).anyMatch(port -> port.owner != null);
  }

  /** With other names for the types of its structs. */
  public Kernel withTypeNames(UnaryOperator<String> rename) {
    UnaryOperator<List<Port>> renamed =
        ports -> ports.stream().map(port -> port.withTypeNames(rename)).toList();
    return new Kernel(
        name,
        span,
        documentation,
        graph,
        renamed.apply(inputs),
        renamed.apply(outputs),
        status,
        call);
  }

  public List<Failure> failures() {
    return status == null ? List.of() : status.failures;
  }

  /** All that a call computes: the outputs, and then the status if there is one. */
  public List<Port> written() {
    if (status == null) {
      return outputs;
    }
    List<Port> ports = new ArrayList<>(outputs);
    ports.add(new Port("status", span, status.code, Structure.DENSE, false));
    return ports;
  }

  /** The values of what is {@link #written}. */
  public List<Expr> results() {
    return written().stream().map(Port::value).toList();
  }

  public Kernel withName(String other) {
    return new Kernel(other, span, documentation, graph, inputs, outputs, status, call);
  }

  public Kernel withInputs(List<Port> ports) {
    return new Kernel(name, span, documentation, graph, ports, outputs, status, call);
  }

  /** The same function, with no matrix packed or sparse. */
  public Kernel withWholeMatrices() {
    return withInputs(inputs.stream().map(Port::whole).toList())
        .withOutputs(outputs.stream().map(Port::whole).toList());
  }

  public Kernel withOutputs(List<Port> ports) {
    return new Kernel(name, span, documentation, graph, inputs, ports, status, call);
  }

  public Kernel withStatus(@Nullable Status other) {
    return new Kernel(name, span, documentation, graph, inputs, outputs, other, call);
  }

  public Kernel withResults(List<Expr> values) {
    return withOutputs(
            IntStream.range(0, outputs.size())
                .mapToObj(i -> outputs.get(i).with(values.get(i), outputs.get(i).structure()))
                .toList())
        .withStatus(
            status == null ? null : new Status(values.get(outputs.size()), status.failures));
  }
}
