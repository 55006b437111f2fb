package dev.loopless.lower.roll;

import dev.loopless.abi.Signature;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.Lowering;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.validate.RolledValidator;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Subroutine;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Lowers a kernel that is mostly large products, which would outgrow the instruction cache. */
public final class SpeedRolling {
  /**
   * Unrolled products run at full speed up to about so many multiply-adds of whole vectors for each
   * register. Past that, the matrices between them spill and the code outgrows its cache.
   */
  private static final int MOST_UNROLLED = 25;

  private SpeedRolling() {}

  /** Code with its large products in register blocks, or nothing if unrolling them is faster. */
  public static Optional<Lowered> lower(Kernel kernel, String name, Target target, Layout layout) {
    if (inBlocks(kernel, target).isEmpty()) {
      return Optional.empty();
    }
    Pieces pieces =
        new Pieces(
            kernel,
            name,
            target,
            /* forSpeed= */ true,
            (piece, pieceName) -> Lowering.lower(piece, pieceName, target, Layout.COL).kernel());
    Signature signature = Signature.of(kernel, layout);
    Payoff payoff =
        new SpeedPayoff(
            new Needs(kernel.results()), new Machine(target, kernel.graph().floatType()));
    UirFunction function =
        new Roller(kernel, signature, payoff, pieces, /* inPlace= */ true).write(name);
    RolledValidator.check(kernel, signature, function, pieces.meanings());
    return Optional.of(new Lowered(function, signature));
  }

  /** The matrices that {@link #lower} computes in blocks. */
  public static Set<Expr> inBlocks(Kernel kernel, Target target) {
    Machine machine = new Machine(target, kernel.graph().floatType());
    long most = 2L * MOST_UNROLLED * target.registers() * machine.widest();
    if (!target.hasVectors()
        || Subroutine.everythingBehind(kernel.results()).stream()
                .filter(Expr::isProductOfTwo)
                .mapToLong(Cost::of)
                .sum()
            <= most / 2) {
      return Set.of();
    }
    Set<Expr> blocked = new HashSet<>();
    long inBlocks = 0;
    long unrolled = 0;
    for (Kernel body : Rolling.bodies(kernel)) {
      Needs needs = new Needs(body.results());
      if (needs.includeRefusal()) {
        return Set.of();
      }
      Payoff payoff = new SpeedPayoff(needs, machine);
      for (Expr matrix : needs.computed()) {
        if (payoff.hasLoops(matrix)) {
          blocked.add(matrix);
          inBlocks += withIdleLanes(needs.work(matrix), matrix.shape(), machine);
        } else {
          unrolled += needs.work(matrix);
        }
      }
    }
    // Blocks cut the rest into pieces, which pass their numbers through memory.
    return inBlocks > most && inBlocks > unrolled ? blocked : Set.of();
  }

  /** The work that the vectors of a matrix could do, if its columns filled them. */
  private static long withIdleLanes(long work, Shape shape, Machine machine) {
    int length = Math.max(shape.rows(), shape.cols());
    int vectors = (length + machine.widest() - 1) / machine.widest();
    return work * vectors * machine.widest() / length;
  }
}
