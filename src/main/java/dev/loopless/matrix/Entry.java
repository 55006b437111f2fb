package dev.loopless.matrix;

/** One entry of a matrix, numbered by columns. */
public record Entry(Expr matrix, int index) {
  /** The entry that broadcasting to a shape puts at an index of that shape. */
  public static Entry broadcast(Expr matrix, Shape to, int index) {
    return new Entry(matrix, matrix.shape().broadcastEntry(to, index));
  }

  /** The entry of one operand that this entry of an elementwise operation is computed from. */
  public Entry operand(int position) {
    return broadcast(matrix.operand(position), matrix.shape(), index);
  }

  public boolean isPresent() {
    return matrix.pattern().has(index);
  }

  /** Whether two entries are plainly one number. */
  public boolean isSameAs(Entry other) {
    return isPresent() ? source().equals(other.source()) : !other.isPresent();
  }

  /** The same number where it is computed, before any rearrangement. */
  public Entry source() {
    Expr expr = matrix;
    int at = index;
    while (expr.pattern().has(at)) {
      if (expr.op() instanceof Op.Gather gather) {
        expr = expr.operand(gather.picks().operand(at));
        at = gather.picks().entry(at);
      } else if (expr.op() instanceof Op.Transpose) {
        at = expr.shape().mirror(at);
        expr = expr.operand(0);
      } else {
        break;
      }
    }
    return new Entry(expr, at);
  }
}
