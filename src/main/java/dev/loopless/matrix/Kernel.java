package dev.loopless.matrix;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A function from matrices to matrices: what each pass takes and returns.
 *
 * @param span where its name is defined
 * @param documentation its docstring, or empty
 * @param inputs each an {@link Op.Input} whose index is its position
 */
public record Kernel(
    String name,
    Span span,
    String documentation,
    Graph graph,
    List<Port> inputs,
    List<Port> outputs) {

  /**
   * An argument or a result.
   *
   * @param structure declared for an input; for an output, dense until simplification proves more
   * @param packed whether C passes only the diagonal or triangle that the structure leaves free
   */
  public record Port(String name, Span span, Expr value, Structure structure, boolean packed) {
    public Port with(Expr newValue, Structure newStructure) {
      return new Port(name, span, newValue, newStructure, packed);
    }
  }

  public List<Expr> results() {
    return outputs.stream().map(Port::value).toList();
  }

  public Kernel withOutputs(List<Port> ports) {
    return new Kernel(name, span, documentation, graph, inputs, ports);
  }

  public Kernel withResults(List<Expr> values) {
    return withOutputs(
        IntStream.range(0, outputs.size())
            .mapToObj(i -> outputs.get(i).with(values.get(i), outputs.get(i).structure()))
            .toList());
  }
}
