package dev.loopless.testing;

import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.FloatText;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A well-typed Matexpr kernel made from a seed, with arguments for it. Its values stay modest and
 * finite, its solves are well conditioned, and its arguments are at no kink.
 */
public final class RandomKernel {
  /** A declared argument, and a value that keeps its promise. */
  public record Argument(String name, Structure structure, Values value) {}

  private static final List<Structure> STRUCTURES = List.of(Structure.values());

  private final List<Argument> arguments = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();
  private final Shape shape;

  public RandomKernel(long seed) {
    Random random = new Random(seed);
    RandomExpressions expressions = new RandomExpressions(random);
    int n = 2 + random.nextInt(3);
    List<Shape> shapes = List.of(new Shape(n, 1), new Shape(n, n), new Shape(n, n), Shape.SCALAR);
    for (Shape each : shapes) {
      Structure structure =
          each.rows() > 1 && each.isSquare()
              ? STRUCTURES.get(random.nextInt(STRUCTURES.size()))
              : Structure.DENSE;
      String name = List.of("x", "A", "B", "s").get(arguments.size());
      arguments.add(new Argument(name, structure, values(each, structure, random)));
      expressions.offer(name, each);
    }
    for (int local = 1, count = 1 + random.nextInt(4); local <= count; local++) {
      Shape each = shapes.get(random.nextInt(shapes.size()));
      statements.add("v" + local + " = " + expressions.of(each, 2));
      expressions.offer("v" + local, each);
    }
    shape = shapes.get(random.nextInt(shapes.size()));
    statements.add("f = " + expressions.of(shape, 3));
  }

  /** A vector {@code x}, square matrices {@code A} and {@code B}, and a scalar {@code s}. */
  public List<Argument> arguments() {
    return arguments;
  }

  public List<Values> values() {
    return arguments.stream().map(Argument::value).toList();
  }

  /** The shape of the local {@code f}. */
  public Shape shape() {
    return shape;
  }

  /** The kernel, returning an expression in the arguments and in its local {@code f}. */
  public String returning(String result) {
    return source(result, true);
  }

  /** The same with every argument declared dense. */
  public String denseReturning(String result) {
    return source(result, false);
  }

  /** A top-level call with the arguments' values. */
  public String call() {
    return values().stream()
        .map(RandomKernel::literal)
        .collect(Collectors.joining(", ", "generated(", ")\n"));
  }

  @Override
  public String toString() {
    return returning("f") + call();
  }

  private String source(String result, boolean structured) {
    StringBuilder out =
        new StringBuilder("@matexpr function generated(x, A, B, s)\n    @declare begin\n");
    for (Argument argument : arguments) {
      Shape size = argument.value.shape();
      String structure =
          MatexprPrinter.constructor(structured ? argument.structure : Structure.DENSE);
      out.append(
          "        input("
              + argument.name
              + ", ("
              + size.rows()
              + ", "
              + size.cols()
              + "), "
              + structure
              + "())\n");
    }
    out.append("    end\n");
    statements.forEach(statement -> out.append("    " + statement + "\n"));
    return out + "    return " + result + "\nend\n";
  }

  /** Numbers between -1 and 1 that keep a structure's promise. */
  public static Values values(Shape shape, Structure structure, Random random) {
    double[] drawn = random.doubles(shape.size(), -1, 1).toArray();
    return new Values(
        shape,
        DType.F64,
        at -> {
          double number =
              drawn[structure == Structure.SYMMETRIC ? Math.max(at, shape.mirror(at)) : at];
          boolean zero = structure.isZero(shape.row(at), shape.col(at));
          return DType.F64.encode(zero ? 0 : structure == Structure.IDENTITY ? 1 : number);
        });
  }

  private static String literal(Values values) {
    Shape shape = values.shape();
    String rows =
        IntStream.range(0, shape.rows())
            .mapToObj(
                row ->
                    IntStream.range(0, shape.cols())
                        .mapToObj(
                            col ->
                                FloatText.shortest(values.number(shape.entry(row, col)), DType.F64))
                        .collect(Collectors.joining(" ")))
            .collect(Collectors.joining("; "));
    return shape.isScalar() ? rows : "[" + rows + "]";
  }
}
