package dev.loopless.lower.roll;

import dev.loopless.lower.block.Blocking;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.ScalarOp;
import java.util.HashSet;
import java.util.Set;

/** Picks the matrices that register blocks compute well: dense products, and arithmetic on them. */
final class SpeedPayoff implements Payoff {
  /** A matrix of fewer vectors does not fill one block. */
  private static final int FEWEST_VECTORS = 6;

  /** From so many vectors on, elementwise work gets blocks even if it follows no product. */
  private static final int MANY_VECTORS = 32;

  private static final Set<ScalarOp> ARITHMETIC =
      Set.of(ScalarOp.ADD, ScalarOp.SUB, ScalarOp.NEG, ScalarOp.MUL);

  private final Needs needs;
  private final Machine machine;
  private final Set<Expr> blocked = new HashSet<>();

  SpeedPayoff(Needs needs, Machine machine) {
    this.needs = needs;
    this.machine = machine;
    for (Expr matrix : needs.computed()) {
      if (suitsBlocks(matrix)) {
        blocked.add(matrix);
      }
    }
  }

  private boolean suitsBlocks(Expr matrix) {
    Shape shape = matrix.shape();
    int entries = needs.of(matrix).cardinality();
    if (matrix.dtype() != machine.floatType()
        || entries < FEWEST_VECTORS * machine.widest()
        || Math.min(shape.rows(), shape.cols()) < 2) {
      return false;
    }
    if (matrix.isProductOfTwo()) {
      return Blocking.suits(
          Pattern.of(shape, needs.of(matrix)::get),
          matrix.operand(0).pattern(),
          matrix.operand(1).pattern(),
          machine);
    }
    return matrix.op() instanceof Op.Elementwise each
        && (ARITHMETIC.contains(each.op())
            || (each.op() == ScalarOp.FDIV && each.rounding() == Op.Rounding.AS_WRITTEN))
        && 2 * entries >= shape.size()
        && (entries >= MANY_VECTORS * machine.widest()
            || needs.sources(matrix).stream().anyMatch(blocked::contains));
  }

  @Override
  public Needs needs() {
    return needs;
  }

  @Override
  public Loops loops(Expr matrix) {
    return Loops.BLOCKS.when(blocked.contains(matrix));
  }

  @Override
  public Payoff of(Needs body) {
    return new SpeedPayoff(body, machine);
  }

  @Override
  public Repeats repeats() {
    return Repeats.none(this);
  }

  /** A block has its operand's entries in the lanes where it has its own. */
  @Override
  public boolean mayFuse(Expr user, int operand) {
    return needs.reads(user, operand).stream()
        .allMatch(
            at -> {
              Entry source = Needs.source(user.operand(operand), at);
              return source.index() == at && source.matrix().shape().equals(user.shape());
            });
  }
}
