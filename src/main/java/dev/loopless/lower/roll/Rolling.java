package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.Lowering;
import dev.loopless.lower.validate.RolledValidator;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Subroutine;
import dev.loopless.source.Span;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.CodeSize;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lowers a kernel for {@code --optimize size}. */
public final class Rolling {
  /**
   * The sizes from which matrices get loops. Which is best depends on how many numbers must then
   * pass through memory between loops and straight-line code, so each is tried.
   */
  private static final List<Integer> FEWEST_ENTRIES = List.of(8, 20, 60);

  /** Below so many bytes for each operation, no other size is tried. */
  private static final double SURELY_SMALL = 0.25;

  /** Straight-line code is faster, and so is kept unless it is this many times as large. */
  private static final double WORTH_SPEED = 1.1;

  private Rolling() {}

  /**
   * The smallest code that is found, or nothing if that is straight-line.
   *
   * @param maxOperations the limit on a piece of straight-line code
   */
  public static Optional<Lowered> lower(
      Kernel kernel, String name, Target target, Layout layout, long maxOperations) {
    Needs needs = new Needs(kernel.results());
    if (needs.includeRefusal()) {
      return Optional.empty();
    }
    Signature signature = Signature.of(kernel, layout);
    long work = Subroutine.everythingBehind(kernel.results()).stream().mapToLong(Cost::of).sum();
    work += signature.outputs().stream().mapToLong(Parameter::size).sum();
    Pieces.Unroller unroller =
        (piece, pieceName) -> {
          Cost.check(piece, maxOperations);
          return Lowering.lowerToScalars(piece, pieceName, target, Layout.COL).kernel();
        };
    UirFunction best = null;
    Map<UirFunction, Kernel> meanings = Map.of();
    long bytes = Long.MAX_VALUE;
    for (int fewest : FEWEST_ENTRIES) {
      if (best != null && (bytes < work * SURELY_SMALL || work > maxOperations)) {
        break;
      }
      Pieces pieces = new Pieces(kernel, name, target, /* forSpeed= */ false, unroller);
      UirFunction function =
          new Roller(kernel, signature, new SizePayoff(needs, fewest), pieces, /* inPlace= */ true)
              .write(name);
      if (CodeSize.flash(function) < bytes) {
        best = function;
        bytes = CodeSize.flash(function);
        meanings = pieces.meanings();
      }
    }
    // Straight-line code hardly ever takes less than a byte for each operation.
    if (bytes >= work
        && work <= maxOperations
        && CodeSize.flash(Lowering.lowerToScalars(kernel, name, target, layout).kernel())
            <= bytes * WORTH_SPEED) {
      return Optional.empty();
    }
    RolledValidator.check(kernel, signature, requireNonNull(best), meanings);
    return Optional.of(new Lowered(best, signature));
  }

  /** A quick guess at the instructions in a kernel's code. */
  public static long instructions(Kernel kernel) {
    return bodies(kernel).stream()
        .map(body -> new Needs(body.results()))
        .mapToLong(needs -> new SizePayoff(needs, FEWEST_ENTRIES.get(0)).repeats().instructions())
        .sum();
  }

  static List<Kernel> bodies(Kernel kernel) {
    List<Kernel> bodies = new ArrayList<>(List.of(kernel));
    Subroutine.calledBy(kernel.results()).forEach(callee -> bodies.add(callee.body()));
    return bodies;
  }

  /** Whether only the scalars can tell if a result needs a value that does not exist. */
  public static boolean mayBeRefused(Kernel kernel) {
    return new Needs(kernel.results()).includeRefusal();
  }

  /** About how many operations each piece of source text costs, without unrolling any. */
  public static Map<Span, Long> profile(Kernel kernel) {
    Map<Span, Long> operations = new LinkedHashMap<>();
    for (Kernel body : bodies(kernel)) {
      Needs needs = new Needs(body.results());
      needs
          .computed()
          .forEach(expr -> operations.merge(expr.origin(), needs.work(expr), Long::sum));
    }
    return operations;
  }
}
