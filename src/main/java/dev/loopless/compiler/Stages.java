package dev.loopless.compiler;

import dev.loopless.abi.Signature;
import dev.loopless.c.name.CNames;
import dev.loopless.diff.Differentiator;
import dev.loopless.diff.Pass;
import dev.loopless.front.api.Backend;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.api.EntryCall;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.front.math.recipe.QuickSolves;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.Lowering;
import dev.loopless.lower.roll.Rolling;
import dev.loopless.lower.roll.SpeedRolling;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Subroutine;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.structure.MatrixSimplifier;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The stages that follow elaboration, in order. Running and compiling share every one of them. */
public record Stages(Options options) implements Backend {
  /** A derivative may need less work than its function, but hardly this many times less. */
  private static final int HOPELESS = 20;

  /** Loops may do this many times the work that straight-line code may. */
  private static final int LOOPED_WORK = 100;

  /** A kernel in blocks with more operations than this gains nothing from instances in lanes. */
  private static final int MOST_IN_LANES = 4000;

  /** An elaborated kernel after differentiation, which is not begun on a hopelessly large one. */
  public Differentiator.Result differentiated(Kernel elaborated) {
    Cost.check(Differentiator.atPoint(elaborated), mostWork(), HOPELESS);
    return isForSize()
        ? differentiatedForSize(elaborated)
        : Differentiator.differentiate(
            elaborated, options.target().lanes(elaborated.graph().floatType()));
  }

  /**
   * Preaccumulated slopes take the fewest operations, but whole matrices may make better loops.
   * They are taken only for a clear gain, since the guess leaves out what loops lose to copying.
   */
  private static Differentiator.Result differentiatedForSize(Kernel elaborated) {
    Differentiator.Result whole = Differentiator.differentiateWhole(elaborated);
    if (whole.passes().isEmpty()) {
      return whole;
    }
    Differentiator.Result fastest = Differentiator.differentiateForSize(elaborated);
    return fastest.passes().stream().anyMatch(Pass::preaccumulated)
            && 2 * instructions(fastest) <= 3 * instructions(whole)
        ? fastest
        : whole;
  }

  private static long instructions(Differentiator.Result result) {
    return Rolling.instructions(MatrixSimplifier.simplify(result.kernel()).kernel());
  }

  private boolean isForSize() {
    return options.optimization() == Optimization.SIZE;
  }

  private boolean isUnrollable(Kernel kernel) {
    return Subroutine.everythingBehind(kernel.results()).stream().mapToLong(Cost::of).sum()
        <= options.maxOperations();
  }

  private long mostWork() {
    long most = options.maxOperations();
    return isForSize() ? Math.min(most, Long.MAX_VALUE / LOOPED_WORK) * LOOPED_WORK : most;
  }

  @Override
  public DType floatType() {
    return options.floatType();
  }

  @Override
  public Elaboration start(LoadedProgram program) {
    return options.floatTypeIsChosen()
        ? program.elaborate(options.floatType(), this)
        : program.elaborate(this);
  }

  @Override
  public EntryCall call() {
    return options.call();
  }

  @Override
  public Target target() {
    return options.target();
  }

  @Override
  public Kernel simplified(Kernel elaborated) {
    Kernel planned = MatrixSimplifier.simplify(differentiated(elaborated).kernel()).kernel();
    Kernel kernel =
        SparsePatterns.settle(
            planned,
            () ->
                options.target() == Target.PORTABLE && !isForSize()
                    ? planned
                    : MatrixSimplifier.simplify(
                            Differentiator.differentiate(elaborated, 1).kernel())
                        .kernel());
    Set<Expr> blocked =
        isForSize() || isUnrollable(kernel)
            ? Set.of()
            : SpeedRolling.inBlocks(kernel, options.target());
    Cost.check(
        kernel, mostWork(), 1, expr -> Cost.of(expr) / (blocked.contains(expr) ? LOOPED_WORK : 1));
    Cost.checkStores(kernel);
    return kernel;
  }

  /** An elaborated kernel as its C function, in which every number is a float. */
  public Lowered lowered(Kernel elaborated) {
    return lowerSimplified(simplified(elaborated));
  }

  /** The same, for a caller that has the {@link #simplified} kernel already. */
  public Lowered lowerSimplified(Kernel simplified) {
    return lower(
        withFloatResults(simplified)
            .withTypeNames(type -> options.prefix() + CNames.identifier(type)));
  }

  @Override
  public Signature signature(Kernel simplified) {
    return Signature.of(simplified, options.layout());
  }

  @Override
  public long operations(Kernel simplified) {
    return lowerSimplified(simplified).operations();
  }

  /** Only the scalars tell which slopes the results need. */
  @Override
  public void requireSlopes(Kernel simplified) {
    boolean rolls = isForSize() || !SpeedRolling.inBlocks(simplified, options.target()).isEmpty();
    if (!rolls || Rolling.mayBeRefused(simplified)) {
      Cost.check(simplified, options.maxOperations());
      Lowering.profile(simplified);
    }
  }

  @Override
  public void check(List<Kernel> elaborated, DiagnosticLog log) {
    new Compiler(options).functions(elaborated, log);
  }

  /** An elaborated kernel for many instances, if the options ask for that. */
  public Optional<Batch> batch(Kernel elaborated, Lowered single) {
    if (!options.hasBatches()) {
      return Optional.empty();
    } else if (single.kernel().isRolled() && (isForSize() || single.operations() > MOST_IN_LANES)) {
      return Optional.of(
          Batches.of(
              single.kernel(),
              Batches.sharedSlots(elaborated, options),
              elaborated.graph().floatType()));
    }
    // The lanes hold instances, so derivatives are planned as for scalar code.
    Kernel kernel =
        withFloatResults(new Stages(options.withTarget(Target.PORTABLE)).simplified(elaborated));
    Lowered scalar =
        Lowering.lowerToScalars(
            withQuickSolves(kernel, /* inLanes= */ false),
            cName(kernel),
            options.target(),
            options.layout());
    return Optional.of(
        Batches.of(
            scalar.kernel(), Batches.sharedSlots(kernel, options), elaborated.graph().floatType()));
  }

  private static Kernel withFloatResults(Kernel kernel) {
    List<Expr> results = new ArrayList<>();
    for (Kernel.Port output : kernel.outputs()) {
      Expr result = output.value();
      // The fields of a struct have the types that it declares, and MATLAB's values their classes.
      boolean stays =
          result.dtype() == DType.BOOL || output.owner() != null || kernel.call() != null;
      DType stored = stays ? result.dtype() : kernel.graph().floatType();
      results.add(kernel.graph().at(result.origin()).cast(result, stored));
    }
    if (kernel.status() != null) {
      results.add(kernel.graph().cast(kernel.status().code(), DType.I32));
    }
    return kernel.withResults(results);
  }

  private Lowered lower(Kernel kernel) {
    if (isForSize()) {
      Optional<Lowered> rolled =
          Rolling.lower(
              kernel, cName(kernel), options.target(), options.layout(), options.maxOperations());
      if (rolled.isPresent()) {
        return rolled.get();
      }
      Cost.check(kernel, options.maxOperations());
    } else {
      Optional<Lowered> blocked =
          SpeedRolling.lower(kernel, cName(kernel), options.target(), options.layout());
      if (blocked.isPresent()) {
        return blocked.get();
      }
    }
    Kernel quick = withQuickSolves(kernel, options.target().hasVectors());
    return Lowering.lower(quick, cName(kernel), options.target(), options.layout());
  }

  private Kernel withQuickSolves(Kernel kernel, boolean inLanes) {
    return isForSize() ? kernel : QuickSolves.apply(kernel, inLanes);
  }

  private String cName(Kernel kernel) {
    return options.prefix() + CNames.identifier(kernel.name());
  }

  @Override
  public List<Values> evaluate(Kernel elaborated, List<Values> arguments) {
    return interpret(simplified(elaborated), arguments);
  }

  /** Lowers a differentiated kernel as it stands, and runs it. */
  public List<Values> interpret(Kernel kernel, List<Values> arguments) {
    Lowered lowered = lower(kernel);
    Signature signature = lowered.signature();
    return signature.unpack(Interpreter.run(lowered.kernel(), signature.pack(arguments)));
  }
}
