package dev.loopless.compiler;

import dev.loopless.c.name.CNames;
import dev.loopless.diff.Differentiator;
import dev.loopless.front.api.Backend;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.Lowering;
import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.structure.MatrixSimplifier;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Signature;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The stages that follow elaboration, in order. Running and compiling share every one of them. */
public record Stages(Options options) implements Backend {
  /** A derivative may need less work than its function, but hardly this many times less. */
  private static final int HOPELESS = 20;

  /** An elaborated kernel after differentiation, which is not begun on a hopelessly large one. */
  public Differentiator.Result differentiated(Kernel elaborated) {
    Cost.check(Differentiator.atPoint(elaborated), options.maxOperations(), HOPELESS);
    return Differentiator.differentiate(elaborated, options.target().lanes(options.floatType()));
  }

  @Override
  public DType floatType() {
    return options.floatType();
  }

  @Override
  public Target target() {
    return options.target();
  }

  @Override
  public Kernel simplified(Kernel elaborated) {
    Kernel kernel = MatrixSimplifier.simplify(differentiated(elaborated).kernel()).kernel();
    Cost.check(kernel, options.maxOperations());
    Cost.checkStores(kernel);
    return kernel;
  }

  /** An elaborated kernel as its C function, in which every number is a float. */
  public Lowered lowered(Kernel elaborated) {
    return lowerSimplified(simplified(elaborated));
  }

  /** The same, for a caller that has the {@link #simplified} kernel already. */
  public Lowered lowerSimplified(Kernel simplified) {
    return lower(withFloatResults(simplified));
  }

  @Override
  public long operations(Kernel simplified) {
    return lowerSimplified(simplified).operations();
  }

  /** Only the scalars tell which slopes the results need. */
  @Override
  public void requireSlopes(Kernel simplified) {
    Lowering.profile(simplified);
  }

  @Override
  public void check(List<Kernel> elaborated, DiagnosticLog log) {
    new Compiler(options).functions(elaborated, log);
  }

  /** An elaborated kernel for many instances, if the options ask for that. */
  public Optional<Batch> batch(Kernel elaborated) {
    if (!options.hasBatches()) {
      return Optional.empty();
    }
    // The lanes hold instances, so derivatives are planned as for scalar code.
    Kernel kernel =
        withFloatResults(new Stages(options.withTarget(Target.PORTABLE)).simplified(elaborated));
    Lowered scalar =
        Lowering.lowerToScalars(kernel, cName(kernel), options.target(), options.layout());
    return Optional.of(
        Batches.of(scalar.kernel(), Batches.sharedSlots(kernel, options), options.floatType()));
  }

  private static Kernel withFloatResults(Kernel kernel) {
    List<Expr> results = new ArrayList<>();
    for (Expr result : kernel.results()) {
      DType stored = result.dtype() == DType.BOOL ? DType.BOOL : kernel.graph().floatType();
      results.add(kernel.graph().at(result.origin()).cast(result, stored));
    }
    return kernel.withResults(results);
  }

  private Lowered lower(Kernel kernel) {
    return Lowering.lower(kernel, cName(kernel), options.target(), options.layout());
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
    List<Signature.Matrix> stored = lowered.signature().matrices();
    List<long[]> buffers = new ArrayList<>();
    for (int slot = 0; slot < stored.size(); slot++) {
      buffers.add(
          slot < arguments.size()
              ? cells(arguments.get(slot), stored.get(slot), options.layout())
              : new long[0]);
    }
    List<long[]> after = Interpreter.run(lowered.kernel(), buffers);
    List<Values> results = new ArrayList<>();
    for (Port output : kernel.outputs()) {
      int slot = arguments.size() + results.size();
      results.add(values(after.get(slot), stored.get(slot), output));
    }
    return results;
  }

  /** An argument as the buffer that its C function takes. */
  public static long[] cells(Values values, Signature.Matrix stored, Layout layout) {
    long[] cells = new long[stored.size()];
    for (int entry = 0; entry < values.shape().size(); entry++) {
      int offset = stored.offset(values.shape().row(entry), values.shape().col(entry), layout);
      if (offset >= 0) {
        cells[offset] = values.get(entry);
      }
    }
    return cells;
  }

  private Values values(long[] cells, Signature.Matrix stored, Port output) {
    Shape shape = output.value().shape();
    boolean mirrors = output.structure() == Structure.SYMMETRIC;
    return new Values(
        shape,
        output.value().dtype(),
        entry -> {
          int offset = offset(stored, shape, entry);
          offset = offset < 0 && mirrors ? offset(stored, shape, shape.mirror(entry)) : offset;
          return offset < 0 ? 0 : cells[offset];
        });
  }

  private int offset(Signature.Matrix stored, Shape shape, int entry) {
    return stored.offset(shape.row(entry), shape.col(entry), options.layout());
  }
}
