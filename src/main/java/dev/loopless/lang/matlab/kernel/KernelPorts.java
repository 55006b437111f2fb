package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.SourceCall;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the ports of a kernel, and those of the function that makes its first state. */
final class KernelPorts {
  private final MatlabContext in;
  private final String name;
  private final Span span;
  private final Map<String, Expr> inputValues;
  private final PortList inputs;
  private final PortList outputs;
  private final PortList initial;
  private final Graph initialGraph;

  /** {@code inputValues} has the input of each array that has one, by its path. */
  KernelPorts(MatlabContext in, String name, Span span, Map<String, Expr> inputValues) {
    this.in = in;
    this.name = name;
    this.span = span;
    this.inputValues = inputValues;
    PortList.Types types = new PortList.Types(name);
    inputs = new PortList(types, span);
    outputs = new PortList(types, span);
    initial = new PortList(types, span);
    initialGraph = new Graph(in.algebra.floatType(), span);
  }

  int inputCount() {
    return inputs.ports().size();
  }

  void addArgument(SourceCall.Part argument) {
    inputs.add(argument, inputValues);
  }

  SourceCall.Part addResult(Placed result) {
    Map<String, Expr> values = new HashMap<>();
    result.arrays(in).forEach((path, numbers) -> values.put(path, expr(numbers)));
    SourceCall.Part part = result.described(in, values.keySet());
    outputs.add(part, values);
    return part;
  }

  /**
   * Has the kernel store a new value into an argument.
   *
   * @param first the arrays that it starts with, by their paths. Like any that the new value lacks,
   *     the others are zero.
   */
  void addUpdate(SourceCall.Part argument, Placed next, Map<String, Numbers> first) {
    Map<String, Numbers> arrays = next.arrays(in);
    Map<String, Expr> nextValues = new HashMap<>();
    Map<String, Expr> firstValues = new HashMap<>();
    argument
        .arrays()
        .filter(SourceCall.Array::isPassed)
        .map(SourceCall.Array::path)
        .forEach(
            path -> {
              Expr input = Objects.requireNonNull(inputValues.get(path));
              DType dtype = input.dtype();
              Numbers later = arrays.get(path);
              Numbers start = first.get(path);
              nextValues.put(
                  path,
                  later == null ? in.algebra.graph().zeros(dtype, input.shape()) : expr(later));
              Values known = start == null ? null : in.known(start, path);
              firstValues.put(
                  path,
                  initialGraph.constant(
                      new Values(
                          input.shape(),
                          dtype,
                          at -> dtype.encode(known == null ? 0 : known.number(at)))));
            });
    String wish = "new_" + argument.path();
    while (outputs.ports().stream().map(Kernel.Port::outerName).anyMatch(wish::equals)) {
      wish += "_";
    }
    outputs.addUpdate(argument, wish, nextValues);
    initial.add(argument, firstValues);
  }

  private Expr expr(Numbers numbers) {
    in.algebra.soundness().require(numbers.data());
    return in.algebra.expr(in.algebra.reshape(numbers.data(), PortList.shape(numbers.dims())));
  }

  /** Whether the outputs so far, or a status, depend on some array of an argument. */
  boolean readsAnyOf(SourceCall.Part argument, Kernel.@Nullable Status status) {
    Set<Expr> read =
        Set.copyOf(
            Expr.reachable(
                Stream.concat(
                        outputs.ports().stream().map(Kernel.Port::value),
                        Stream.ofNullable(status).map(Kernel.Status::code))
                    .toList()));
    return argument
        .arrays()
        .filter(SourceCall.Array::isPassed)
        .anyMatch(array -> read.contains(inputValues.get(array.path())));
  }

  Kernel kernel(String documentation, Kernel.@Nullable Status status, SourceCall call) {
    return new Kernel(
        name,
        span,
        documentation,
        in.algebra.graph(),
        inputs.ports(),
        outputs.ports(),
        status,
        call);
  }

  /** Null if nothing is updated. */
  @Nullable Kernel initializer() {
    return initial.ports().isEmpty()
        ? null
        : new Kernel(
            name + "_init",
            span,
            "Makes what " + name + " updates ready for its first call.",
            initialGraph,
            List.of(),
            initial.ports());
  }
}
