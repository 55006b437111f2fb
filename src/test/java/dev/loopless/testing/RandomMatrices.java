package dev.loopless.testing;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Op.Rounding;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random kernel of awkward shapes and zero patterns, with arguments. The numbers are small
 * integers and a few NaNs, so every order of evaluation gives the same answer, and a term that
 * should be absent shows.
 */
public final class RandomMatrices {
  private static final Span NOWHERE = new Span(new SourceFile("random", ""), 0, 0);

  private final Random random;
  private final Graph graph;
  private final DType dtype;
  private final List<Port> inputs = new ArrayList<>();
  private final List<Expr> built = new ArrayList<>();
  private final int[] sizes;
  public final List<Values> arguments = new ArrayList<>();
  public final Kernel kernel;

  public RandomMatrices(long seed, DType dtype) {
    random = new Random(seed);
    graph = new Graph(dtype, NOWHERE);
    this.dtype = dtype;
    sizes = new int[] {1, 1 + random.nextInt(19), 2 + random.nextInt(8), 2 + random.nextInt(8)};
    List<Port> outputs = new ArrayList<>();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      Expr result = matrix(new Shape(size(), size()), 3);
      outputs.add(new Port("out" + count, NOWHERE, result, Structure.DENSE, false));
    }
    kernel = new Kernel("random", NOWHERE, "", graph, inputs, outputs);
  }

  private int size() {
    return sizes[random.nextInt(sizes.length)];
  }

  private Expr matrix(Shape shape, int depth) {
    for (Expr earlier : built) {
      if (earlier.shape().equals(shape) && random.nextInt(8) == 0) {
        return earlier;
      }
    }
    Expr expr = depth == 0 ? leaf(shape) : operation(shape, depth - 1);
    built.add(expr);
    return expr;
  }

  private Expr operation(Shape shape, int depth) {
    Rounding rounding = random.nextBoolean() ? Rounding.FREE : Rounding.AS_WRITTEN;
    int inner = size();
    return switch (random.nextInt(10)) {
      case 0, 1, 2 ->
          graph.product(
              matrix(new Shape(shape.rows(), inner), depth),
              matrix(new Shape(inner, shape.cols()), depth / 2));
      case 3, 4 ->
          graph.elementwise(
              pick(ScalarOp.ADD, ScalarOp.SUB, ScalarOp.MUL, ScalarOp.MAX),
              rounding,
              matrix(shape, depth),
              matrix(pick(shape, shape, new Shape(shape.rows(), 1), Shape.SCALAR), depth / 2));
      case 5 -> graph.transpose(matrix(shape.transposed(), depth));
      case 6 -> scramble(matrix(shape, depth));
      case 7 -> graph.elementwise(pick(ScalarOp.NEG, ScalarOp.ABS), rounding, matrix(shape, depth));
      case 8 -> graph.node(new Op.Directions(shape.cols()), matrix(shape, depth + 1));
      default -> {
        Shape tested = pick(shape, Shape.SCALAR, new Shape(1, shape.cols()));
        // The condition is never known, or the zeros of the chosen side would stay structural.
        Expr less =
            graph.elementwise(
                ScalarOp.CMPLT, rounding, input(tested, Structure.DENSE), leaf(tested));
        yield graph.elementwise(
            ScalarOp.WHERE, rounding, less, matrix(shape, depth), matrix(shape, depth));
      }
    };
  }

  private Expr scramble(Expr matrix) {
    Shape shape = matrix.shape();
    if (shape.isSquare() && random.nextBoolean()) {
      return graph.symmetric(matrix);
    }
    int[] picks = new int[shape.size()];
    boolean moves = random.nextBoolean();
    for (int at = 0; at < picks.length; at++) {
      picks[at] = random.nextInt(3) == 0 ? -1 : moves ? random.nextInt(picks.length) : at;
    }
    return graph.gather(shape, matrix, at -> picks[at]);
  }

  private Expr leaf(Shape shape) {
    if (random.nextInt(6) == 0) {
      return scramble(
          graph.constant(new Values(shape, dtype, at -> dtype.encode(random.nextInt(5) - 2))));
    }
    return input(shape, shape.isSquare() ? pick(Structure.values()) : Structure.DENSE);
  }

  private Expr input(Shape shape, Structure structure) {
    double[] numbers = random.ints(shape.size(), -3, 4).asDoubleStream().toArray();
    if (random.nextInt(5) == 0) {
      numbers[random.nextInt(numbers.length)] = Double.NaN;
    }
    arguments.add(
        new Values(
            shape,
            dtype,
            at -> {
              boolean fixed =
                  structure == Structure.IDENTITY || structure.isZero(shape.row(at), shape.col(at));
              int from = structure == Structure.SYMMETRIC ? Math.max(at, shape.mirror(at)) : at;
              return dtype.encode(fixed ? Double.NaN : numbers[from]);
            }));
    String name = "in" + inputs.size();
    Expr input = graph.node(new Op.Input(inputs.size(), name, shape, dtype, structure));
    boolean packed = structure != Structure.DENSE && random.nextBoolean();
    inputs.add(new Port(name, NOWHERE, input, structure, packed));
    return input;
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }
}
