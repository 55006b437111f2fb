package dev.loopless.verify.sample;

import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lower.Lowered;
import dev.loopless.matrix.Op.Input;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.Span;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Signature;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lowered kernel that can be called on samples.
 *
 * @param name as the source file spells it
 * @param inputs what its first parameters hold; the rest are its outputs
 */
public record Routine(
    String name, @Nullable Span span, List<Input> inputs, Kernel kernel, Signature signature) {
  /** Compiles an elaborated kernel as {@code compile} does. */
  public static Routine of(dev.loopless.matrix.Kernel elaborated, Options options) {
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

  private static Routine of(
      dev.loopless.matrix.Kernel elaborated, Kernel kernel, Signature signature) {
    List<Input> inputs =
        elaborated.inputs().stream().map(port -> (Input) port.value().op()).toList();
    return new Routine(elaborated.name(), elaborated.span(), inputs, kernel, signature);
  }

  /** What each instance of its batch computes, which is lowered apart from it. */
  public Routine instanceOf(Batch batch) {
    return new Routine(name, span, inputs, batch.instance(), signature);
  }

  /** The first contents of each parameter, with zeros in the outputs. */
  public List<long[]> buffers(Sample sample) {
    List<long[]> buffers = new ArrayList<>();
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      buffers.add(
          slot < inputs.size()
              ? Stages.cells(
                  sample.arguments().get(slot).as(type(slot).dtype()),
                  signature.matrices().get(slot),
                  signature.layout())
              : new long[type(slot).size()]);
    }
    return buffers;
  }

  /** With NaN in every entry that a structure fixes, which C promises to ignore. */
  public Sample spoiled(Sample sample) {
    List<Values> arguments = new ArrayList<>();
    for (Input input : inputs) {
      Values values = sample.arguments().get(arguments.size());
      long nan = values.dtype().encode(Double.NaN);
      arguments.add(
          new Values(
              values.shape(), values.dtype(), at -> isFixed(input, at) ? nan : values.get(at)));
    }
    return sample.with(arguments);
  }

  /** The cells of each output, by the interpreter. */
  public List<double[]> outputs(Sample sample, Semantics semantics) {
    List<long[]> buffers = Interpreter.run(kernel, buffers(sample), semantics);
    List<double[]> outputs = new ArrayList<>();
    for (int slot = inputs.size(); slot < buffers.size(); slot++) {
      outputs.add(
          Arrays.stream(buffers.get(slot)).mapToDouble(type(slot).dtype()::decode).toArray());
    }
    return outputs;
  }

  /** The entries of each result, by columns, however it is stored. */
  public List<double[]> results(Sample sample, Semantics semantics) {
    List<double[]> results = new ArrayList<>();
    for (double[] cells : outputs(sample, semantics)) {
      Signature.Matrix stored = signature.matrices().get(inputs.size() + results.size());
      boolean mirrors = stored.structure().equals(Structure.SYMMETRIC.toString());
      double[] entries = new double[stored.rows() * stored.cols()];
      for (int at = 0; at < entries.length; at++) {
        int row = at % stored.rows();
        int col = at / stored.rows();
        int cell = stored.offset(row, col, signature.layout());
        cell = cell < 0 && mirrors ? stored.offset(col, row, signature.layout()) : cell;
        entries[at] = cell < 0 ? 0 : cells[cell];
      }
      results.add(entries);
    }
    return results;
  }

  /** How many numbers its parameters hold. */
  public long cells() {
    return kernel.parameters().stream().mapToLong(each -> each.buffer().type().size()).sum();
  }

  public String parameterName(int slot) {
    return kernel.parameters().get(slot).name();
  }

  public Type type(int slot) {
    return kernel.parameters().get(slot).buffer().type();
  }

  private static boolean isFixed(Input input, int at) {
    return input.structure() == Structure.IDENTITY
        || input.structure().isZero(input.shape().row(at), input.shape().col(at));
  }
}
