package dev.loopless.matrix.print;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognizes gathers and constants that have a name, such as {@code Symmetric(A)}. */
final class NamedMatrices {
  private NamedMatrices() {}

  static Text zeros(DType dtype, Shape shape) {
    if (!dtype.isFloat()) {
      return Text.call("zeros", dtype == DType.BOOL ? "Bool" : "Int", dimensions(shape));
    }
    return Text.call("zeros", dimensions(shape));
  }

  static Text constant(Expr expr, Values values, Bindings bindings) {
    Shape shape = expr.shape();
    Text first = Text.number(expr.dtype(), values.get(0));
    boolean uniform =
        IntStream.range(0, shape.size())
            .filter(expr.pattern()::has)
            .allMatch(at -> values.get(at) == values.get(0));
    if (shape.isScalar()) {
      return first;
    } else if (expr.pattern().isEmpty()) {
      return zeros(expr.dtype(), shape);
    } else if (uniform && expr.pattern().isDense()) {
      return Text.call("fill", first, dimensions(shape));
    } else if (uniform
        && shape.isSquare()
        && expr.pattern().count() == shape.rows()
        && expr.pattern().fits(Structure.DIAGONAL)) {
      return Text.call("Diagonal", Text.call("fill", first, shape.rows()));
    }
    return new Literal(expr.dtype(), shape, at -> new Entry(expr, at)).print(bindings);
  }

  static Text gather(Expr expr, Picks picks, Bindings bindings) {
    Text wrapped = expr.operands().size() == 1 ? wrapper(expr, picks, bindings) : null;
    if (wrapped != null) {
      return wrapped;
    }
    return new Literal(
            expr.dtype(),
            expr.shape(),
            at ->
                expr.pattern().has(at)
                    ? new Entry(expr.operand(picks.operand(at)), picks.entry(at))
                    : new Entry(expr, at))
        .print(bindings);
  }

  /** A function of one whole matrix, and the entry of it that lands at each place, or -1. */
  private record Wrapper(String name, String rest, boolean fitsShape, IntUnaryOperator pick) {
    Wrapper(String name, boolean fitsShape, IntUnaryOperator pick) {
      this(name, "", fitsShape, pick);
    }
  }

  private static @Nullable Text wrapper(Expr expr, Picks picks, Bindings bindings) {
    Expr source = expr.operand(0);
    Shape from = source.shape();
    Shape to = expr.shape();
    boolean square = to.isSquare() && from.equals(to);
    List<Wrapper> wrappers =
        List.of(
            new Wrapper("Symmetric", square, at -> Math.max(at, to.mirror(at))),
            new Wrapper("Diagonal", square, at -> at == to.mirror(at) ? at : -1),
            new Wrapper("LowerTriangular", square, at -> at <= to.mirror(at) ? at : -1),
            new Wrapper("UpperTriangular", square, at -> at >= to.mirror(at) ? at : -1),
            new Wrapper(
                "Diagonal",
                to.isSquare() && from.equals(new Shape(to.rows(), 1)),
                at -> at == to.mirror(at) ? to.row(at) : -1),
            new Wrapper(
                "diag",
                from.isSquare() && to.equals(new Shape(from.rows(), 1)),
                at -> from.entry(at, at)),
            new Wrapper("vec", to.equals(new Shape(from.size(), 1)), at -> at),
            new Wrapper("reshape", ", " + dimensions(to), from.size() == to.size(), at -> at),
            new Wrapper("fill", ", " + dimensions(to), from.isScalar(), at -> 0));
    for (Wrapper wrapper : wrappers) {
      if (wrapper.fitsShape
          && !to.isScalar()
          && IntStream.range(0, to.size())
              .allMatch(at -> agree(expr, picks, at, wrapper.pick.applyAsInt(at)))) {
        return Text.call(wrapper.name, bindings.text(source) + wrapper.rest);
      }
    }
    return null;
  }

  private static boolean agree(Expr expr, Picks picks, int at, int picked) {
    return expr.pattern().has(at)
        ? picks.entry(at) == picked
        : picked < 0 || !expr.operand(0).pattern().has(picked);
  }

  private static String dimensions(Shape shape) {
    return shape.rows() + (shape.cols() == 1 ? "" : ", " + shape.cols());
  }
}
