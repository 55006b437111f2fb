package dev.loopless.verify.sample;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lower.Lowered;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.LoopBudget;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A lowered kernel that can be called on samples.
 *
 * @param name as the source file spells it
 */
public record Routine(String name, @Nullable Span span, UirFunction kernel, Signature signature) {
  /** Compiles an elaborated kernel as {@code compile} does. */
  public static Routine of(Kernel elaborated, Options options) {
    Lowered lowered = new Stages(options).lowered(elaborated);
    return of(elaborated, lowered.kernel(), lowered.signature());
  }

  public static Routine of(Compilation.Function function) {
    return of(function.kernel(), function.export().kernel(), function.export().signature());
  }

  /** All the code that a function is shipped as. On a GPU that is its batch alone. */
  public static List<Routine> shipped(Compilation.Function function) {
    Routine single = of(function);
    Batch batch = function.export().batch();
    if (batch == null) {
      return List.of(single);
    }
    Routine instance = single.instanceOf(batch);
    return batch.instance().target() == Target.CUDA ? List.of(instance) : List.of(single, instance);
  }

  private static Routine of(Kernel elaborated, UirFunction kernel, Signature signature) {
    return new Routine(elaborated.name(), elaborated.span(), kernel, signature);
  }

  public List<Parameter> inputs() {
    return signature.inputs();
  }

  /** What each instance of its batch computes, which is lowered apart from it. */
  public Routine instanceOf(Batch batch) {
    return new Routine(name, span, batch.instance(), signature);
  }

  /** The first contents of each parameter, with zeros in the outputs. */
  public List<long[]> buffers(Sample sample) {
    List<Values> arguments = new ArrayList<>();
    for (Values argument : sample.arguments()) {
      arguments.add(argument.as(type(arguments.size()).dtype()));
    }
    return signature.pack(arguments);
  }

  /** With NaN in every entry that a structure fixes, which C promises to ignore. */
  public Sample spoiled(Sample sample) {
    List<Values> arguments = new ArrayList<>();
    for (Parameter input : inputs()) {
      Values values = sample.arguments().get(arguments.size());
      long nan = values.dtype().encode(Double.NaN);
      arguments.add(
          new Values(
              values.shape(), values.dtype(), at -> isFixed(input, at) ? nan : values.get(at)));
    }
    return sample.with(arguments);
  }

  /**
   * The samples on which its loops end. Other rounding may take a few more turns, so each is
   * allowed some times those that it took.
   */
  public List<Sample> ending(List<Sample> samples) {
    if (!kernel.hasLoops()) {
      return samples;
    }
    List<Sample> ending = new ArrayList<>();
    for (Sample sample : samples) {
      LoopBudget budget = new LoopBudget(sample.mostTurns());
      if (run(sample, Semantics.STANDARD, budget).isPresent()) {
        ending.add(
            new Sample(
                sample.origin(), sample.arguments(), sample.extreme(), 4 * budget.turns() + 2000));
      }
    }
    return ending;
  }

  /** The last contents of each parameter, by the interpreter, unless a loop does not end. */
  public Optional<List<long[]>> run(Sample sample, Semantics semantics) {
    return run(sample, semantics, new LoopBudget(sample.mostTurns()));
  }

  private Optional<List<long[]>> run(Sample sample, Semantics semantics, LoopBudget budget) {
    try {
      return Optional.of(Interpreter.run(kernel, buffers(sample), semantics, budget));
    } catch (DiagnosticException endless) {
      return Optional.empty();
    }
  }

  /** As {@link #run}, with NaN for the results of a loop that does not end. */
  private List<long[]> runOrNaN(Sample sample, Semantics semantics) {
    return run(sample, semantics)
        .orElseGet(
            () -> {
              List<long[]> buffers = buffers(sample);
              for (int slot = signature.inputs().size(); slot < buffers.size(); slot++) {
                DType dtype = type(slot).dtype();
                Arrays.fill(buffers.get(slot), dtype.isFloat() ? dtype.encode(Double.NaN) : 0);
              }
              return buffers;
            });
  }

  /** The cells of each output, by the interpreter. */
  public List<double[]> outputs(Sample sample, Semantics semantics) {
    List<long[]> buffers = runOrNaN(sample, semantics);
    List<double[]> outputs = new ArrayList<>();
    for (int slot = inputs().size(); slot < buffers.size(); slot++) {
      outputs.add(
          Arrays.stream(buffers.get(slot)).mapToDouble(type(slot).dtype()::decode).toArray());
    }
    return outputs;
  }

  /** The entries of each result, by columns, however it is stored. */
  public List<double[]> results(Sample sample, Semantics semantics) {
    return signature.unpack(runOrNaN(sample, semantics)).stream()
        .map(
            result ->
                IntStream.range(0, result.shape().size()).mapToDouble(result::number).toArray())
        .toList();
  }

  /** How many numbers its parameters hold. */
  public long cells() {
    return signature.parameters().stream().mapToLong(Parameter::size).sum();
  }

  public String parameterName(int slot) {
    return signature.parameters().get(slot).name();
  }

  public Type type(int slot) {
    return kernel.parameters().get(slot).buffer().type();
  }

  private static boolean isFixed(Parameter input, int at) {
    return input.structure() == Structure.IDENTITY
        || input.structure().isZero(input.shape().row(at), input.shape().col(at));
  }
}
