package dev.loopless.c.wrap;

import dev.loopless.c.name.CNames;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel or one of its derivatives, with the arguments and results that CasADi expects of it.
 *
 * @param kernel as elaborated, under CasADi's name. Its inputs are the arguments that are read.
 */
record CasadiFunction(Kernel kernel, List<Argument> arguments, Density density) {
  /** Which results keep their structural zeros. */
  enum Density {
    /** As CasADi demands of a gradient by a dense argument. */
    ALL,
    /** As solvers demand of objectives and constraints. */
    VECTORS,
    NONE;

    Pattern of(Expr result) {
      Shape shape = result.shape();
      boolean isVector = shape.rows() == 1 || shape.cols() == 1;
      return this == ALL || (this == VECTORS && isVector) ? Pattern.dense(shape) : result.pattern();
    }
  }

  /**
   * One of CasADi's arguments.
   *
   * @param isRead false for a result of the function that was differentiated, which CasADi offers
   * @param variable null if nothing varies with it
   */
  record Argument(String name, Shape shape, boolean isRead, @Nullable Expr variable) {}

  /**
   * The kernel itself, on a variable for each input. It is copied into a graph of its own, so that
   * what one derivative builds does not count against the limits of another.
   */
  static CasadiFunction of(Kernel elaborated, String name) {
    Kernel source = elaborated.withWholeMatrices();
    Graph graph = new Graph(source.graph().floatType(), source.span());
    List<Argument> arguments = new ArrayList<>();
    List<Kernel.Port> inputs = new ArrayList<>();
    Map<Expr, Expr> copies = new HashMap<>();
    for (Kernel.Port input : source.inputs()) {
      Expr value = graph.at(input.span()).node(input.value().op());
      boolean varies = value.dtype().isFloat() && input.structure() != Structure.IDENTITY;
      Expr variable = varies ? graph.variable(input.name(), value) : null;
      copies.put(
          input.value(),
          variable == null ? value : withStructure(graph, variable, input.structure()));
      inputs.add(input.with(value, input.structure()));
      arguments.add(new Argument(name(input), value.shape(), true, variable));
    }
    for (Expr expr : Expr.reachable(source.results())) {
      List<Expr> operands = expr.operands().stream().map(copies::get).toList();
      graph.at(expr.origin());
      copies.computeIfAbsent(
          expr,
          unused ->
              expr.op() instanceof Op.Variable variable
                  ? graph.variable(variable.name(), operands.get(0))
                  : graph.node(expr.op(), operands));
    }
    Kernel copy =
        new Kernel(name, source.span(), "", graph, inputs, source.outputs(), source.status())
            .withResults(source.results().stream().map(copies::get).toList());
    List<Kernel.Port> outputs = new ArrayList<>();
    for (Kernel.Port output : copy.outputs()) {
      outputs.add(port(copy, name(output), graph.cast(output.value(), graph.floatType())));
    }
    return new CasadiFunction(copy.withOutputs(outputs), arguments, Density.VECTORS);
  }

  /** An entry that the kernel ignores has no slope. Of a symmetric matrix, the upper ones count. */
  private static Expr withStructure(Graph graph, Expr variable, Structure structure) {
    Shape shape = variable.shape();
    return structure == Structure.SYMMETRIC
        ? graph.symmetric(variable)
        : graph.assemble(
            variable.dtype(),
            shape,
            at -> structure.isZero(shape.row(at), shape.col(at)) ? null : new Entry(variable, at));
  }

  /** The Jacobian of each result by each argument, a result's blocks being together. */
  CasadiFunction jacobian() {
    Graph graph = kernel.graph().at(kernel.span());
    Expr all = stacked(values());
    List<Block> byArgument = slopes(all);
    List<Kernel.Port> blocks = new ArrayList<>();
    int top = 0;
    for (Kernel.Port output : kernel.outputs()) {
      int rows = output.value().shape().size();
      for (int at = 0; at < arguments.size(); at++) {
        Argument argument = arguments.get(at);
        Expr block = byArgument.get(at).part(graph, top, graph.shape(rows, argument.shape.size()));
        blocks.add(port(kernel, "jac_" + output.name() + "_" + argument.name, block));
      }
      top += rows;
    }
    return new CasadiFunction(
        kernel.withName("jac_" + kernel.name()).withOutputs(blocks), withOffers(), Density.NONE);
  }

  /** The gradient of the results, each weighted by a further argument. */
  CasadiFunction adjoint() {
    Graph graph = kernel.graph().at(kernel.span());
    List<Argument> all = withOffers();
    List<Kernel.Port> inputs = new ArrayList<>(kernel.inputs());
    List<Expr> weights = new ArrayList<>();
    for (Kernel.Port output : kernel.outputs()) {
      String name = "adj_" + output.name();
      Shape shape = output.value().shape();
      Op.Input input = new Op.Input(inputs.size(), name, shape, graph.floatType(), Structure.DENSE);
      inputs.add(port(kernel, name, graph.node(input)));
      Expr weight = graph.variable(name, graph.node(input));
      weights.add(weight);
      all.add(new Argument(name, shape, true, weight));
    }
    Expr terms = graph.free(ScalarOp.MUL, stacked(weights), stacked(values()));
    List<Block> byArgument = slopes(graph.node(new Op.Sum(), terms));
    List<Kernel.Port> gradients = new ArrayList<>();
    for (Argument argument : arguments) {
      Expr row =
          byArgument.get(gradients.size()).part(graph, 0, new Shape(1, argument.shape.size()));
      gradients.add(port(kernel, "adj_" + argument.name, graph.reshape(row, argument.shape)));
    }
    return new CasadiFunction(
        kernel.withName("adj1_" + kernel.name()).withInputs(inputs).withOutputs(gradients),
        all,
        Density.ALL);
  }

  /** The columns of a Jacobian from {@code left} on, or zeros if there is none. */
  private record Block(@Nullable Expr jacobian, int left) {
    Expr part(Graph graph, int top, Shape shape) {
      Expr whole = jacobian;
      return whole == null
          ? graph.zeros(graph.floatType(), shape)
          : graph.gather(
              shape, whole, at -> whole.shape().entry(top + shape.row(at), left + shape.col(at)));
    }
  }

  /** Where a vector's slopes by each argument are, in one Jacobian by all of them. */
  private List<Block> slopes(Expr vector) {
    List<Expr> operands = new ArrayList<>(List.of(vector));
    List<Integer> owners = new ArrayList<>();
    List<Integer> entries = new ArrayList<>();
    List<Integer> lefts = new ArrayList<>();
    for (Argument argument : arguments) {
      lefts.add(entries.size());
      if (argument.variable != null) {
        for (int entry = 0; entry < argument.shape.size(); entry++) {
          owners.add(operands.size());
          entries.add(entry);
        }
        operands.add(argument.variable);
      }
    }
    Picks directions = new Picks(entries.size(), owners::get, entries::get);
    Expr jacobian =
        entries.isEmpty() ? null : kernel.graph().node(new Op.Jacobian(directions), operands);
    return IntStream.range(0, arguments.size())
        .mapToObj(
            at -> new Block(arguments.get(at).variable == null ? null : jacobian, lefts.get(at)))
        .toList();
  }

  private List<Expr> values() {
    return kernel.outputs().stream().map(Kernel.Port::value).toList();
  }

  private Expr stacked(List<Expr> matrices) {
    Graph graph = kernel.graph();
    DType dtype = graph.floatType();
    List<Entry> entries = new ArrayList<>();
    for (Expr matrix : matrices) {
      IntStream.range(0, matrix.shape().size()).forEach(at -> entries.add(new Entry(matrix, at)));
    }
    return graph.assemble(dtype, graph.shape(entries.size(), 1), entries::get);
  }

  /** A derivative's first arguments are those of its function, and then that function's results. */
  private List<Argument> withOffers() {
    List<Argument> all = new ArrayList<>(arguments);
    for (Kernel.Port output : kernel.outputs()) {
      all.add(new Argument("out_" + output.name(), output.value().shape(), false, null));
    }
    return all;
  }

  private static String name(Kernel.Port port) {
    return CNames.identifier(port.name());
  }

  static Kernel.Port port(Kernel kernel, String name, Expr value) {
    return new Kernel.Port(name, kernel.span(), value, Structure.DENSE, false);
  }
}
