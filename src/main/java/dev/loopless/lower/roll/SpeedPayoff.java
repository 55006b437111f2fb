package dev.loopless.lower.roll;

import dev.loopless.lower.block.Blocking;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.scalar.ScalarOp;
import java.util.HashSet;
import java.util.List;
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
    List<Expr> computed = needs.computed();
    for (Expr matrix : computed) {
      if (matrix.isProductOfTwo() ? isBlockProduct(matrix) : isArithmetic(matrix) && pays(matrix)) {
        blocked.add(matrix);
      }
    }
    // Arithmetic that only such a matrix reads can be done on the way, as s * B in A * A + s * B.
    for (int index = computed.size() - 1; index >= 0; index--) {
      Expr user = computed.get(index);
      if (blocked.contains(user) && !user.isProductOfTwo()) {
        needs.sources(user).stream()
            .filter(source -> needs.readers(source) == 1 && isArithmetic(source))
            .forEach(blocked::add);
      }
    }
  }

  private boolean fillsABlock(Expr matrix) {
    return matrix.dtype() == machine.floatType()
        && needs.of(matrix).cardinality() >= FEWEST_VECTORS * machine.widest()
        && Math.min(matrix.shape().rows(), matrix.shape().cols()) > 1;
  }

  private boolean isBlockProduct(Expr product) {
    return fillsABlock(product)
        && Blocking.suits(
            Pattern.of(product.shape(), needs.of(product)::get),
            product.operand(0).pattern(),
            product.operand(1).pattern(),
            machine);
  }

  /** A division in a derivative is left out, since unrolled it shares one reciprocal. */
  private boolean isArithmetic(Expr matrix) {
    return matrix.op() instanceof Op.Elementwise each
        && (ARITHMETIC.contains(each.op())
            || (each.op() == ScalarOp.FDIV && each.rounding() == Op.Rounding.AS_WRITTEN))
        && fillsABlock(matrix)
        && 2 * needs.of(matrix).cardinality() >= matrix.shape().size();
  }

  private boolean pays(Expr arithmetic) {
    return needs.of(arithmetic).cardinality() >= MANY_VECTORS * machine.widest()
        || needs.sources(arithmetic).stream().anyMatch(blocked::contains);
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
