package dev.loopless.matrix.print;

import dev.loopless.matrix.ChainOrder;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.print.Text.Level;
import java.util.List;

/** Short pictures for people. Unlike {@link MatexprPrinter}'s output, they do not read back. */
public final class Sketch {
  /** The most marks along a side of a picture; in a larger matrix a mark stands for a block. */
  private static final int SIDE = 48;

  private static final int EXCERPT = 72;

  private Sketch() {}

  /** A mark for each entry that is present and a dot for each structural zero. */
  public static String picture(Pattern pattern) {
    Shape shape = pattern.shape();
    int block = (Math.max(shape.rows(), shape.cols()) + SIDE - 1) / SIDE;
    Shape marks = new Shape((shape.rows() + block - 1) / block, (shape.cols() + block - 1) / block);
    boolean[] present = new boolean[marks.size()];
    for (int at = 0; at < shape.size(); at++) {
      present[marks.entry(shape.row(at) / block, shape.col(at) / block)] |= pattern.has(at);
    }
    // A column is drawn lying down, to save lines.
    Shape drawn = shape.cols() == 1 ? marks.transposed() : marks;
    StringBuilder out = new StringBuilder();
    for (int row = 0; row < drawn.rows(); row++) {
      for (int col = 0; col < drawn.cols(); col++) {
        out.append(present[drawn.entry(row, col)] ? '■' : '·')
            .append(col + 1 < drawn.cols() ? ' ' : '\n');
      }
    }
    return block == 1
        ? out.toString()
        : out + "(a mark is a block of " + new Shape(block, block) + ")\n";
  }

  /** A chain with the parentheses that it was given. */
  public static String order(Expr chain, Expr pairs) {
    List<Expr> factors = chain.operands();
    return factors.size() > ChainOrder.MAX_RUN
        ? factors.size() + " factors, in runs of " + ChainOrder.MAX_RUN
        : part(pairs, factors, factors.size()).source();
  }

  /** Source text on one short line. */
  public static String excerpt(String source) {
    String line = source.strip().replaceAll("\\s+", " ");
    return line.codePointCount(0, line.length()) <= EXCERPT
        ? line
        : line.substring(0, line.offsetByCodePoints(0, EXCERPT - 1)) + "…";
  }

  private static Text part(Expr expr, List<Expr> factors, int depth) {
    Op op = expr.op();
    if (op instanceof Op.Input input) {
      return Text.atom(input.name());
    } else if (op instanceof Op.Transpose) {
      return part(expr.operand(0), factors, depth).suffix("'");
    } else if (depth > 0
        && !factors.contains(expr)
        && (op instanceof Op.Product || op instanceof Op.Solve)) {
      return part(expr.operand(0), factors, depth - 1)
          .infix(
              op instanceof Op.Product ? "*" : "\\",
              Level.PRODUCT,
              part(expr.operand(1), factors, depth - 1));
    }
    return Text.atom("‹" + expr.shape() + " from line " + expr.origin().line() + "›");
  }
}
