package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Datum;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Builds a kernel of its own from some matrices of a larger one. */
final class Excerpt {
  /** Stands in for the entries that are computed outside the excerpt. */
  interface Outside {
    /** For an entry that an operand reads of the matrix at a position. */
    Entry entry(int position, int operand, int entry);
  }

  private final Kernel whole;
  private final Graph graph;
  private final List<Port> inputs = new ArrayList<>();
  private final List<Port> outputs = new ArrayList<>();
  private final Map<Expr, Expr> copies = new HashMap<>();

  Excerpt(Kernel whole) {
    this.whole = whole;
    graph = new Graph(whole.graph().floatType(), whole.span());
  }

  /** A new argument: a vector, or for one entry a number. */
  Expr input(String name, DType dtype, int size) {
    Expr input =
        graph.node(new Op.Input(inputs.size(), name, new Shape(size, 1), dtype, Structure.DENSE));
    inputs.add(new Port(name, whole.span(), input, Structure.DENSE, false));
    return input;
  }

  Expr constant(Datum.Literal known) {
    return graph.constant(new Values(Shape.SCALAR, known.dtype(), entry -> known.value()));
  }

  Expr node(Op op, List<Expr> operands) {
    return graph.node(op, operands);
  }

  void copy(List<Expr> matrices, Needs needs, Outside outside) {
    for (int position = 0; position < matrices.size(); position++) {
      Expr matrix = matrices.get(position);
      graph.at(matrix.origin());
      List<Expr> operands = new ArrayList<>();
      for (Expr operand : matrix.operands()) {
        int user = position;
        int index = operands.size();
        BitSet read = needs.reads(matrix, index);
        operands.add(operand(operand, at -> read.get(at) ? outside.entry(user, index, at) : null));
      }
      copies.put(matrix, graph.node(matrix.op(), operands));
    }
  }

  /** A transpose stays one, since solves and products look for those. */
  private Expr operand(Expr operand, IntFunction<@Nullable Entry> outside) {
    Shape shape = operand.shape();
    if (operand.op() instanceof Op.Transpose) {
      return graph.transpose(
          operand(operand.operand(0), at -> outside.apply(shape.transposed().mirror(at))));
    }
    return graph.assemble(
        operand.dtype(),
        shape,
        at -> {
          if (!operand.pattern().has(at)) {
            return null;
          }
          Entry source = Needs.source(operand, at);
          return copies.containsKey(source.matrix()) ? inside(source) : outside.apply(at);
        });
  }

  private Entry inside(Entry original) {
    return new Entry(requireNonNull(copies.get(original.matrix())), original.index());
  }

  /** A new result: a vector of entries of the copied matrices. */
  void output(List<Entry> entries) {
    DType dtype = entries.get(0).matrix().dtype();
    output(graph.assemble(dtype, new Shape(entries.size(), 1), at -> inside(entries.get(at))));
  }

  void output(Expr value) {
    outputs.add(new Port("out", whole.span(), value, Structure.DENSE, false));
  }

  Kernel kernel() {
    return new Kernel(whole.name(), whole.span(), "", graph, inputs, outputs);
  }
}
