package dev.loopless.verify;

import dev.loopless.abi.Parameter;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Target;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The arguments that a program passes to its kernels when it is run. */
final class OwnCalls implements KernelRunner {
  private final Stages stages;
  private final Map<String, List<List<Values>>> byKernel = new HashMap<>();

  OwnCalls(Options options) {
    stages = new Stages(options.withFloatType(DType.F64).withTarget(Target.PORTABLE));
  }

  /**
   * Runs a program in f64, for which its assertions were written, and returns any that is false.
   */
  Optional<Diagnostic> record(LoadedProgram program) {
    Elaboration pass = program.elaborate(DType.F64, this);
    Optional<Diagnostic> failure = pass.run(result -> {});
    if (failure.isEmpty()) {
      pass.log().requireNoErrors();
    }
    return failure;
  }

  @Override
  public List<Values> evaluate(Kernel kernel, List<Values> arguments) {
    byKernel.computeIfAbsent(kernel.name(), name -> new ArrayList<>()).add(arguments);
    return stages.evaluate(kernel, arguments);
  }

  /** Those that a C function can take: an undeclared argument may have had another shape. */
  List<Sample> to(Routine routine) {
    List<List<Values>> calls = byKernel.getOrDefault(routine.name(), List.of());
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < calls.size() && samples.size() < Settings.MAX_SAMPLES; i++) {
      List<Values> arguments = calls.get(i);
      List<Parameter> inputs = routine.inputs();
      if (arguments.stream()
          .map(Values::shape)
          .toList()
          .equals(inputs.stream().map(Parameter::shape).toList())) {
        samples.add(
            new Sample(
                "call " + (i + 1) + " in the file",
                IntStream.range(0, inputs.size())
                    .mapToObj(at -> arguments.get(at).as(inputs.get(at).dtype()))
                    .toList()));
      }
    }
    return samples;
  }
}
